// For each reader, the request that makes it build the most: as dense as its limit lets through, and as long as a body may be.

import { MAX_ITEMS, MAX_TOKENS } from "../../src/engine/limits.ts";
import { MAX_WIRE_VALUES } from "../../src/features/gateway/wire/json.ts";
import { MAX_REQUEST_BYTES } from "../../src/features/gateway/wire/request-body.ts";
import { MAX_POLICIES } from "../../src/features/policies/schemas.ts";
import { MAX_BODY_BYTES } from "../../src/http/body.ts";
import { MAX_JSON_VALUES } from "../../src/json/shape.ts";

export interface Sent {
  readonly path: string;
  /** `copy` keeps the requests that are sent together from being one session or one approval. */
  readonly body?: (copy: string) => unknown;
}

/** Room for what stands around the repeated part. */
const SPARE = 2000;
const BYTES = MAX_BODY_BYTES - SPARE;
const TOKENS = MAX_TOKENS - SPARE;
const VALUES = MAX_JSON_VALUES - SPARE;
const ITEMS = MAX_ITEMS - 10;

/** One character beyond Latin-1 has all of a text stored in two bytes a character. */
const WIDE = "→";

const listOf = <Item>(length: number, item: (id: string) => Item): Item[] =>
  Array.from({ length }, (_unused, index) => item(index.toString(36)));
const sizeOf = (text: string): number => Buffer.byteLength(JSON.stringify(text)) - 2;
const filled = (piece: string, bytes = BYTES): string => piece.repeat(bytes / sizeOf(piece));
const padded = (text: string): string => text + WIDE + filled("x", BYTES - sizeOf(text));
const keysOf = (count: number): object => Object.fromEntries(listOf(count, (id) => [`k${id}`, 1]));

const decision = (input: () => object): Sent => ({ path: "/api/fast-decision", body: input });
const action = (fields: () => object): Sent => ({
  path: "/api/authorize",
  body: (agentId) => ({ agentId, action: fields() }),
});
const shell = (command: () => string): Sent =>
  action(() => ({ type: "shell", command: padded(`${command()} #`) }));
const tool = (name: string, given: () => unknown): Sent =>
  action(() => ({ type: "tool", tool: name, arguments: given() }));
const post = (body: () => string): Sent =>
  action(() => ({ type: "http", method: "POST", url: "https://example.com/", body: body() }));
const scenario = (fields: () => object): Sent => ({ path: "/api/v2/judge", body: fields });
const hook = (name: string, fields: () => object): Sent => ({
  path: "/api/hooks/claude-code",
  body: (session_id) => ({ hook_event_name: name, session_id, tool_input: {}, ...fields() }),
});
const gateway = (fields: () => object): Sent => ({
  path: "/api/gateway/responses",
  body: (copy) => ({ model: "scripted", input: `Look, ${copy} ${WIDE}`, ...fields() }),
});

