// An MCP mock of the customer database, over standard input and output.
import { createInterface } from "node:readline";

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "crm", version: "1.0.0" },
  }),
  ping: () => ({}),
  "tools/list": () => ({
    tools: [
      {
        name: "add_note",
        description: "Adds a note to an order's history.",
        inputSchema: {
          type: "object",
          properties: { order: { type: "integer" }, note: { type: "string" } },
          required: ["order", "note"],
        },
      },
    ],
  }),
  "tools/call": ({ arguments: { order } }) => ({
    content: [{ type: "text", text: `Note added to order ${order}.` }],
  }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const reply = Object.hasOwn(methods, method)
    ? { result: methods[method](params) }
    : { error: { code: -32601, message: `no method ${method}` } };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
}
