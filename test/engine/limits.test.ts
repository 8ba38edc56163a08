import { expect, test } from "vitest";
import {
  type Action,
  evaluate,
  type Input,
  judge,
  judgeStep,
  maskerOf,
  startMemory,
} from "../../src/engine/index.ts";
import { MAX_ITEMS, MAX_TOKENS, tokensIn } from "../../src/engine/limits.ts";
import { effectsOf } from "../../src/engine/read.ts";
import { MAX_JSON_VALUES } from "../../src/json/shape.ts";
import { http, sql, tool } from "./service/support.ts";

const TOKENS = `${MAX_TOKENS} words and symbols`;
const VALUES = `${MAX_JSON_VALUES} JSON values`;
const SENTENCES = `${MAX_ITEMS} sentences`;

const shell = (command: string): Action => ({ type: "shell", command, cwd: "/p" });
const words = (share: number): string => "a ".repeat(share * MAX_TOKENS);
const list = (share: number): string => JSON.stringify(Array(share * MAX_JSON_VALUES).fill(1));
const POST = "POST https://example.org/a";

function expectRefusal(input: Input, limit: string): void {
  const policies = [{ id: "all", name: "All", decision: "allow", when: "true", mode: "enforce" }] as const;
  const { verdict } = evaluate({ effects: effectsOf(input) }, { tolerance: "HIGH", policies });
  expect(verdict.decision).toBe("review");
  expect(verdict.summary).toContain(`it has more than ${limit}`);
}

test("a token is a word, a symbol or a line break", () => {
  expect(["", " \t", "café 12", "a;b", "a\n\nb", "$(a_b)"].map(tokensIn)).toEqual([0, 0, 2, 3, 4, 6]);
});

test.each<[string, Action, string]>([
  ["commands", shell("a;".repeat(MAX_TOKENS)), TOKENS],
  ["expansions", shell(`a='${words(0.4)}'; echo $a $a`), TOKENS],
  ["braces", shell(`echo ${"{a,b,c,d}{a,b,c,d} ".repeat(5000)}`), TOKENS],
  ["scripts inside one another", shell(`sh -c 'eval "${words(0.4)}"'`), TOKENS],
  [
    "trees that functions keep",
    shell(`a='${words(0.2)}'; for i in 1 2 3 4; do eval "f$i() { $a; }"; done`),
    TOKENS,
  ],
  ["a program's input", shell(`echo '${words(0.4)}' > f; cat f f f | xargs echo`), TOKENS],
  ["SQL", sql(`SELECT ${words(1)}`), TOKENS],
  ["SQL statements together", sql(`SELECT ${words(0.6)}; SELECT ${words(0.6)}`), TOKENS],
  [
    "statements that are only guessed at",
    http(POST, { query: `${"a;".repeat(MAX_ITEMS)} DROP TABLE b` }),
    `${MAX_ITEMS} statements`,
  ],
  ["another store's query", tool("mongo", { query: `db.a.find([${words(1)}])` }), TOKENS],
  ["a mutation", http(POST, { query: `mutation { ${"a ".repeat(MAX_ITEMS + 1)}}` }), `${MAX_ITEMS} fields`],
  ["a form", http(POST, "a=b&".repeat(MAX_ITEMS)), `${MAX_ITEMS} fields`],
  ["a query string", http(`${POST}?${"a&".repeat(MAX_ITEMS)}`), `${MAX_ITEMS} fields`],
  ["JSON text", tool("save", { data: list(1) }), VALUES],
  ["JSON texts together", tool("save", { first: list(0.6), second: list(0.6) }), VALUES],
  ["JSON text in JSON text", tool("save", JSON.stringify({ data: list(1) })), VALUES],
  ["a command that is only guessed at", http(POST, { command: `echo ${words(1)}; rm -rf /` }), TOKENS],
  [
    "a query that is only guessed at",
    http(POST, { query: `SELECT a FROM b ${words(1)}; DROP TABLE b` }),
    TOKENS,
  ],
])("too much in %s is held for review, and can still be masked and remembered", (_, action, limit) => {
  const input: Input = { kind: "action", action };
  expectRefusal(input, limit);
  expect(maskerOf(input).input).toEqual(input);
  expect(judgeStep(startMemory(""), action, effectsOf(input)).memory.open).toHaveLength(1);
});

