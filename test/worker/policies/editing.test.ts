import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { expectError } from "../../support/client.ts";
import { HARMLESS, newAccount } from "../../support/service.ts";
import { add, DENY_GIT, decisionOf, numbered, push } from "./support.ts";

const IMPOSSIBLE = "effect.asset == 'bucket' || effect.program == 'git'";

test("a value that a field never has is refused wherever a new condition arrives", async () => {
  const owner = await newAccount();
  const wrong = { ...DENY_GIT, when: IMPOSSIBLE };
  const { id } = await add(owner, DENY_GIT);
  for (const [method, path, body, at] of [
    ["POST", "/api/policies", wrong, "when"],
    ["PUT", `/api/policies/${id}`, wrong, "when"],
    ["PUT", "/api/policies", { policies: [wrong] }, "policies[0].when"],
    ["POST", "/api/v2/simulate", { policies: [wrong] }, "policies[0].when"],
  ]) {
    const answer = await owner.call(method, path, body);
    expectError(answer, 400, "VALIDATION_ERROR");
    expect(answer.body.issues).toEqual([{ path: at, message: expect.stringContaining("never 'bucket'") }]);
  }
  const checked = await owner.ok("POST", "/api/policies/check", { decision: "deny", when: IMPOSSIBLE });
  expect(checked).toMatchObject({ valid: false, problem: { column: 17 } });
});

test("a policy that was saved with such a value still applies, and can be edited", async () => {
  const owner = await newAccount();
  const { id } = await add(owner, DENY_GIT);
  await env.DB.prepare('UPDATE policies SET "when" = ? WHERE id = ?').bind(IMPOSSIBLE, id).run();
  const renamed = { ...DENY_GIT, name: "Renamed", when: IMPOSSIBLE };
  await owner.ok("PUT", `/api/policies/${id}`, renamed);
  await push(owner, [renamed, ...numbered(1)]);
  expect(await decisionOf(owner, HARMLESS)).toBe("deny");
});

test("deleted policies are listed, those that a replacement left out too", async () => {
  const [owner, other] = [await newAccount(), await newAccount()];
  const single = await add(owner, DENY_GIT);
  await owner.ok("DELETE", `/api/policies/${single.id}`);
  await push(owner, numbered(2));
  await push(owner, numbered(1));

  const first = await owner.read("/api/policies/deleted?limit=1");
  expect(first.policies).toMatchObject([{ name: "Policy 1" }]);
  expect(await owner.read(`/api/policies/deleted?cursor=${first.nextCursor}`)).toMatchObject({
    policies: [{ id: single.id, name: DENY_GIT.name }],
    nextCursor: null,
  });
  expect((await other.read("/api/policies/deleted")).policies).toEqual([]);
});
