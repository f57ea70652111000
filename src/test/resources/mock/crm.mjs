// An MCP server on the official SDK. Its argument is `stdio`, or `json` or `sse` for HTTP on PORT.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import process from "node:process";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import {
  CallToolRequestSchema,
  EmptyResultSchema,
  ListToolsRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";

const mode = process.argv[2];
const server = new Server({ name: "crm", version: "1" }, { capabilities: { tools: {} } });

/** @param {string} text */
const says = (text) => ({ content: [{ type: "text", text }] });

server.setRequestHandler(ListToolsRequestSchema, () => ({
  tools: ["lookup", "where", "refuse", "crash"].map((name) => ({
    name,
    inputSchema: { type: "object" },
  })),
}));

server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) => {
  switch (params.name) {
    case "lookup":
      if (mode !== "json") {
        await extra.sendRequest({ method: "ping" }, EmptyResultSchema);
      }
      return says(`customer ${params.arguments?.id}\nZoë`);
    case "where":
      return says(`${process.cwd()} ${process.env.CRM_SETTING} ${process.env.CALLERS_OWN}`);
    case "version":
      return says(`${extra.requestInfo?.headers["mcp-protocol-version"]}`);
    case "refuse":
      return { ...says("not allowed"), isError: true };
    case "crash":
      process.stderr.write("out of customers\n");
      return process.exit(9);
    default:
      throw new Error(`no tool ${params.name}`);
  }
});

if (mode === "stdio") {
  await server.connect(new StdioServerTransport());
} else {
  const http = await import("@modelcontextprotocol/sdk/server/streamableHttp.js");
  const transport = new http.StreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    enableJsonResponse: mode === "json",
    onsessionclosed: () => void process.stdout.write("session closed\n"),
  });
  await server.connect(transport);
  createServer((request, response) =>
    request.url === "/health" ? response.end() : transport.handleRequest(request, response),
  ).listen(Number(process.env.PORT), "127.0.0.1");
}
