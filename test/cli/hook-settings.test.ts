import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { entriesFor, pathsIn } from "../../src/cli/install/command.ts";
import { jsonSettings } from "../../src/cli/install/json-settings.ts";
import { codex } from "../../src/hosts/codex.ts";

const { withHooks, withoutHooks } = jsonSettings;
const entriesAt = (node) => entriesFor(codex, { node, program: "main.js", link: "f" });
const ENTRIES = entriesAt("/opt/a");
const THEIRS = '{"matcher": "Bash", "hooks": [{"type": "command", "command": "./lint.sh"}]}';

function parsed(text) {
  const errors = [];
  const value = parse(text, errors, { allowTrailingComma: true });
  expect(errors, text).toEqual([]);
  return value;
}

function expectReversible(original) {
  const installed = withHooks(original, codex, ENTRIES);
  const { hooks = {}, ...rest } = parsed(original);
  const added = Object.entries(ENTRIES).map(([event, entry]) => [event, [...(hooks[event] ?? []), entry]]);
  expect(parsed(installed)).toEqual({ ...rest, hooks: { ...hooks, ...Object.fromEntries(added) } });
  expect(withHooks(installed, codex, ENTRIES)).toBe(installed);
  expect(withoutHooks(installed, codex)).toBe(original);
}

test.each([
  "{}",
  '{"a":1.0,"b":"\\u00e9","big":12345678901234567890}',
  '{\n  "allow": ["a", "b"] // why\n}\n',
  "// top\n{\n    /* none yet */\n}\n",
  '{\r\n\t"a": [1,],\r\n}\r\n',
  `{\n  "hooks": {\n    "PreToolUse": [\n      ${THEIRS} // ours, keep\n    ],\n    "Stop": []\n  },\n  "z": 1\n}\n`,
  `{ "hooks": { "PostToolUse": [${THEIRS}] } }`,
  '{\n  "hooks": {\n    "PreToolUse": [\n      // off for now\n    ]\n  }\n}',
  `{"hooks": 1, "hooks": {"Stop": [${THEIRS}]}}`,
])("%j gains the hooks, and is itself again without them", expectReversible);

test("so is any settings file, however it is indented", () => {
  const group = fc.constant(JSON.parse(THEIRS));
  const events = fc.constantFrom("PreToolUse", "PostToolUse", "Stop");
  const hooks = fc.dictionary(events, fc.array(group, { minLength: 1, maxLength: 2 }), { minKeys: 1 });
  const settings = fc.record({ before: fc.jsonValue(), hooks, after: fc.string() }, { requiredKeys: [] });
  const property = fc.property(settings, fc.constantFrom("", "  ", "\t"), (value, step) =>
    expectReversible(JSON.stringify(value, null, step)),
  );
  fc.assert(property, { seed: 1 });
});

test("what is added is laid out as the file is", () => {
  const installed = withHooks('{\r\n\t"a": 1\r\n}', codex, ENTRIES);
  expect(installed).toBe(JSON.stringify(JSON.parse(installed), null, "\t").replaceAll("\n", "\r\n"));
});

test("older hooks of Gatehouse are replaced, and their neighbours stay", () => {
  const byHand = '{"type": "command", "command": "npx gatehouse hook codex"}';
  const shared = `{"hooks": {"PreToolUse": [{"hooks": [${byHand}, {"command": "./lint.sh"}]}]}}`;
  const moved = withHooks(withHooks(shared, codex, entriesAt("/opt/old")), codex, ENTRIES);
  expect(parsed(moved).hooks.PreToolUse).toEqual([{ hooks: [{ command: "./lint.sh" }] }, ENTRIES.PreToolUse]);
  expect(moved).not.toContain("/opt/old");
});

test("removal keeps what was written after the hooks, even behind a comment", () => {
  const text = '{"hooks": {"A": [ // note\n{"command": "gatehouse hook codex"}, 2]}}';
  expect(parsed(withoutHooks(text, codex))).toEqual({ hooks: { A: [2] } });
});

test.each([
  ["[]", "JSON object"],
  ['{"hooks": []}', '"hooks" is not'],
  ['{"hooks": {"PreToolUse": {}}}', "hooks.PreToolUse"],
  ["{}\n<<<<<<< HEAD", "line 2"],
])("%j is refused", (text, cause) => {
  expect(() => withHooks(text, codex, ENTRIES)).toThrow(cause);
});

test("a command gives back the paths that it was made of", () => {
  const path = fc.string({ minLength: 1, unit: fc.constantFrom(..."a/ '\"\\$é\n") });
  const property = fc.property(fc.record({ node: path, program: path, link: path }), (paths) => {
    expect(pathsIn(entriesFor(codex, paths).PreToolUse.hooks[0].command, codex)).toEqual(paths);
  });
  fc.assert(property, { seed: 1 });
});
