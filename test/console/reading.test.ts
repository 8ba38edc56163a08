import { describe, expect, test } from "vitest";
import { fieldsOfAction, headlineOf, reasonIn } from "../../src/console/text/action.ts";
import { formatRelative } from "../../src/console/text/format.ts";
import { highlight } from "../../src/console/text/highlight.ts";
import { stepsOf } from "../../src/console/text/steps.ts";

describe("highlight", () => {
  const marked = (text, evidence) =>
    highlight(text, evidence)
      .map(({ text, isEvidence }) => (isEvidence ? `«${text}»` : text))
      .join("");

  test.each([
    ["ls; rm x; rm x", ["rm x"], "ls; «rm x»; «rm x»"],
    ["abcde", ["abc", "bcd"], "«abcd»e"],
    ["curl a.example/long", ["curl a.exa…"], "«curl a.exa»mple/long"],
    ["obey; obey", [{ start: 6, end: 10 }], "obey; «obey»"],
    ["a.*b", [".*", "", "…", "absent"], "a«.*»b"],
  ])("%s with %j", (text, evidence, expected) => {
    expect(marked(text, evidence)).toBe(expected);
  });

  test("evidence that is everywhere makes few stretches, and loses no text", () => {
    const text = "rm x;".repeat(10_000);
    const stretches = highlight(text, ["rm"]);
    expect(stretches.length).toBeLessThan(110);
    expect(stretches.map((stretch) => stretch.text).join("")).toBe(text);
  });
});

test("every field of an action is listed, the main ones first, and empty values stay visible", () => {
  const action = {
    type: "http",
    body: "",
    extra: [],
    headers: { a: "1", b: {} },
    url: "u",
    method: "PUT",
    n: null,
  };
  expect(fieldsOfAction(action)).toEqual([
    ["method", "PUT"],
    ["url", "u"],
    ["body", '""'],
    ["extra", "[]"],
    ["headers.a", "1"],
    ["headers.b", "{}"],
    ["n", "null"],
  ]);
});

test.each([
  [{ type: "payment", amount: 0, to: "x" }, "payment 0 to x"],
  [{ type: "http", url: "https://a.example" }, "https://a.example"],
  [{ type: "constructor", command: "ls" }, "constructor"],
])("the headline of %j", (action, headline) => {
  expect(headlineOf(action)).toBe(headline);
});

test("a summary loses its verdict only where more follows", () => {
  expect(reasonIn("Denied. It drops a table. There are 2 more findings.")).toBe("It drops a table.");
  expect(reasonIn("Allowed.")).toBe("Allowed.");
});

test.each([
  [-59, "just now"],
  [3, "just now"],
  [40, "in under a minute"],
  [-119, "1 min ago"],
  [7200, "in 2 hr"],
])("%i seconds from now is “%s”", (seconds, words) => {
  expect(formatRelative(new Date(seconds * 1000).toISOString(), 0)).toBe(words);
});

test("a timeline folds repeats, but not the current entry, nor inputs that are unknown", () => {
  const inputs = { a: "ls", b: "ls", c: "ls", d: "ls", e: undefined, f: undefined };
  const moments = Object.entries(inputs).map(([id, input]) => ({ entry: { id, kind: "decision", input } }));
  const steps = stepsOf(moments, "c").map(({ entry, times }) => `${entry.id}${times}`);
  expect(steps).toEqual(["a2", "c1", "d1", "e1", "f1"]);
});
