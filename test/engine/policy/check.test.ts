import fc from "fast-check";
import { expect, it } from "vitest";
import { checkPolicy, checkValues } from "../../../src/engine/policy/index.ts";
import { OPERATORS } from "../../../src/engine/policy/vocabulary.ts";

function problemOf(when: string, decision: "allow" | "deny" = "deny") {
  const problem = checkPolicy({ when, decision }) ?? checkValues(when);
  if (!problem) throw new Error(`Accepted: ${when}`);
  return { ...problem, part: when.slice(problem.start, problem.end) };
}

it.each([
  ["effect.progam == 'git'", "progam", /no field progam. It has: kind/],
  ["action.toString == ''", "toString", /no field toString/],
  ["agent == 'bot'", "agent", /no field agent. The nearest is agentId/],
  ["effect.kind == 'spent'", "'spent'", /never 'spent'. It is one of: read/],
  ["effect.reach in ['home', 'prod']", "'prod'", /never 'prod'/],
  ["effect.amount > '5'", "'5'", /is a number. Write 5 without quotes/],
  ["effect.command.matches('(a')", "'(a'", /RE2.*missing closing \): `\(a`/],
  ["['a'].exists(x, x.matches('(?=a)'))", "'(?=a)'", /RE2/],
  ["effect.command.matches(effect.target)", "effect.target", /written out/],
  ["agentId.matches('a{300}') || agentId.matches('b{300}')", "'b{300}'", /500 instructions/],
  ["agentId.matches('*.txt')", "'*.txt'", /cannot begin with a repeat/],
  ["agentId.matches(r'\\pL')", "r'\\pL'", /Unicode classes/],
  ["agentId.matches('(?i)[a-я]')", "'(?i)[a-я]'", /within ASCII/],
  ["effect.program", "effect.program", /true or false. This one gives a string/],
  ["action.arguments.force", "action.arguments.force", /Compare it with true/],
  ["has(effect.host)", "has(effect.host)", /always true/],
  ["duration('1s') > duration('2s')", "duration('1s')", /no function duration/],
])("points at the fault in %s", (when, part, message) => {
  expect(problemOf(when)).toMatchObject({ part, message: expect.stringMatching(message) });
});

it.each([
  ["effect.kind == 'spend' AND effect.amount > 5", "AND", "Write && for AND"],
  ["effect.target == 'a and b' or true", "or", "Write || for or"],
  ["NOT effect.reversible", "NOT", "Write ! for NOT"],
  ["effect.kind = 'read'", "=", "Write == for ="],
  ["effect.kind === 'read'", "===", "Write == for ==="],
  ["effect.kind <> 'read'", "<>", "Write != for <>"],
  ["effect.host LIKE '%.dev'", "LIKE", "Write effect.host.endsWith('.dev')"],
  ["effect.command not ilike '%DROP%'", "not ilike", "Write !effect.command.lowerAscii().contains('drop')"],
  ["effect.target like 'a%b'", "like", "Write effect.target.matches('^a.*b$')"],
  ["effect.host contains 'x'", "contains", "Write effect.host.contains('x')"],
  ["effect.kind not in ['read']", "not in", "Write !(effect.kind in ["],
  ["effect.kind in ('read', 'write')", "in (", "square brackets"],
  ["effect.host is not null", "is not null", "Write effect.host != ''"],
  ["effect.amount > $500", "$500", "plain number"],
  ["effect.amount > 1,000", "1,000", "plain number"],
  ["effect.kind == “read”", "“", "straight quotes"],
  ["effect.target == 'this and that", "'this and that", "no closing quote"],
  ["effect.kind == delete", "delete", "Put text in quotes: 'delete'"],
  ["effect.host in [example.com]", "example.com", "Put text in quotes: 'example.com'"],
  ["amount > 5", "amount", "The nearest is effect.amount"],
  ["effect.reversible == 'true'", "'true'", "Write effect.reversible or !effect.reversible"],
  ["effect.kind == 'read' || 'write'", "'write'", "effect.kind in ["],
  ["'rm' in effect.command", "'rm' in effect.command", "Write effect.command.contains('rm')"],
  ["effect.host.includes('x')", "effect.host.includes('x')", "Write contains"],
  ["effect.asset == 'bucket'", "'bucket'", "It is one of: file, directory"],
  ["effect.asset in ['file', 'tables']", "'tables'", "The nearest is table"],
  ["effect.host == '*.Example.com'", "'*.Example.com'", "Write effect.host.endsWith('.example.com')"],
  ["effect.host == 'https://example.com/a'", "'https://example.com/a'", "Write 'example.com'"],
  ["effect.currency != 'usd'", "'usd'", "Write 'USD'"],
  ["action.type == 'Shell'", "'Shell'", "Write 'shell'"],
  ["action.arguments.count > '500'", "'500'", "500 without quotes"],
])("says what to write for %s", (when, part, advice) => {
  expect(problemOf(when)).toMatchObject({ part, message: expect.stringContaining(advice) });
});

it.each(OPERATORS)("accepts the example $example", ({ example: when }) => {
  expect(checkPolicy({ when, decision: "deny" }) ?? checkValues(when)).toBeUndefined();
});

it("gives the line and column of a syntax error", () => {
  expect(problemOf("effect.program ==")).toMatchObject({ line: 1, column: 18 });
  expect(problemOf("true &&\n  agentId = 'x'")).toMatchObject({ line: 2, column: 11 });
});

it.each(["action.type == 'shell'", "[1].exists(x, action['type'] == '')", "cel.bind(a, action, true)"])(
  "refuses an allow policy that reads the action: %s",
  (when) => {
    expect(problemOf(when, "allow").part).toBe("action");
    expect(checkPolicy({ when, decision: "deny" })).toBeUndefined();
  },
);

it.each([
  [`agentId == '${"a".repeat(4000)}'`, /4000 characters/],
  [`${"(".repeat(100)}true${")".repeat(100)}`, /maxDepth/],
  [`${"1+".repeat(900)}1 > 0`, /maxAstNodes/],
  [`agentId.matches('${"a".repeat(501)}')`, /500 characters/],
])("refuses a condition that is too large (%#)", (when, message) => {
  expect(problemOf(when).message).toMatch(message);
});

it("answers for any text, with a place inside it", () => {
  const token = fc.constantFrom(
    ..."effect . kind ( ) [ ] { } ' \" \\ ! == ? : 1 , has matches exists".split(" "),
  );
  const answers = fc.property(fc.array(token, { maxLength: 12 }), (tokens) => {
    const when = tokens.join("");
    const problem = checkPolicy({ when, decision: "deny" });
    if (problem) expect(problem.start).toBeLessThanOrEqual(when.length);
  });
  fc.assert(answers, { seed: 1, numRuns: 1000 });
});
