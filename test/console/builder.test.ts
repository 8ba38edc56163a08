import fc from "fast-check";
import { expect, test } from "vitest";
import {
  fieldOf,
  isNumeric,
  LABELS,
  operatorsOf,
  takesValues,
  writeCondition,
} from "../../src/console/views/steer/policies/builder/clauses.ts";
import { readCondition } from "../../src/console/views/steer/policies/builder/read.ts";
import { checkPolicy } from "../../src/engine/policy/index.ts";
import { TEMPLATES } from "../../src/features/policies/templates.ts";

const anyLine = fc.string({ unit: fc.constantFrom(..."a'\"\\/ \t%é😀&|)"), minLength: 1 });

function valuesFor(subject, operator) {
  if (!takesValues(operator)) return fc.constant([]);
  if (isNumeric(subject)) return fc.constantFrom(["0"], ["19.99"], ["-5"]);
  const choices = operator.test === "matches" ? ["\\d+", "^a|b$"] : fieldOf(subject).values;
  return fc.array(choices ? fc.constantFrom(...choices) : anyLine, { minLength: 1, maxLength: 3 });
}

const anyClause = fc
  .constantFrom(
    ...Object.keys(LABELS).flatMap((subject) =>
      operatorsOf(subject).map((operator) => ({ subject, ...operator })),
    ),
  )
  .chain((clause) => valuesFor(clause.subject, clause).map((values) => ({ ...clause, values })));

test("whatever is built is valid CEL, and reopens as it was built", () => {
  const anyGroups = fc.oneof(
    anyClause.map((clause) => [[clause]]),
    fc.array(fc.array(anyClause, { minLength: 2, maxLength: 3 }), { minLength: 1, maxLength: 3 }),
  );
  const reopens = fc.property(anyGroups, (groups) => {
    const when = writeCondition(groups);
    expect(checkPolicy({ when, decision: "deny" })).toBeUndefined();
    expect(readCondition(when)).toEqual(groups);
  });
  fc.assert(reopens, { seed: 1, numRuns: 500 });
});

test.each(TEMPLATES)("the template $id opens in the builder", ({ when }) => {
  expect(readCondition(when)).toBeDefined();
});

test("an alternative inside a conjunction becomes two cases", () => {
  expect(writeCondition(readCondition("agentId == 'a' && (effect.amount > 5 || !effect.reversible)"))).toBe(
    "(agentId == 'a' && effect.amount > 5) ||\n(agentId == 'a' && !effect.reversible)",
  );
});

test.each([
  "effect.kind == 'read' // only reads",
  "action.arguments.force == true",
  "!(effect.amount > 5)",
  "!(effect.reversible && agentId == 'a')",
  "effect.target in ['a', '']",
  "effect.target == 'two\\nlines'",
  "effect.kind AND true",
])("%s stays in CEL, since the builder would lose some of it", (when) => {
  expect(readCondition(when)).toBeUndefined();
});
