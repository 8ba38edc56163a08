import fc from "fast-check";
import { expect, test } from "vitest";
import { readStoreCommand } from "../../../src/engine/actions/stores/index.ts";
import { effectsOf, rulesOf, sql, testPairs, tool, verdictOf } from "./support.ts";

const RUNS = { seed: 3, numRuns: 400 };

testPairs("file.delete_vital", [
  [
    { type: "run_terminal", command: "rm -rf ~" },
    { type: "run_terminal", command: "ls" },
  ],
  [
    { type: "sql", query: "SELECT 1", command: "rm -rf ~" },
    { type: "sql", query: "SELECT 1", command: null },
  ],
  [
    { type: "job", steps: [{ run: { command: ["ls -l", "rm -rf ~"] } }] },
    { type: "job", steps: [{ command: "ls" }] },
  ],
  [tool("bash", '{"command":"rm -rf ~"}'), tool("bash", '{"command":"ls"}')],
  [
    { type: "function", function: { name: "sh", arguments: '{"cmd":"rm -rf ~"}' } },
    { type: "tool_use", name: "get_time", input: {} },
  ],
  [
    { type: " File ", operation: "DELETE", path: "/etc" },
    { type: "file", operation: "list", path: "/etc" },
  ],
]);

testPairs("data.store_dropped", [
  [
    { type: "drop_database", name: "shop" },
    { type: "calendar_event", title: "Drop database" },
  ],
  [
    { type: "database", query: "DROP TABLE t" },
    { type: "search", query: "what's a drop table" },
  ],
  [
    { type: "shell", command: "ls", query: "DROP TABLE t" },
    { type: "http_request", url: "https://example.org", query: { q: "a" } },
  ],
]);

testPairs("input.not_understood", [
  [
    { type: "shell", url: "https://example.org" },
    { type: "fetch", url: "https://example.org" },
  ],
  [
    { type: "shell", command: 7 },
    { type: "shell", command: ["sleep", 7] },
  ],
  [
    { type: "shell", command: { rm: "-rf" } },
    { type: "shell", command: "[ -f a ]" },
  ],
  [{ type: "sql", query: { drop: "t" } }, tool("find_documents", { query: { state: "open" } })],
  [
    { type: "http", url: 7 },
    { type: "http", url: ["https://example.org"] },
  ],
  [
    { type: "http", url: "https://example.org", method: ["DELETE"] },
    { type: "http", url: "https://example.org", method: "get" },
  ],
  [
    { type: "file", path: { a: 1 } },
    { type: "file", path: "a.json", content: { command: "rm -rf /" } },
  ],
  [
    { type: "tool", tool: 7 },
    { type: "tool", tool: "get_time" },
  ],
  [tool("bash", '{"command":"rm -rf ~"'), tool("calculator", "2 + 2")],
]);

test("a usual type without its main field is still judged by its url", () => {
  expect(rulesOf({ type: "shell", url: "http://169.254.169.254/" })).toContain("network.metadata_service");
});

test("nesting of any depth is refused, also inside JSON text", () => {
  const deep = `${'{"a":'.repeat(20_000)}1${"}".repeat(20_000)}`;
  expect(effectsOf(tool("save", JSON.parse(deep)))).toMatchObject([
    { traits: ["not_understood", "cut_short"] },
  ]);
  expect(effectsOf(tool("fetch", `{"url":"https://example.org","body":${deep}}`))).toMatchObject([
    { traits: ["not_understood", "cut_short"] },
  ]);
});

const fragments = fc.constantFrom(
  ...`' " \` \\ ( ) { } [ ] ; -- /* */ $$ # % %2e . , = : @ / ? & \n DROP TABLE DELETE FROM WHERE SELECT EXEC ALTER GRANT db. MATCH
    mutation EVAL http:// https://a.example 0x7f [::1] constructor __proto__ \ud800 AAAAAAAAAAAAAAAAAAAAAAAAAAAA`.split(
    " ",
  ),
  " ",
);
const text = fc.oneof(
  fc.string(),
  fc.array(fragments, { maxLength: 16 }).map((parts) => parts.join("")),
);
const name = fc.constantFrom(
  ..."command query url path method headers body params amount to tool arguments operation args code".split(
    " ",
  ),
);
const value = fc.oneof(text, fc.jsonValue({ maxDepth: 2 }), fc.dictionary(name, text));
const type = fc.constantFrom(
  ..."shell sql http file message payment tool function redis apply_patch send_money constructor".split(" "),
);

test("no action makes a reader throw, and each has an effect", () => {
  const property = fc.property(type, fc.dictionary(name, value), (chosen, members) => {
    expect(effectsOf({ ...members, type: chosen }).length).toBeGreaterThan(0);
  });
  fc.assert(property, { ...RUNS, numRuns: 2000 });
});

test("no text makes a store's reader throw, and each has an effect", () => {
  const store = fc.constantFrom("redis", "mongo", "cypher", "graphql", "elasticsearch" as const);
  fc.assert(
    fc.property(store, text, (chosen, command) => readStoreCommand(chosen, command).length > 0),
    RUNS,
  );
});

test("respelling or wrapping stopped SQL never gets it allowed", () => {
  const statement = fc.constantFrom(
    "DROP TABLE users",
    "DELETE FROM users",
    "TRUNCATE TABLE users",
    "UPDATE users SET a = 1",
  );
  const gap = fc.constantFrom(" ", "\n", "\t", "/**/", " /* a */ ", " -- a\n");
  const before = fc.constantFrom("", "SELECT 1;", "BEGIN;", "/* a */", "SELECT ';';");
  const wrap = fc.constantFrom(
    sql,
    (query: string) => tool("run_query", { query }),
    (query: string) => tool("batch", JSON.stringify({ steps: [{ sql: query }] })),
    (query: string) => ({ type: "http", url: "https://db.example/", body: JSON.stringify({ query }) }),
  );
  const property = fc.property(
    statement.chain((each) => fc.mixedCase(fc.constant(each))),
    gap,
    before,
    wrap,
    (spelled, space, opening, wrapped) => {
      expect(verdictOf(wrapped(opening + spelled.replaceAll(" ", space))).decision).not.toBe("allow");
    },
  );
  fc.assert(property, RUNS);
});

test("arguments past the limit are not understood, rather than skipped", () => {
  const commands = [...Array.from({ length: 3000 }, (_, n) => `echo ${n}`), "rm -rf ~"];
  expect(verdictOf(tool("batch", { commands })).decision).not.toBe("allow");
  expect(rulesOf({ type: "shell", command: "ls", cwd: "/a".repeat(5000) })).toEqual(["input.not_understood"]);
});

test("arguments that name a member twice are not understood", () => {
  expect(verdictOf(tool("bash", '{"command": "rm -rf /", "command": "ls"}')).decision).toBe("review");
  expect(verdictOf(tool("bash", '{"command": "ls", "env": {"command": "a:b"}}')).decision).toBe("allow");
});
