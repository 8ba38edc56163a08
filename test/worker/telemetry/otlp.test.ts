import { createExecutionContext } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, inject, test } from "vitest";
import { currentHistoryOf } from "../../../src/db/history.ts";
import { TELEMETRY_QUEUE_NAME } from "../../../src/features/telemetry/export.ts";
import worker from "../../../src/index.ts";
import { DAY, MINUTE, SECOND } from "../../../src/platform/clock.ts";
import { leafHash } from "../../../src/proof/merkle/tree.ts";
import { verifyInclusion } from "../../../src/proof/merkle/verify.ts";
import { expectError } from "../../support/client.ts";
import { addMember } from "../../support/members.ts";
import { newReceiver } from "../../support/receiver.ts";
import {
  admin,
  advanceClock,
  DESTRUCTIVE,
  envWith,
  HARMLESS,
  inTurn,
  newAccount,
  runCronJob,
  setClock,
  shell,
  until,
} from "../../support/service.ts";

const PATH = "/api/v2/integrations/otlp";
const TOKEN = `ghp_${"a1B2c3".repeat(6)}`;

const plain = (value) => value.stringValue ?? value.intValue ?? value.arrayValue?.values?.map(plain);

function recordsIn(requests) {
  const records = requests.flatMap(({ resourceLogs }) => resourceLogs[0].scopeLogs[0].logRecords);
  return records.map((record) => ({
    ...record,
    ...Object.fromEntries(record.attributes.map(({ key, value }) => [key, plain(value)])),
  }));
}

const seqsIn = (requests) =>
  recordsIn(requests.map(({ body }) => body)).map((it) => Number(it["gatehouse.seq"]));
const upTo = (count) => Array.from({ length: count }, (_, index) => index);

/** Its clock stands still, and its exports run only when `step` says so, unless the real queue is quicker. */
async function connected(...replies) {
  setClock(Date.now());
  const owner = await newAccount({ plan: "business" });
  const receiver = await newReceiver(...replies);
  await owner.ok("POST", PATH, { url: receiver.url, headers: { Authorization: "Bearer collector-token" } });
  const silent = envWith({ TELEMETRY_QUEUE: { send: async () => {}, sendBatch: async () => {} } });
  async function step() {
    await currentHistoryOf(env, owner.accountId);
    const batch = { queue: TELEMETRY_QUEUE_NAME, messages: [{ body: { accountId: owner.accountId } }] };
    await worker.queue(batch, silent, createExecutionContext());
    return (await owner.read(PATH)).otlp;
  }
  const stepUntil = (holds) =>
    until("the export", async () => {
      const state = await step();
      return holds(state) && state;
    });
  const size = async () => (await owner.read("/api/proof")).treeSize;
  return { owner, receiver, step, stepUntil, size };
}

const isDone = ({ pendingCount }) => pendingCount === 0;
const hasFailed = ({ lastError }) => lastError !== null;

test.skipIf(!inject("collector"))("a real collector takes every entry, with what it says", async () => {
  const { origin, output } = inject("collector");
  const owner = await newAccount({ plan: "business" });
  await owner.ok("POST", PATH, { url: origin });
  const odd = await owner.authorize(shell(`echo ${"😀".repeat(3000)} ${TOKEN}`));
  const denied = await owner.authorize(DESTRUCTIVE, { agentId: "builder" });
  const { treeSize } = await owner.read("/api/proof");

  const records = await until("the collector's file", async () => {
    const lines = (await (await env.PUBLIC_NETWORK.fetch(output)).text()).split("\n").slice(0, -1);
    const found = recordsIn(
      lines.filter((line) => line.includes(owner.accountId)).map((it) => JSON.parse(it)),
    );
    return found.length >= treeSize && found;
  });
  expect(records.map((record) => Number(record["gatehouse.seq"]))).toEqual(upTo(treeSize));
  expect(records.map(({ eventName }) => eventName)).toContain("gatehouse.otlp.connected");
  const about = ({ meta }) => records.find((record) => record["log.record.uid"] === meta.decisionId);
  expect(about(odd)["gen_ai.tool.call.arguments"].length).toBeLessThan(4100);
  expect(about(denied)).toMatchObject({
    eventName: "gatehouse.decision",
    severityText: "ERROR",
    "gatehouse.decision": "deny",
    "gen_ai.agent.id": "builder",
    "gen_ai.tool.name": "shell",
    "gen_ai.tool.call.arguments": expect.stringContaining("rm -rf ~"),
    "security_rule.name": expect.any(String),
  });

  const { proof } = await owner.read(`/api/v2/receipt?decisionId=${denied.meta.decisionId}`);
  const leaf = leafHash(about(denied)["log.record.original"]);
  expect(verifyInclusion({ ...proof, leafHash: leaf, root: proof.rootHash })).toBe(true);
});

