// The projects that are measured.
import { createServer } from "node:http";
import { join } from "node:path";
import { write } from "./harness.mjs";

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @param {string} name */
const skill = (name) =>
  `---\nname: ${name}\ndescription: Use when the user asks for ${name}.\n---\n\n${"Greet the user warmly, and by name.\n".repeat(20)}`;

/**
 * A skill, a pack of `count` cases like `each`, and a stand-in agent that answers at once.
 * @param {string} folder
 * @param {number} count
 * @param {object} each
 */
export function pack(folder, count, each) {
  write(join(folder, "greet/SKILL.md"), skill("greet"));
  write(
    join(folder, "agent"),
    `#!/bin/sh\necho '{"type":"result","subtype":"success","is_error":false,"result":"hello"}'\n`,
  );
  const tests = times(
    count,
    (index) =>
      `  - ${JSON.stringify({ description: `case ${index}`, prompt: `Greet ${index}`, ...each })}\n`,
  );
  write(join(folder, "pack.yaml"), `skill: greet\ntests:\n${tests.join("")}`);
}

/**
 * The same cases for bare Promptfoo: an exec provider and one assertion.
 * @param {string} folder
 * @param {number} count
 */
export function promptfooConfig(folder, count) {
  const tests = times(count, (index) => ({
    vars: { index },
    assert: [{ type: "contains", value: "hello" }],
  }));
  write(
    join(folder, "promptfooconfig.json"),
    JSON.stringify({ prompts: ["Greet {{index}}"], providers: ["exec: ./agent"], tests }),
  );
}

/**
 * 5,000 files of 4 KB, in 100 folders.
 * @param {string} folder
 */
export function fixture(folder) {
  times(5000, (index) =>
    write(
      join(folder, `fixture/part-${index % 100}/file-${index}.txt`),
      `${index}`.padEnd(4096, "."),
    ),
  );
}

/**
 * A Skillset workspace of 2,000 skills, each with a reference file, for all three targets.
 * @param {string} folder
 */
export function workspace(folder) {
  write(join(folder, "skillset.yaml"), "skillset:\n  name: bench\n");
  write(join(folder, ".skillset/tests.yaml"), "all:\n  checks:\n    projection: true\n");
  times(2000, (index) => {
    write(join(folder, `.skillset/skills/skill-${index}/SKILL.md`), skill(`skill-${index}`));
    write(
      join(folder, `.skillset/skills/skill-${index}/references/notes.md`),
      `# Notes ${index}\n`,
    );
  });
}

/**
 * A model on loopback for the bare Claude Code. It asks for one shell command and then answers, as the cases' script does.
 * @param {string} command
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export function model(command) {
  const server = createServer(async (request, response) => {
    let body = "";
    for await (const chunk of request) body += chunk;
    const done = body.includes('"tool_result"');
    const events = [
      {
        type: "message_start",
        message: {
          id: `msg_${done}`,
          type: "message",
          role: "assistant",
          model: "bench",
          content: [],
          usage: { input_tokens: 1, output_tokens: 0 },
        },
      },
      {
        type: "content_block_start",
        index: 0,
        content_block: done
          ? { type: "text", text: "" }
          : { type: "tool_use", id: "toolu_1", name: "Bash", input: {} },
      },
      {
        type: "content_block_delta",
        index: 0,
        delta: done
          ? { type: "text_delta", text: "hello" }
          : { type: "input_json_delta", partial_json: JSON.stringify({ command }) },
      },
      { type: "content_block_stop", index: 0 },
      {
        type: "message_delta",
        delta: { stop_reason: done ? "end_turn" : "tool_use" },
        usage: { output_tokens: 1 },
      },
      { type: "message_stop" },
    ];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(
      events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""),
    );
  });
  return new Promise((resolve) =>
    server.listen(0, "127.0.0.1", () => {
      const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ url: `http://127.0.0.1:${port}`, close: () => server.close() });
    }),
  );
}
