import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { forgetEverywhere } from "../../../src/background/reactions.ts";
import { runBatch } from "../../../src/db/database.ts";
import { parseEntry } from "../../../src/db/entries.ts";
import { rollupOf } from "../../../src/features/monitor/rollup/read.ts";
import { DIMENSIONS } from "../../../src/features/monitor/rollup/rollup.ts";
import { summarize } from "../../../src/features/monitor/rollup/summarize.ts";
import { storeRollups } from "../../../src/features/monitor/rollup/write.ts";
import { DAY, HOUR } from "../../../src/platform/clock.ts";
import {
  advanceClock,
  DESTRUCTIVE,
  followAll,
  HARMLESS,
  newAccount,
  runCronJob,
  services,
  setClock,
  until,
} from "../../support/service.ts";
import { append, namesOf, query, repeat, specimenOf, storedRollups, visit } from "./support.ts";

const enterprise = () => newAccount({ plan: "enterprise" });

async function entriesOf({ accountId }) {
  const statement = env.DB.prepare("SELECT record, content FROM history WHERE account_id = ? ORDER BY seq");
  return (await statement.bind(accountId).all()).results.map(parseEntry);
}

/** `followAll` leaves the rest to the queue's own run where that overtakes it. */
function followToTheEnd(owner) {
  const isDone = env.DB.prepare("SELECT 1 FROM cursors WHERE account_id = ? AND followed = size");
  return until("the cursor", async () => {
    await followAll(owner);
    return isDone.bind(owner.accountId).first();
  });
}

const talliesOf = (rollup) => DIMENSIONS.map((dimension) => [dimension, rollup.by(dimension)]);
const hostsOf = async (owner) => namesOf((await owner.read("/api/v2/surface")).surface.hosts).sort();
const storedText = async (owner) => JSON.stringify(await storedRollups(owner));

test("any period's roll-up is that of its entries, whether or not its blocks are stored", async () => {
  const start = Date.now();
  setClock(start);
  const owner = await enterprise();
  const specimens = [
    await specimenOf(owner, HARMLESS, { agentId: "coder" }),
    await specimenOf(owner, DESTRUCTIVE, { agentId: "coder", customerId: "acme" }),
    await specimenOf(owner, visit("docs.example.org"), { agentId: "reader", customerId: "acme" }),
    await specimenOf(owner, query("SELECT name FROM users WHERE id = 1"), {}),
  ];
  for (const [round, count] of [1, 62, 130, 7, 300, 64, 511, 33].entries()) {
    advanceClock(5 * HOUR);
    await append(
      owner,
      Array.from({ length: count }, (_, index) => specimens[(index * index + round) % 4]),
    );
    await followToTheEnd(owner);
  }
  const entries = await entriesOf(owner);

  const compare = async (first, last) => {
    const period = { from: start + first * 5 * HOUR, to: start + last * 5 * HOUR };
    const isInPeriod = ({ record }) =>
      Date.parse(record.at) >= period.from && Date.parse(record.at) <= period.to;
    const { rollup, basis } = await rollupOf(services(), owner.accountId, period, DIMENSIONS);
    expect([basis.status === "catching_up", talliesOf(rollup)]).toEqual([
      false,
      talliesOf(summarize(entries.filter(isInPeriod))),
    ]);
  };
  for (let first = 0; first <= 8; first++) {
    for (let last = first; last <= 8; last += 2) await compare(first, last);
  }
  // 17 blocks of 64 entries, 4 of 256 and one of 1024.
  expect(await storedRollups(owner)).toHaveLength(22);
  await env.DB.prepare("DELETE FROM rollups WHERE account_id = ? AND middle % 5 <> 0")
    .bind(owner.accountId)
    .run();
  await compare(0, 8);
});

test("a page that completes no block writes nothing", async () => {
  const owner = await enterprise();
  await repeat(owner, 40, HARMLESS);
  expect((await storeRollups(services(), owner.accountId, await entriesOf(owner))).statements).toEqual([]);
});

