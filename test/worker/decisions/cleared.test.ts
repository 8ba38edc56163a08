import { expect, test } from "vitest";
import { DESTRUCTIVE, HARMLESS, NEEDS_REVIEW, newAccount } from "../../support/service.ts";

const save = async (owner, policy) => (await owner.ok("POST", "/api/policies", policy)).policy.id;
const logged = async (owner, { meta }) => (await owner.read(`/api/logs/${meta.decisionId}`)).entry;

test("what an allow policy cleared stays in the answer and the log, also where no text is stored", async () => {
  const owner = await newAccount();
  const { findings } = await owner.authorize(DESTRUCTIVE);
  const by = await save(owner, { name: "Clean-up", decision: "allow", when: "effect.program == 'rm'" });
  const cleared = findings.map(({ ruleId }) => ({ ruleId, by }));

  const answer = await owner.authorize(DESTRUCTIVE);
  const summary = `Allowed. The policy “Clean-up” cleared a finding: ${findings[0].message}`;
  expect(answer).toMatchObject({ decision: "allow", cleared, summary });
  expect(await logged(owner, answer)).toMatchObject({ cleared, summary });

  await owner.ok("PATCH", "/api/account", { storeContent: false });
  expect((await logged(owner, await owner.authorize(DESTRUCTIVE))).cleared).toEqual(cleared);
});

test("a shadow policy's match is in the log", async () => {
  const owner = await newAccount();
  const policyId = await save(owner, { name: "Trial", decision: "deny", when: "true", mode: "shadow" });
  const entry = await logged(owner, await owner.authorize(HARMLESS));
  expect(entry).toMatchObject({ decision: "allow", shadow: [{ policyId, decision: "deny" }] });
});

test("the summary names the account's policy behind a graver finding", async () => {
  const owner = await newAccount();
  await save(owner, { name: "Ask the release team", decision: "review", when: "true" });
  for (const action of [DESTRUCTIVE, NEEDS_REVIEW]) {
    expect((await owner.authorize(action)).summary).toContain("“Ask the release team”");
  }
});
