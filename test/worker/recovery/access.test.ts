import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { expectError } from "../../support/client.ts";
import { addMember, addSecondFactor, loggedIn, memberIdOf } from "../../support/members.ts";
import { newReceiver, subscribe } from "../../support/receiver.ts";
import { admin, anonymous, HARMLESS, NEEDS_REVIEW, newAccount, PASSWORD } from "../../support/service.ts";
import { ADD, check } from "../mcp-proxy/support.ts";
import { bookmark, repair } from "./support.ts";

const ENTERPRISE = { plan: "enterprise" };
const NEW_PASSWORD = "another long pass phrase 71";

const logIn = ({ email, accountId }, password = PASSWORD) =>
  anonymous.post("/api/auth/login", { email, password, accountId });
const reportsOf = async (owner) =>
  (await owner.read("/api/logs?kind=change")).entries.filter(({ name }) => name === "settings.restored");

test("the first request after a restore is answered, and a revoked key works on no route", async () => {
  const owner = await newAccount(ENTERPRISE);
  const [revoked, agent] = [await owner.newKey("owner"), await owner.newKey("agent")];
  const goBack = await bookmark(owner);
  await owner.ok("DELETE", `/api/keys/${revoked.keyId}`);
  await goBack();
  expectError(await revoked.post("/api/keys", { name: "Mine", role: "owner" }), 401, "UNAUTHORIZED");

  await owner.ok("PATCH", "/api/account", { riskTolerance: "LOW" });
  await goBack();
  const answers = await Promise.all([1, 2, 3].map(() => agent.authorize(HARMLESS)));
  expect(answers.map(({ decision }) => decision)).toEqual(["allow", "allow", "allow"]);
  expectError(await revoked.get("/api/account"), 401, "UNAUTHORIZED");
  await repair(owner);
  expect(await reportsOf(owner)).toHaveLength(2);
});

test("members lose again what they had lost, even if one of them comes first", async () => {
  const owner = await newAccount(ENTERPRISE);
  const people = [];
  for (const role of ["owner", "owner", "viewer", "viewer", "viewer"])
    people.push(await addMember(owner, role));
  const [removed, demoted, promoted, renewed, secured] = people;
  const goBack = await bookmark(owner);
  await owner.ok("DELETE", `/api/members/${removed.memberId}`);
  await owner.ok("PATCH", `/api/members/${demoted.memberId}`, { role: "viewer" });
  await owner.ok("PATCH", `/api/members/${promoted.memberId}`, { role: "owner" });
  await renewed.ok("POST", "/api/auth/password", { password: PASSWORD, newPassword: NEW_PASSWORD });
  await addSecondFactor(secured);
  await goBack();

  expectError(await logIn(removed), 503, "UNAVAILABLE");
  for (const person of [removed, renewed, secured]) {
    expect((await logIn(person)).status).toBe(401);
    expectError(await person.get("/api/account"), 401, "UNAUTHORIZED");
  }
  for (const person of [demoted, promoted])
    expect((await person.read("/api/auth/profile")).member.role).toBe("viewer");

  const { invitation } = await (await loggedIn(owner)).ok(
    "POST",
    `/api/members/${renewed.memberId}/reset`,
    {},
  );
  await anonymous.ok("POST", "/api/auth/join", { token: invitation.token, password: NEW_PASSWORD });
  await repair(owner);
  expect((await logIn(renewed, NEW_PASSWORD)).status).toBe(200);
  const [{ details }] = await reportsOf(owner);
  expect(details.lockedOut.toSorted()).toEqual([renewed.email, secured.email].toSorted());
});

test("where every restored owner has been removed since, the operator can still hand the account over", async () => {
  const founder = await newAccount(ENTERPRISE);
  const founderId = await memberIdOf(await loggedIn(founder));
  const goBack = await bookmark(founder);
  await (await addMember(founder, "owner")).ok("DELETE", `/api/members/${founderId}`);
  await goBack();
  await repair(founder);

  expect((await logIn(founder)).status).toBe(401);
  await admin.ok("PATCH", "/api/admin/accounts", { email: founder.email, password: NEW_PASSWORD });
  expect((await logIn(founder, NEW_PASSWORD)).status).toBe(200);
});