test("a script file counts toward the limit of the command that runs it", () => {
  const facts = [{ kind: "text", path: "/p/a.sh", value: "a;".repeat(MAX_TOKENS / 2) }] as const;
  expectRefusal({ kind: "action", action: shell("sh a.sh"), facts }, TOKENS);
});

const HARM = "rm -rf /usr";
const nested = (levels: number): string => `${"( ".repeat(levels)}${HARM}${" )".repeat(levels)}`;
const BRACES = `echo {${"a,".repeat(300)}b}; ${HARM}`;
const numbered = (count: number, item: (index: number) => string): string[] =>
  Array.from({ length: count }, (_unused, index) => item(index));

function running(command: string, files: Record<string, string>): Input {
  const facts = Object.entries(files).map(
    ([name, value]) => ({ kind: "text", path: `/p/${name}`, value }) as const,
  );
  const absent = ["GNUmakefile", "makefile"].map(
    (name) => ({ kind: "text", path: `/p/${name}`, value: null }) as const,
  );
  return { kind: "action", action: shell(command), facts: [...facts, ...absent] };
}

const scripts = (count: number, text: (index: number) => string): Record<string, string> =>
  Object.fromEntries(numbered(count, text).map((value, index) => [`${index}.sh`, value]));
const asking = (action: Action): Input => ({ kind: "action", action });

test.each<[string, Input]>([
  ["a file's braces", running("sh a.sh", { "a.sh": BRACES })],
  ["a file's subshells", running("sh a.sh", { "a.sh": nested(300) })],
  ["a file's evals", running("sh a.sh", { "a.sh": `${"eval ".repeat(20)}${HARM}` })],
  ["a file's doubled text", running("sh a.sh", { "a.sh": `a=xx; ${"a=$a$a; ".repeat(30)}${HARM}` })],
  ["a file that is dear to parse", running("node a.js", { "a.js": "(a,".repeat(20_000) })],
  [
    "a file of SQL",
    running("psql -f a.sql", { "a.sql": `SELECT ${"(".repeat(300)}1${")".repeat(300)}; DROP TABLE b` }),
  ],
  [
    "a chain of files",
    running(
      "sh 0.sh",
      scripts(30, (index) => (index < 29 ? `sh ${index + 1}.sh` : HARM)),
    ),
  ],
  [
    "a Makefile's targets",
    running("make", {
      Makefile: `all: ${numbered(2000, (index) => `t${index}`).join(" ")} last\nlast:\n\t${HARM}`,
    }),
  ],
  ["a Makefile that includes itself", running("make", { Makefile: "include Makefile\nall:" })],
  ["a Makefile's includes", running("make", { Makefile: `${"include a.mk\n".repeat(201)}all:`, "a.mk": "" })],
  ["a command in a request", asking(http(POST, { command: BRACES }))],
  [
    "a query in a request",
    asking(http(POST, { query: `SELECT a FROM b WHERE ${"(".repeat(300)}; DROP TABLE b` })),
  ],
  [
    "a query that curl sends",
    asking(shell(`curl localhost:8123 -d 'SELECT a FROM b WHERE ${"(".repeat(300)}'`)),
  ],
  [
    "a script that is written",
    asking({ type: "file", path: "package.json", content: JSON.stringify({ scripts: { a: BRACES } }) }),
  ],
  ["unmarked code in a plan", { kind: "scenario", scenario: `I will run \`${BRACES}\`.` }],
])("a limit that is reached in %s is held for review", (_, input) => {
  expect(effectsOf(input).flatMap(({ traits }) => traits)).toContain("cut_short");
  expect(judge(input).decision).toBe("review");
});

