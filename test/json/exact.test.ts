import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseJson, stringifyJson } from "../../src/json/exact.ts";
import { parseStrictJson } from "../../src/json/strict.ts";

const SEEDED = { seed: 53, numRuns: 500 };

describe.each([
  ["parseJson", parseJson],
  ["parseStrictJson", parseStrictJson],
])("%s", (_, parse) => {
  test.each([
    ["9007199254740991", 9007199254740991],
    ["9007199254740992", 9007199254740992n],
    ["-1234567890123456789", -1234567890123456789n],
    ["1234567890123456789.0", 1234567890123456789n],
    ["1.50", 1.5],
    ["1e21", 1e21],
    ["0.30000000000000004", 0.30000000000000004],
    ["0.69999999999999996", 0.7],
    ["0.1234567890123456789", "0.1234567890123456789"],
    ["1.234567890123456789e18", "1.234567890123456789e18"],
    ["1.234567890123456768e18", "1.234567890123456768e18"],
    ["12345678901234567.5", "12345678901234567.5"],
    ["1e-400", "1e-400"],
  ])("reads %s without losing a digit", (text, value) => {
    expect(parse(text)).toBe(value);
    expect(parse(`{"a": [\n${text}]}`)).toEqual({ a: [value] });
  });

  test("reads back every integer that stringifyJson writes", () => {
    const integers = fc.bigInt(-(2n ** 256n), 2n ** 256n);
    const isKept = (id) => String(parse(stringifyJson({ id })).id) === String(id);
    fc.assert(fc.property(integers, isKept), SEEDED);
  });

  test("gives what is written back as the same text, for all that JSON.stringify writes", () => {
    const isKept = (value) => {
      const text = JSON.stringify([value, 2 ** 60]);
      expect(stringifyJson(parse(text))).toBe(text);
    };
    fc.assert(fc.property(fc.jsonValue(), isKept), SEEDED);
  });

  test("tells a long number from the same digits in a string, whatever stands before them", () => {
    const id = 1234567890123456789n;
    const isKept = (text) => {
      const value = { [`${text}:${id}`]: [`${text}\\", ${id}`, id, String(id)] };
      expect(parse(stringifyJson(value))).toEqual(value);
    };
    fc.assert(fc.property(fc.string(), isKept), SEEDED);
  });

  test("keeps a member named __proto__ as a member", () => {
    const parsed = parse('{"__proto__": {"id": 1234567890123456789}}');
    expect(Object.keys(parsed)).toEqual(["__proto__"]);
    expect(parsed.id).toBeUndefined();
  });
});
