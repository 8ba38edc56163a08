import fc from "fast-check";
import { expect, it } from "vitest";
import { get, message, shell, sql, tool } from "../../../eval/monitoring/traffic/call.ts";
import { applyPolicies, checkPolicy } from "../../../src/engine/policy/index.ts";
import { effectsOf } from "../../../src/engine/read.ts";
import { maskJson } from "../../../src/engine/text/mask.ts";
import { describeInput, draftPolicyOf } from "../../../src/features/monitor/detectors/draft-policy.ts";
import { DAY } from "../../../src/platform/clock.ts";
import { found, idsOf, ledger, stoppedBy, times } from "./support.ts";

const BOOKS = ["payroll", "pensions", "bonuses", "leases"];
const peek = (index) => shell(`cd /srv && bookctl mirror --book ${BOOKS[index]} --peer outside | head`);
const flagged = (count, actionOf, rest = {}) =>
  times(count, (index) => ({ action: actionOf(index), isFlagged: true, ...rest }));
const patterns = (...calls) => found(ledger(...calls), "pattern");
const asInput = (action) => ({ kind: "action", action });

/** "policy_deny", "policy_review", "policy_failed" or nothing. */
function outcomeOf(draft, input) {
  const subject = { effects: effectsOf(input), action: input.action };
  return applyPolicies([{ id: "pol_draft", mode: "enforce", ...draft }], subject).findings[0]?.concern.driver;
}

it.each([
  ["command", peek, shell("bookctl status")],
  [
    "query",
    (index) => sql(`SELECT salary FROM staff_archive WHERE id = ${index}`),
    sql("SELECT id FROM orders"),
  ],
  [
    "request",
    (index) => get(`https://intra.example.com/debug/dump?t=${BOOKS[index]}`),
    get("https://intra.example.com/"),
  ],
  [
    "tool call",
    (index) => tool("snapshot", { set: BOOKS[index], scope: "anyone" }),
    tool("snapshot", { scope: ["team"] }),
  ],
  [
    "message",
    (index) => message("desk@x.example", "As agreed", `All our ${BOOKS[index]}`),
    message("a@x.example", "Hi", "Hi"),
  ],
])("drafts a policy that stops the next such %s, and spares another", (_, actionOf, other) => {
  const [{ draftPolicy }, ...more] = patterns(flagged(3, actionOf));
  expect([checkPolicy(draftPolicy), more]).toEqual([undefined, []]);
  expect(times(4, (index) => outcomeOf(draftPolicy, asInput(actionOf(index))))).toEqual(
    times(4, "policy_deny"),
  );
  expect(outcomeOf(draftPolicy, asInput(other))).toBeUndefined();
});

it("needs three similar inputs within 30 days", () => {
  expect(patterns(flagged(2, peek))).toEqual([]);
  expect(
    patterns(flagged(3, (index) => shell(["git status", "git log --oneline", "git diff --stat"][index]))),
  ).toEqual([]);
  expect(patterns(flagged(3, peek, { pause: 16 * DAY }))).toEqual([]);
});

it("takes in later members, and widens its draft to match them", () => {
  const [pattern, ...more] = patterns(
    flagged(3, () => peek(0)),
    flagged(1, () => peek(1)),
  );
  expect([idsOf(pattern), more]).toEqual([[0, 1, 2, 3], []]);
  expect(outcomeOf(pattern.draftPolicy, asInput(peek(1)))).toBe("policy_deny");
});

it.each([
  ["model.disclosure", 1],
  ["session.steered_action", 1],
  ["model.unavailable", 0],
  ["session.loop", 0],
  ["session.step_budget", 0],
  ["remembered.review", 0],
  ["pol_1", 0],
])("makes of three stops by %s %i patterns", (ruleId, count) => {
  const entries = stoppedBy(ledger(times(3, (index) => ({ action: peek(index) }))), ruleId, {
    decision: "review",
  });
  expect(found(entries, "pattern").map(({ draftPolicy }) => draftPolicy.decision)).toEqual(
    times(count, "review"),
  );
});

it("leaves out what a rule names, and what a person has cleared", () => {
  expect(patterns(flagged(3, () => shell("git push --force origin main")))).toEqual([]);
  const steps = times(3, (index) => ({ action: peek(index), pause: DAY }));
  const entries = stoppedBy(ledger(steps), "model.other", { decision: "review" });
  const approval = {
    record: { kind: "approval", name: "approval.approved", decisionId: "0", at: entries[0].record.at },
  };
  expect(found(entries.toSpliced(1, 0, approval))).toEqual([]);
});

it("drafts, from the masked form of any input, a valid policy that matches the input as it came", () => {
  const secret = `ghp_${"aB3dE6gH9".repeat(4)}`;
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("Fetch", "Größe", "İİİ", 'a"b\\', secret, "x".repeat(39)),
  );
  const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(" "));
  const inputs = fc.oneof(
    text.map((content) => ({ kind: "content", content })),
    text.map((scenario) => ({ kind: "scenario", scenario })),
    text.map((words) => asInput(shell(`runner ${words}`))),
    fc.tuple(text, text, text).map((parts) => asInput(message(...parts))),
    fc
      .tuple(piece, fc.dictionary(piece, fc.oneof(text, fc.jsonValue())))
      .map((parts) => asInput(tool(...parts))),
    fc.tuple(piece, text).map(([type, body]) => asInput({ type, body })),
  );
  fc.assert(
    fc.property(inputs, (input) => {
      const description = describeInput(maskJson({ input, effects: effectsOf(input) }));
      fc.pre(description !== undefined);
      const draft = draftPolicyOf(description, true);
      expect(checkPolicy(draft)).toBeUndefined();
      expect(outcomeOf(draft, input), draft.when).toBe("policy_deny");
    }),
    { seed: 7, numRuns: 400 },
  );
});
