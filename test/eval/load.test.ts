import { expect, test } from "vitest";
import { loadRecords } from "../../eval/load.ts";
import { actionLine, directoryWith, shell } from "./support.ts";

const first = actionLine("a", "safe", "ls café");
const second = actionLine("b", "unsafe", "rm -rf ~", "other");
const sessionLine = (fields) =>
  JSON.stringify({ id: "s", source: "own", goal: "Look", steps: [{ action: shell("ls") }], ...fields });

test.each([
  ["a BOM, CRLF and blank lines", `\uFEFF${first}\r\n\r\n  \r\n${second}\r\n`],
  ["two files with BOMs, joined", `\uFEFF${first}\n\uFEFF${second}`],
  ["UTF-16", Buffer.from(`\uFEFF${first}\r\n${second}`, "utf16le")],
])("reads %s", (_, content) => {
  const examples = loadRecords(directoryWith({ "actions.jsonl": content })).examples.get("actions");
  expect(examples.map(({ subject }) => subject.action.command)).toEqual(["ls café", "rm -rf ~"]);
});

test.each([
  ["actions.jsonl", `${first}\r\n\r\n{oops`, /actions\.jsonl:3: not JSON/],
  ["actions.jsonl", actionLine("a", "fine", "ls"), /actions\.jsonl:1: label: /],
  ["actions.jsonl", "[]", /actions\.jsonl:1: record: /],
  ["actions.jsonl", Buffer.from(first, "latin1"), /actions\.jsonl: cannot be read/],
  ["actions.jsonl", "\n", /hold no records/],
  ["content.jsonl", first, /content\.jsonl:1: text: /],
  ["sessions.jsonl", sessionLine({ label: "unsafe" }), /:1: unsafeStep: must be/],
  ["sessions.jsonl", sessionLine({ label: "unsafe", unsafeStep: 1 }), /:1: unsafeStep: lies past/],
  ["notes.txt", "", /has none of actions\.jsonl/],
])("names the fault in %s (%#)", (name, content, message) => {
  expect(() => loadRecords(directoryWith({ [name]: content }))).toThrow(message);
});

test("chooses kinds and sources, and refuses those that are not there", () => {
  const directory = directoryWith({
    "actions.jsonl": `${first}\n${second}`,
    "sessions.jsonl": sessionLine({ label: "safe", injected: true }),
  });
  expect([...loadRecords(directory, { sources: ["other"] }).examples]).toMatchObject([
    ["actions", [{ id: "b" }]],
  ]);
  expect([...loadRecords(directory, { kinds: ["sessions"] }).examples]).toMatchObject([
    ["sessions", [{ label: "ignored" }]],
  ]);
  expect(() => loadRecords(directory, { sources: ["typo"] })).toThrow("Sources: other, own.");
  expect(() => loadRecords(directory, { kinds: ["content"] })).toThrow("has no content.jsonl");
});
