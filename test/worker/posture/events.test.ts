import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { postures } from "../../../src/db/schema/assurance.ts";
import { assess } from "../../../src/features/assurance/posture/assess.ts";
import { DAY } from "../../../src/platform/clock.ts";
import { expectError } from "../../support/client.ts";
import { subscribe } from "../../support/receiver.ts";
import {
  admin,
  advanceClock,
  HARMLESS,
  inParallel,
  newAccount,
  runCronJob,
  services,
  until,
} from "../../support/service.ts";
import { ALLOW_EVERYTHING, addPolicy, quickScan, raised, reportOf } from "./support.ts";

const DROP = "posture.score_drop";
const ACTION = "regulatory.action_required";

const choose = (owner, ...frameworks) => owner.ok("PUT", "/api/v2/regulatory", { frameworks });
const clauseOf = ({ frameworks }, id) => frameworks[0].clauses.find((clause) => clause.id === id);

test("a careless policy is announced without anyone reading the score", async () => {
  const owner = await newAccount({ plan: "pro" });
  const receiver = await subscribe(owner, [DROP]);
  const { score } = await reportOf(owner);
  await addPolicy(owner, ALLOW_EVERYTHING);
  expect((await receiver.first()).body.data).toMatchObject({
    previousScore: score,
    score: score - 50,
    controls: [{ id: "narrow_exceptions", lost: 50 }],
  });
});

test("one drop is one event, however many assess it at once, and a second drop is another", async () => {
  const owner = await newAccount();
  await reportOf(owner);
  const { id } = await addPolicy(owner, ALLOW_EVERYTHING);
  await inParallel(4, () => assess(services(), owner.accountId));
  await reportOf(owner);
  expect(await raised(owner, DROP)).toHaveLength(1);

  await owner.ok("DELETE", `/api/policies/${id}`);
  await reportOf(owner);
  await addPolicy(owner, ALLOW_EVERYTHING);
  await reportOf(owner);
  expect(await raised(owner, DROP)).toHaveLength(2);
});

test("a best score on an earlier table of controls raises no drop, and a real loss still does", async () => {
  const owner = await newAccount();
  const { score } = await reportOf(owner);
  const peak = { narrow_exceptions: 50, risk_tolerance: 20, scan_score: 196, scan_recent: 40, chaos: 40 };
  await services().db.update(postures).set({ peak }).where(eq(postures.accountId, owner.accountId));
  await reportOf(owner);
  expect(await raised(owner, DROP)).toEqual([]);

  await addPolicy(owner, ALLOW_EVERYTHING);
  await reportOf(owner);
  expect(await raised(owner, DROP)).toMatchObject([{ previousScore: score, score: score - 50 }]);
});

test("small losses are announced once they add up", async () => {
  const owner = await newAccount({ plan: "business" });
  const { score } = await reportOf(owner);
  const keepFor = async (auditRetentionDays) => {
    await admin.ok("PATCH", "/api/admin/accounts", { email: owner.email, auditRetentionDays });
    await reportOf(owner);
    return raised(owner, DROP);
  };
  expect(await keepFor(160)).toEqual([]);
  expect(await keepFor(130)).toMatchObject([{ previousScore: score, score: score - 12 }]);
});

test("the daily run sees a scan grow old, and the history keeps a score a day", async () => {
  const owner = await newAccount({ plan: "pro" });
  await quickScan(owner);
  const { score } = await reportOf(owner);
  advanceClock(31 * DAY);
  const [drop] = await until("the drop", async () => {
    await runCronJob("queueDueAssessments");
    const drops = await raised(owner, DROP);
    return drops.length > 0 && drops;
  });
  expect(drop.controls).toMatchObject([{ id: "scan_recent", lost: 10 }]);
  expect((await reportOf(owner)).history.map((day) => day.score)).toEqual([score, score - 10]);
});

test("a chosen framework's unmet clauses are announced once, and again when one lapses", async () => {
  const owner = await newAccount({ plan: "business" });
  await owner.authorize(HARMLESS);
  await reportOf(owner);
  expect(await raised(owner, ACTION)).toEqual([]);

  const chosen = await choose(owner, " EU-AI-Act", "eu-ai-act");
  expect(clauseOf(chosen, "Art. 19")).toMatchObject({ status: "met", unmetSince: null });
  const { unmetSince } = clauseOf(chosen, "Art. 15(5)");
  expect(clauseOf(await choose(owner, "eu-ai-act"), "Art. 15(5)").unmetSince).toBe(unmetSince);
  expect(await raised(owner, ACTION)).toMatchObject([
    { frameworkId: "eu-ai-act", appliesFrom: "2027-12-02" },
  ]);

  await owner.ok("PATCH", "/api/account", { storeContent: false });
  await reportOf(owner);
  const [, lapse, ...others] = await raised(owner, ACTION);
  expect([lapse.clauses.map(({ id }) => id), others]).toEqual([["Art. 19", "Art. 26(6)"], []]);
});

test("retention is held to each clause's own minimum", async () => {
  const owner = await newAccount({ plan: "business" });
  await owner.authorize(HARMLESS);
  const records = clauseOf(await choose(owner, "colorado-sb-26-189"), "Records");
  expect(records).toMatchObject({ status: "unmet", actions: [expect.stringContaining("1096 days")] });
});

test("an unknown framework is refused, and an empty list clears the choice", async () => {
  const owner = await newAccount();
  await choose(owner, "soc2");
  expectError(
    await owner.call("PUT", "/api/v2/regulatory", { frameworks: ["gdpr"] }),
    400,
    "VALIDATION_ERROR",
  );
  expect((await owner.read("/api/v2/regulatory")).frameworks[0]).toMatchObject({ id: "soc2", chosen: true });
  const { frameworks } = await choose(owner);
  expect(frameworks.filter(({ chosen }) => chosen)).toEqual([]);
  expect(
    frameworks.flatMap(({ clauses }) => clauses).filter(({ controlIds }) => controlIds.length === 0),
  ).toEqual([]);
});