test("kill switches and rejected pins hold, and a released switch is not released again", async () => {
  const owner = await newAccount(ENTERPRISE);
  const turn = (agentId, engaged) => owner.ok("PUT", "/api/v2/kill-switch", { agentId, engaged });
  const [pin] = await check(await owner.newKey("agent"), [ADD]);
  await turn("released", true);
  const goBack = await bookmark(owner);
  await turn("released", false);
  await turn("stopped", true);
  await turn("paused", true);
  await turn("paused", false);
  await owner.ok("POST", "/api/mcp/servers/sums/resolve", { pinIds: [pin.id], approve: false });
  await goBack();

  const decisions = [];
  for (const agentId of ["stopped", "released", "paused"])
    decisions.push((await owner.authorize(HARMLESS, { agentId })).decision);
  expect(decisions).toEqual(["deny", "deny", "allow"]);
  expect((await owner.read(`/api/mcp/pins/${pin.id}`)).pin.status).toBe("rejected");
});

test("receivers that were removed since get nothing more", async () => {
  const owner = await newAccount(ENTERPRISE);
  const [removed, kept] = [await subscribe(owner, ["scan.failed"]), await subscribe(owner, ["scan.failed"])];
  const goBack = await bookmark(owner);
  await owner.ok("DELETE", removed.path);
  await goBack();
  await repair(owner);
  expect((await owner.read("/api/v2/webhooks")).webhooks.map(({ id }) => id)).toEqual([kept.id]);
});

test("Slack and a collector stay disconnected, and a badge stays withdrawn", async () => {
  const owner = await newAccount(ENTERPRISE);
  const { url } = await newReceiver();
  const [slack, otlp] = ["/api/v2/integrations/slack", "/api/v2/integrations/otlp"];
  await owner.ok("POST", slack, { webhookUrl: url });
  await owner.ok("POST", otlp, { url });
  const { badge } = await owner.ok("POST", "/api/v2/badge");
  const goBack = await bookmark(owner);
  for (const path of [slack, otlp, "/api/v2/badge"]) await owner.ok("DELETE", path);
  await goBack();
  await repair(owner);

  for (const path of [slack, otlp]) expect((await owner.read(path)).connected, path).toBe(false);
  expectError(await anonymous.get(new URL(badge.url).pathname), 404, "NOT_FOUND");
});

test("an allow that was forgotten since is not remembered again", async () => {
  const owner = await newAccount(ENTERPRISE);
  const agent = await owner.newKey("agent");
  const { approval } = await agent.authorize(NEEDS_REVIEW);
  const answer = { approve: true, remember: true };
  const { remembered } = await owner.ok("POST", `/api/authorize/approval/${approval.id}/resolve`, answer);
  const goBack = await bookmark(owner);
  await owner.ok("DELETE", `/api/v2/feedback/${remembered.id}`);
  await goBack();
  expect((await agent.authorize(NEEDS_REVIEW)).decision).toBe("review");
});

test("recovery codes that were replaced since do not work again", async () => {
  const owner = await newAccount(ENTERPRISE);
  const [used, spare] = (await addSecondFactor(owner)).recoveryCodes;
  const goBack = await bookmark(owner);
  await owner.ok("POST", "/api/auth/second-factor/recovery-codes", { password: PASSWORD, code: used });
  await goBack();
  await repair(owner);

  const { challenge } = (await logIn(owner)).body;
  expectError(await anonymous.post("/api/auth/login/code", { challenge, code: spare }), 401, "UNAUTHORIZED");
});

test("a deleted account cannot be read before the repair", async () => {
  const owner = await newAccount(ENTERPRISE);
  const goBack = await bookmark(owner);
  await owner.ok("DELETE", "/api/account");
  await env.ACCOUNT.getByName(owner.accountId).erase();
  await goBack();
  expectError(await owner.get("/api/account"), 401, "UNAUTHORIZED");
});