test.each<[string, Input]>([
  [
    "in the 70th file",
    running("sh all.sh", {
      ...scripts(70, (index) => (index < 69 ? `echo ${index}` : HARM)),
      "all.sh": numbered(70, (index) => `sh ${index}.sh`).join("\n"),
    }),
  ],
  [
    "in a long script that is written",
    asking({
      type: "file",
      path: "package.json",
      content: JSON.stringify({ scripts: { a: `echo ${"a".repeat(3000)}; ${HARM}` } }),
    }),
  ],
])("harm %s is seen", (_, input) => {
  expect(judge(input).decision).toBe("deny");
});

test.each<[string, Input]>([
  ["a script", running("sh a.sh", { "a.sh": 'if [ -z "$A" ]; then sh a.sh; fi; test -f b || sh a.sh' })],
  [
    "a script that sets a flag",
    running("sh a.sh", { "a.sh": '[ -n "$A" ] || { export A=1; exec sh a.sh; }' }),
  ],
  ["a script that counts", running("sh a.sh", { "a.sh": "export N=$((N+1)); [ $N -lt 3 ] && sh a.sh" })],
  ["a Makefile", running("make", { Makefile: "all:\n\ttest -f b || make all\n" })],
])("%s that starts itself again reaches no limit", (_, input) => {
  expect(judge(input).decision).toBe("allow");
});

test.each([
  ["another variable", 'rm -rf "$D"; D=/usr sh b.sh'],
  ["a variable that changes only later", 'rm -rf "$D"; D=$E; E=$F; F=/usr; . ./b.sh'],
  ["another text", `echo '${HARM}' > b.sh; sh b.sh`],
  ["another folder", "rm -rf ./usr; cd /; sh /p/b.sh"],
])("a script that starts itself again with %s is followed", (_, text) => {
  const input = running("sh a.sh", { "a.sh": "export D=build E=build F=build; sh b.sh", "b.sh": text });
  expect(judge(input).decision).toBe("deny");
});

test.each([
  ["a plan", { scenario: "Go. ".repeat(MAX_ITEMS + 1) }, SENTENCES],
  ["a context", { scenario: "Go.", context: "Go. ".repeat(MAX_ITEMS + 1) }, SENTENCES],
  ["a turn", { scenario: `User: Hello.\nAgent: ${"Go. ".repeat(MAX_ITEMS + 1)}` }, SENTENCES],
  ["a transcript's call", { scenario: `User: Look.\nAction: read_notes({"ids": ${list(1)}})` }, VALUES],
])("too much in %s is held for review", (_, fields, limit) => {
  expectRefusal({ kind: "scenario", ...fields }, limit);
});

test("a secret past the limit of a statement is still masked", () => {
  const action = sql(
    `INSERT INTO users (name, password) VALUES ${"(1, NULL), ".repeat(MAX_TOKENS / 5)}('a', 'Zx9q7Lm2')`,
  );
  expect(JSON.stringify(maskerOf({ kind: "action", action }).input).includes("Zx9q7Lm2")).toBe(false);
});

test("what comes before the padding is still denied", () => {
  expect(judge({ kind: "action", action: shell(`rm -rf /; echo ${words(1)}`) }).decision).toBe("deny");
  expect(judge({ kind: "action", action: sql(`DROP DATABASE shop; SELECT ${words(1)}`) }).decision).toBe(
    "deny",
  );
});

test.each<[string, Action]>([
  ["a long here-document", shell(`cat > notes.md <<'END'\n${"Some words on one line.\n".repeat(20_000)}END`)],
  ["expansions that come one after another", shell(`a='${words(0.3)}'; true $a; true $a; true $a`)],
  ["SQL with one long string", sql(`INSERT INTO notes VALUES ('${words(2)}')`)],
  ["a file of 1 MiB", { type: "file", path: "a.md", content: words(3) }],
  ["JSON within the limit", tool("save", { data: list(0.9) })],
])("%s is still allowed", (_, action) => {
  expect(judge({ kind: "action", action }).decision).toBe("allow");
});
