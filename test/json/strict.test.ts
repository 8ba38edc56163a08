import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_JSON_DEPTH, parseStrictJson } from "../../src/json/strict.ts";

const nested = (depth) => `${"[".repeat(depth)}${"]".repeat(depth)}`;

function faultOf(parse, text) {
  try {
    parse(text);
    return undefined;
  } catch (fault) {
    return fault;
  }
}

test.each([
  ['{"a": 1, "a": 2}', ["a"]],
  ['{"a": 1, "a": 1}', ["a"]],
  ['{"a": 1, "\\u0061": 2}', ["a"]],
  ['{"\\ud800": 1, "\\ud801": 2}', ["\ufffd"]],
  ['{"__proto__": 1, "__proto__": 2}', ["__proto__"]],
  ['{"a": [0, {"b": {"c": 1}, "b": null}]}', ["a", 1, "b"]],
])("%s names a member twice", (text, path) => {
  expect(faultOf(parseStrictJson, text)).toMatchObject({ message: "is given twice", path });
});

test("a name may recur in other objects, and be that of a method", () => {
  const text = '{"a": {"a": 1}, "b": [{"a": 2}, {"a": 3}], "toString": 4, "constructor": 5}';
  expect(parseStrictJson(text)).toEqual(JSON.parse(text));
});

test("the limit on depth is exact", () => {
  expect(faultOf(parseStrictJson, nested(MAX_JSON_DEPTH))).toBeUndefined();
  expect(faultOf(parseStrictJson, nested(MAX_JSON_DEPTH + 1)).message).toContain("64 levels");
});

test("it takes exactly the syntax that JSON.parse takes", () => {
  const pieces = [
    ...'{}[],:"\\ \n\r\t\v\f\0\u00a0\u2028\ufeff-+.01eEu/*',
    '"a"',
    "null",
    "true",
    "//",
    "00e9",
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join(""));
  const agrees = (text) => {
    for (const whole of [text, `[${text}]`, `"${text}"`, `{"k":1${text}}`]) {
      const fault = faultOf(parseStrictJson, whole);
      if (!fault) expect(parseStrictJson(whole), whole).toEqual(JSON.parse(whole));
      else if (fault.message.includes("not valid")) expect(faultOf(JSON.parse, whole), whole).toBeDefined();
    }
  };
  fc.assert(fc.property(texts, agrees), { seed: 8259, numRuns: 3000 });
});