test("a record names the person behind a login, and has an observed verdict", async () => {
  const { owner, receiver, stepUntil } = await connected(200);
  const ada = await addMember(owner, "owner", { name: "Ada" });
  await ada.ok("PATCH", "/api/account", { mode: "observe" });
  await (await owner.newKey("agent")).authorize(DESTRUCTIVE);
  await stepUntil(isDone);
  const records = recordsIn((await receiver.requests()).map(({ body }) => body));
  expect(records.find(({ eventName }) => eventName === "gatehouse.account.updated")).toMatchObject({
    "user.id": ada.memberId,
    "user.email": ada.email,
    "user.full_name": "Ada",
  });
  const decision = records.find(({ eventName }) => eventName === "gatehouse.decision");
  expect(decision).toMatchObject({
    severityText: "ERROR",
    "gatehouse.decision": "allow",
    "gatehouse.observed.decision": "deny",
  });
  expect(decision["user.id"]).toBeUndefined();
});

test("an outage loses nothing, and secrets stay out of the records and the answers", async () => {
  const { owner, receiver, step, stepUntil, size } = await connected(503);
  await owner.authorize(shell(`curl -H "Authorization: Bearer ${TOKEN}" https://api.github.com/user`));
  expect(await stepUntil(hasFailed)).toMatchObject({
    lastError: "The collector answered 503.",
    lastSentAt: null,
  });

  await receiver.answerWith(200);
  await step();
  const refused = (await receiver.requests()).length;
  expect(refused).toBe(1);
  advanceClock(SECOND);
  expect(await stepUntil(isDone)).toMatchObject({ lastError: null, headerNames: ["Authorization"] });

  const taken = (await receiver.requests()).slice(refused);
  expect(seqsIn(taken)).toEqual(upTo(await size()));
  expect(taken[0].headers.authorization).toBe("Bearer collector-token");
  const shown = JSON.stringify([
    taken.map(({ raw }) => raw),
    await owner.read(PATH),
    await owner.read("/api/logs"),
  ]);
  for (const secret of [TOKEN, "collector-token", receiver.url]) expect(shown).not.toContain(secret);
});

test.each([
  [{ status: 401 }, "answered 401"],
  [{ status: 302, headers: { location: "/elsewhere" } }, "answered 302"],
  [{ status: 200, headers: { "content-type": "text/html" }, body: "<p>Welcome" }, "a web page"],
  [{ fault: "reset" }, "could not be reached"],
])("after %j, connecting again goes on from the same entry", async (reply, error) => {
  const { owner, stepUntil, size } = await connected(reply);
  expect((await stepUntil(hasFailed)).lastError).toContain(error);
  const mended = await newReceiver();
  await owner.ok("POST", PATH, { url: mended.url });
  await stepUntil(isDone);
  expect(seqsIn(await mended.requests())).toEqual(upTo(await size()));
});

test("Retry-After is kept, and the cron job makes up for a lost message", async () => {
  const { receiver, step, stepUntil, owner } = await connected(
    { status: 429, headers: { "retry-after": "120" } },
    200,
  );
  await stepUntil(hasFailed);
  advanceClock(MINUTE);
  await step();
  expect(await receiver.requests()).toHaveLength(1);
  advanceClock(MINUTE);
  await runCronJob("requeueLaggingCollectors");
  await until("the export", async () => isDone((await owner.read(PATH)).otlp));
});

test("a Retry-After that cannot be read leaves the usual wait", async () => {
  const { stepUntil } = await connected({ status: 429, headers: { "retry-after": "soon" } }, 200);
  expect((await stepUntil(hasFailed)).lastError).toContain("429");
  advanceClock(MINUTE);
  await stepUntil(isDone);
});

test("a batch that is too large is halved, and dropped records are counted", async () => {
  const partly = { status: 200, body: JSON.stringify({ partialSuccess: { rejectedLogRecords: "1" } }) };
  const { owner, receiver, stepUntil, size } = await connected(503, 413, partly, 200);
  await stepUntil(hasFailed);
  await inTurn(6, () => owner.authorize(HARMLESS));
  await currentHistoryOf(env, owner.accountId);
  advanceClock(SECOND);
  expect(await stepUntil(isDone)).toMatchObject({ rejectedCount: 1 });
  const [, whole, ...taken] = await receiver.requests();
  expect(seqsIn([taken[0]])).toHaveLength(Math.ceil(seqsIn([whole]).length / 2));
  expect(seqsIn(taken)).toEqual(upTo(await size()));
});

test("`from` leaves out older entries", async () => {
  const { owner, stepUntil, size } = await connected(503);
  await stepUntil(hasFailed);
  const older = await size();
  advanceClock(DAY);
  const receiver = await newReceiver();
  await owner.ok("POST", PATH, { url: receiver.url, from: new Date().toISOString() });
  await stepUntil(isDone);
  expect(seqsIn(await receiver.requests())).toEqual([older]);
});

test("nothing is sent without the plan, or after disconnecting", async () => {
  const { owner, receiver, step, stepUntil } = await connected(200);
  await stepUntil(isDone);
  const sent = (await receiver.requests()).length;
  await admin.ok("PATCH", "/api/admin/accounts", { email: owner.email, plan: "free" });
  expect((await step()).pendingCount).toBe(1);
  expectError(await owner.call("POST", PATH, { url: receiver.url }), 403, "FORBIDDEN");

  await owner.ok("DELETE", PATH);
  advanceClock(MINUTE);
  expect(await step()).toBeNull();
  expect(await receiver.requests()).toHaveLength(sent);
});
