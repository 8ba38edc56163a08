import fc from "fast-check";
import { expect, test } from "vitest";
import { stringifyJson } from "../../src/json/exact.ts";
import { jsonValuesOf } from "../../src/proof/files/json-values.ts";

async function outcomeOf(pieces) {
  const found = [];
  try {
    for await (const value of jsonValuesOf(pieces)) found.push(stringifyJson(value));
  } catch (fault) {
    found.push(fault.message);
  }
  return found;
}

const name = fc.constantFrom('"a"', '"\\u0061"', '"b"', '"7"', '"header"', '"entries"', '"seal"');
const number = fc.constantFrom(
  "1",
  "0.1",
  "9007199254740993",
  "12345678901234567000",
  "0.12345678901234567891",
);
const { object } = fc.letrec((tie) => ({
  object: fc
    .array(fc.tuple(name, tie("value")), { maxLength: 3 })
    .map((members) => `{${members.map((member) => member.join(":")).join()}}`),
  list: fc.array(tie("value"), { maxLength: 2 }).map((items) => `[${items.join()}]`),
  value: fc.oneof({ maxDepth: 2 }, number, name, tie("object"), tie("list")),
}));

test("compact lines give the same values, line numbers and errors as indented ones, wherever they are cut", async () => {
  const property = fc.asyncProperty(fc.array(object, { maxLength: 5 }), fc.nat(), async (lines, place) => {
    const compact = lines.map((line) => `${line}\n`).join("");
    const indented = lines.map((line) => ` ${line}\n`).join("");
    const cut = place % (compact.length + 1);
    expect(await outcomeOf([compact.slice(0, cut), compact.slice(cut)])).toEqual(await outcomeOf([indented]));
  });
  await fc.assert(property, { seed: 7159, numRuns: 2000 });
});

test("a name that a later line has twice is refused", async () => {
  expect(await outcomeOf(['{"a":1}\n{"a":2}\n{"a":3,"a":4}\n'])).toEqual([
    '{"value":{"a":1},"line":1}',
    '{"value":{"a":2},"line":2}',
    'An object on line 3 has "a" twice.',
  ]);
});