test("endless names are trimmed to fit a row, the stopped ones last, and the totals stay exact", async () => {
  const owner = await enterprise();
  await owner.authorize(DESTRUCTIVE, { agentId: "culprit" });
  const { record, content } = await specimenOf(owner, visit("docs.example.org"), { agentId: "first" });
  const named = (index) => ({
    agentId: `${"é".repeat(990)}${index}`,
    customerId: `${"\u0001".repeat(990)}${index}`,
  });
  await append(
    owner,
    Array.from({ length: 298 }, (_, index) => ({ record, content: { ...content, ...named(index) } })),
  );
  await followToTheEnd(owner);

  for (const row of await storedRollups(owner))
    expect(Buffer.byteLength(row.counts + row.named)).toBeLessThan(2e6);
  const { totals, byAgent, truncated } = await owner.read("/api/v2/usage");
  expect([totals.decisions, truncated]).toEqual([300, true]);
  expect(byAgent.reduce((sum, { decisions }) => sum + decisions, 0)).toBe(300);
  expect(byAgent.map(({ agentId }) => agentId)).toContain("culprit");
});

test("erasing a customer removes what only they brought, and keeps the counts", async () => {
  const owner = await enterprise();
  await repeat(owner, 150, visit("kept.example.org"), { agentId: "shared", customerId: "stays" });
  await repeat(owner, 30, visit("secret.example.org"), { agentId: "dedicated", customerId: 'le"aves' });
  await repeat(owner, 150, visit("kept.example.org"), { agentId: "shared", customerId: "stays" });
  await followToTheEnd(owner);
  expect(await storedText(owner)).toContain("secret.example.org");

  await owner.ok("DELETE", `/api/logs?customerId=${encodeURIComponent('le"aves')}`);
  expect(await storedText(owner)).not.toMatch(/secret\.example|dedicated|aves/);
  expect(await hostsOf(owner)).toEqual(["kept.example.org"]);
  const { byAgent, status } = await owner.read("/api/v2/usage");
  expect([status, byAgent]).toMatchObject([
    "ready",
    [
      { agentId: "shared", decisions: 300 },
      { agentId: null, decisions: 30 },
    ],
  ]);
});

test("a follower that read the text before an erasure cannot store it afterwards", async () => {
  const owner = await enterprise();
  await repeat(owner, 70, visit("secret.example.org"), { customerId: "leaves" });
  const late = await storeRollups(services(), owner.accountId, await entriesOf(owner));
  await owner.ok("DELETE", "/api/logs?customerId=leaves");
  await runBatch(services().db, late.statements);
  expect(late.statements).toHaveLength(1);
  expect(await storedText(owner)).not.toContain("secret.example.org");
});

test("retention removes old names, also from a block that has newer ones", async () => {
  const owner = await enterprise();
  await repeat(owner, 100, visit("old.example.org"), { agentId: "retired" });
  advanceClock(DAY);
  const before = Date.now();
  await repeat(owner, 200, visit("new.example.org"), { agentId: "hired" });
  await followToTheEnd(owner);

  await env.DB.prepare("UPDATE history SET content = NULL WHERE account_id = ? AND at < ?")
    .bind(owner.accountId, before)
    .run();
  await forgetEverywhere(services(), owner.accountId, { scope: "older", before });
  expect(await storedText(owner)).not.toMatch(/old\.example|retired/);
  expect(await hostsOf(owner)).toEqual(["new.example.org"]);
  expect((await owner.read("/api/v2/overview")).overview.totals.decisions).toBe(300);
});

test("while many blocks are stale a read says so, and the cron job has them made again", async () => {
  const owner = await enterprise();
  await repeat(owner, 2200, HARMLESS, { agentId: "busy" });
  await followToTheEnd(owner);
  await env.DB.prepare("UPDATE rollups SET stale = 1, named = NULL WHERE account_id = ?")
    .bind(owner.accountId)
    .run();
  const { status, overview } = await owner.read("/api/v2/overview");
  expect([status, overview.totals.decisions]).toEqual(["catching_up", 2200]);

  await runCronJob("requeueStaleRollups");
  await until("the roll-ups", async () => (await storedRollups(owner)).every(({ stale }) => !stale));
  expect((await owner.read("/api/v2/fingerprint")).agents).toMatchObject([
    { agentId: "busy", decisions: 2200 },
  ]);
});