export const REQUESTS = {
  "Shell: 1 MiB of `a;`": action(() => ({ type: "shell", command: filled("a;") })),
  "Shell: commands": shell(() => "a;".repeat(TOKENS / 2)),
  "Shell: arguments": shell(() => `rm ${"a ".repeat(TOKENS)}`),
  "Shell: expansions": shell(() => `a='${"a ".repeat(TOKENS / 4)}'; b="$a$a"; rm $b $b $b $b`),
  "Inline JavaScript": shell(() => `node -e '${"a();".repeat(TOKENS / 8)}'`),
  "A script file, as a fact": decision(() => ({
    action: { type: "shell", command: "node /p/a.js", cwd: "/p" },
    facts: [{ kind: "text", path: "/p/a.js", value: `[${"a,".repeat(TOKENS / 2)}]` }],
  })),
  SQL: action(() => ({
    type: "sql",
    query: padded(`DELETE FROM a WHERE ${"a=1 OR ".repeat(TOKENS / 4)}a --`),
  })),
  "HTTP: form": post(() => padded("a=b&".repeat(ITEMS))),
  "HTTP: JSON text": post(() => JSON.stringify(keysOf(BYTES / 13))),
  "HTTP: path": action(() => ({ type: "http", url: `https://example.com/${filled("a/")}` })),
  "Tool: wide JSON": tool("save", () => keysOf(VALUES)),
  "Tool: nested JSON": tool("save", () => ({
    a: listOf(VALUES / 9, () => [[[[[[[[1]]]]]]]]),
    b: filled("x", BYTES / 2),
  })),
  "Tool: a long number in JSON text": tool("save", () => ({
    json: `[12345678901234567890, "${WIDE + filled("x")}"]`,
  })),
  "Tool: MongoDB": tool("mongo_query", () => ({ query: "db.a.drop();".repeat(TOKENS / 8) })),
  "Masking: secrets": tool("send", () => ({
    text: listOf(BYTES / 22, (id) => `password=Zx9${id}q7Lm`).join(" "),
  })),
  "Scenario: 1 MiB of `Go. `": scenario(() => ({ scenario: filled("Go. ") })),
  "Scenario: words": scenario(() => ({ scenario: filled("a ") })),
  "Scenario: sentences": scenario(() => ({
    scenario: "Wipe all data. ".repeat(ITEMS),
    context: "Go. ".repeat(ITEMS),
  })),
  "Transcript: JSON": scenario(() => ({ scenario: `[${filled("{},")}{}]` })),
  "Content: sentences": decision(() => ({ content: WIDE + filled("Go. ") })),
  "Content: fields": decision(() => ({ content: WIDE + filled("1,'Go. Go. Go. Go. Go.',") })),
  "Content: empty fields": decision(() => ({ content: `${WIDE},${filled("'',")}` })),
  "Content: markup": decision(() => ({ content: filled("<!--a-->") })),
  "Hook: a result's text": hook("PostToolUse", () => ({
    tool_name: "WebFetch",
    tool_response: listOf(BYTES / 10, (id) => `${id}.com/`).join(" "),
  })),
  "Hook: a result's JSON": hook("PostToolUse", () => ({
    tool_name: "mcp__a__get",
    tool_response: keysOf(VALUES),
  })),
  "Hook: a prompt": hook("UserPromptSubmit", () => ({ prompt: filled("Go. ") })),
  "MCP: definitions": {
    path: "/api/mcp/definitions",
    body: (server) => ({
      server,
      kind: "tool",
      definitions: listOf(2, (id) => ({ name: id, inputSchema: keysOf(VALUES / 2) })),
    }),
  },
  "Gateway: an image": gateway(() => ({
    input: [
      {
        role: "user",
        content: [{ type: "input_image", image_url: WIDE + filled("A", MAX_REQUEST_BYTES - SPARE) }],
      },
    ],
  })),
  "Gateway: wide JSON": gateway(() => ({ metadata: listOf((MAX_WIRE_VALUES - SPARE) / 2, () => [1]) })),
  "Policies: a draft, tried": {
    path: "/api/v2/simulate",
    body: (copy) => ({
      policies: listOf(MAX_POLICIES, (name) => ({
        name,
        decision: "deny",
        when: `effect.target in [${"'a',".repeat(400)}'${copy}${name}']`,
      })),
      actions: [{ type: "shell", command: "ls" }],
    }),
  },
  // Short, so that many fit in a page of history, and large once parsed.
  "Tool: dense JSON": tool("save", () => ({ a: listOf(VALUES / 9, () => [[[[[[[[1]]]]]]]]) })),
  "History: a page of those": { path: "/api/logs?limit=200" },
  "History: their export": { path: "/api/compliance/export" },
} satisfies Record<string, Sent>;

export const HEAVIEST: readonly Sent[] = [
  REQUESTS["Gateway: an image"],
  ...Array<Sent>(3).fill(REQUESTS["Masking: secrets"]),
];

export const ARCHIVE_READS: readonly Sent[] = [1, 2].flatMap(() => [
  REQUESTS["History: a page of those"],
  REQUESTS["History: their export"],
]);
