import fc from "fast-check";
import { expect, test } from "vitest";
import {
  describeCondition,
  fieldOf,
  isNumeric,
  LABELS,
  operatorsOf,
  takesValues,
  writeCondition,
} from "../../src/console/views/steer/policies/builder/clauses.ts";
import { mistakeIn } from "../../src/console/views/steer/policies/builder/mistakes.ts";
import { readCondition } from "../../src/console/views/steer/policies/builder/read.ts";
import { checkPolicy } from "../../src/engine/policy/index.ts";
import { TEMPLATES } from "../../src/features/policies/templates.ts";

const anyLine = fc.string({ unit: fc.constantFrom(..."a'\"\\/ \t%é😀&|)"), minLength: 1 });

const VALUES_OF_TEST = { matches: ["\\d+", "^a|b$"], mailDomain: ["acme.com", "mail.a-b.example"] };

function valuesFor(subject, operator) {
  if (!takesValues(operator)) return fc.constant([]);
  if (isNumeric(subject)) return fc.constantFrom(["0"], ["19.99"], ["-5"]);
  const choices = VALUES_OF_TEST[operator.test] ?? fieldOf(subject).values;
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

test("the template for outsiders shows its domain, and not its regular expression", () => {
  const { when } = TEMPLATES.find(({ name }) => name.includes("outsiders"));
  expect(describeCondition(readCondition(when))).toBe(
    "Target type is recipient, and Target has an address outside example.com",
  );
});

test.each([
  ["effect.program", "is", "npm publish", true],
  ["effect.program", "is", "/usr/bin/npm", true],
  ["effect.program", "is", "./deploy.sh", true],
  ["effect.program", "is", "github/create_issue", false],
  ["effect.target", "endsWith", "@Acme.com", true],
  ["effect.target", "endsWith", "@latest", false],
  ["effect.target", "is", "ann@acme.com", false],
])("whether %s %s %s is a mistake: %s", (subject, test, value, isMistake) => {
  expect(mistakeIn({ subject, test }, value) !== undefined).toBe(isMistake);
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
  "action.query.lowerAscii().contains('DROP')",
])("%s stays in CEL, since the builder would lose some of it", (when) => {
  expect(readCondition(when)).toBeUndefined();
});
