import { env } from "cloudflare:workers";
import { gunzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { findEntry } from "../../../src/db/history/lookups.ts";
import { purgeAccount } from "../../../src/features/accounts/purge.ts";
import { archiveHistory } from "../../../src/features/evidence/archive/schedule.ts";
import { continueErasure, ERASURE_DUE } from "../../../src/features/evidence/retention/erase.ts";
import { expireText, RETENTION_DUE } from "../../../src/features/evidence/retention/expire.ts";
import { archiveRollups } from "../../../src/features/monitor/rollup/archive.ts";
import { SMALLEST_ARCHIVED_BLOCK } from "../../../src/features/monitor/rollup/blocks.ts";
import { DAY } from "../../../src/platform/clock.ts";
import { ARCHIVE_DUE } from "../../../src/platform/work.ts";
import {
  advanceClock,
  envWith,
  followAll,
  NEEDS_REVIEW,
  newAccount,
  runCronJob,
  services,
  shell,
} from "../../support/service.ts";
import { audit, exportOf } from "../evidence/auditor.ts";
import { fillLedger } from "../evidence/fill.ts";
import { allPages, archive, archivedText, bucketWith, countIn, keysOf, runToEnd } from "./support.ts";

async function accountWithCustomers(plan = "enterprise") {
  const owner = await newAccount({ plan });
  await owner.authorize(shell("echo private-to-acme"), { customerId: "acme" });
  await owner.authorize(NEEDS_REVIEW, { customerId: "acme" });
  await owner.authorize(shell("echo private-to-globex"), { customerId: "globex" });
  await fillLedger(owner, 30);
  return owner;
}

async function expectWhole(owner) {
  const { treeSize } = await owner.read("/api/proof");
  const seqs = (await allPages(owner, "/api/logs?limit=100", "entries")).map(({ seq }) => seq);
  expect(seqs.reverse()).toEqual([...Array(treeSize).keys()]);
  expect(await audit(await exportOf(owner))).toEqual([]);
}

const crash = () => Promise.reject(new Error("crash"));
const erase = (owner, customerId) => owner.ok("DELETE", `/api/logs?customerId=${customerId}`);

test.each(["before", "after"])("a crash %s a segment is stored loses and doubles nothing", async (when) => {
  const owner = await accountWithCustomers();
  await expect(archive(owner, 10, { ARCHIVE: bucketWith({ [when]: crash }) })).rejects.toThrow("crash");
  expect(await countIn("segments", owner)).toBe(0);
  await expectWhole(owner);

  await fillLedger(owner, 30);
  await erase(owner, "acme");
  expect(await archivedText(owner)).not.toContain("acme");
  await archive(owner, 10);
  await expectWhole(owner);
  expect(await countIn("history", owner)).toBeLessThan(15);
  expect(await archivedText(owner)).toContain("private-to-globex");
  expect(await archivedText(owner)).not.toContain("acme");
});

test("a slow move that crashes after an erasure is finished by the next round, though no move is due", async () => {
  const owner = await accountWithCustomers();
  const ARCHIVE = bucketWith({ before: () => erase(owner, "acme"), after: crash });
  await expect(archive(owner, 10, { ARCHIVE })).rejects.toThrow("crash");
  await archive(owner, 1000);
  expect(await archivedText(owner)).not.toContain("acme");
  await expectWhole(owner);
});

test("a slow writer of a roll-up's names, which then crashes, brings back none that were erased", async () => {
  const owner = await accountWithCustomers();
  await fillLedger(owner, SMALLEST_ARCHIVED_BLOCK + 100);
  await followAll(owner);
  await runToEnd(
    archiveHistory,
    { topic: ARCHIVE_DUE, accountId: owner.accountId },
    { SERVICE_RECENT_ENTRIES: "10" },
  );
  const ARCHIVE = bucketWith({ before: () => erase(owner, "acme"), after: crash });
  await expect(archiveRollups(services(envWith({ ARCHIVE })), owner.accountId)).rejects.toThrow("crash");
  expect(await archivedText(owner)).not.toContain("acme");

  await archiveRollups(services(), owner.accountId);
  const [key] = await keysOf(owner, "rollups/");
  const names = gunzipSync(await (await env.ARCHIVE.get(key)).arrayBuffer()).toString();
  expect(names).toContain("globex");
});

test("moves that race each other, and readers among them, see each entry once", async () => {
  const owner = await newAccount({ plan: "enterprise" });
  await fillLedger(owner, 2500);
  await followAll(owner);
  await Promise.all([archive(owner, 10), archive(owner, 300), expectWhole(owner), expectWhole(owner)]);
  await expectWhole(owner);
  expect(await countIn("segments", owner)).toBe((await keysOf(owner, "history/")).length);
});

test("text that is erased while its segment is being written does not come back", async () => {
  const owner = await accountWithCustomers();
  const before = vi.fn().mockImplementationOnce(() => erase(owner, "acme"));
  await archive(owner, 10, { ARCHIVE: bucketWith({ before }) });
  expect(await countIn("segments", owner)).toBe(1);
  expect(await archivedText(owner)).not.toContain("acme");
  await expectWhole(owner);
});

test("an erasure reaches every segment of its customer, and no other text", async () => {
  const owner = await accountWithCustomers();
  for (let round = 0; round < 6; round++) {
    await fillLedger(owner, 200, { customerId: "acme" });
    await archive(owner, 5);
  }
  expect(await keysOf(owner, "rollups/")).toHaveLength(1);
  const { erasureId, status } = await erase(
    owner.with({ env: envWith({ WORK_QUEUE: { send() {} } }) }),
    "acme",
  );
  expect(status).toBe("running");
  await runToEnd(continueErasure, { topic: ERASURE_DUE, accountId: owner.accountId, subjectId: erasureId });

  expect(await countIn("erasures", owner)).toBe(0);
  const stored = await Promise.all(
    ["history", "rollups"].map((table) =>
      env.DB.prepare(`SELECT * FROM ${table} WHERE account_id = ?`).bind(owner.accountId).all(),
    ),
  );
  expect(JSON.stringify(stored) + (await archivedText(owner))).not.toContain("acme");
  expect((await owner.read("/api/logs?customerId=globex")).entries).toHaveLength(1);
  expect(await erase(owner, "acme")).toMatchObject({ erasureId: null });
  await expectWhole(owner);
});

test("retention clears the archive up to its day", async () => {
  const owner = await accountWithCustomers("developer");
  advanceClock(20 * DAY);
  await owner.authorize(shell("echo still-young"));
  await fillLedger(owner, 10);
  await archive(owner, 5);
  advanceClock(15 * DAY);
  const progress = "INSERT OR REPLACE INTO retention_progress VALUES (?, 0, 0, 0)";
  await env.DB.prepare(progress).bind(owner.accountId).run();
  await runToEnd(expireText, { topic: RETENTION_DUE, accountId: owner.accountId });
  expect(await archivedText(owner)).toContain("still-young");
  expect(await archivedText(owner)).not.toMatch(/acme|globex/);
  await expectWhole(owner);
});

test("a deleted account leaves nothing in the bucket", async () => {
  const [owner, other] = [await accountWithCustomers(), await accountWithCustomers()];
  await fillLedger(owner, 300);
  for (const account of [owner, other]) await archive(account, 5);
  expect(await keysOf(owner, "tile/")).toHaveLength(1);
  await env.DB.prepare("UPDATE accounts SET deleted_at = 1 WHERE id = ?").bind(owner.accountId).run();
  await purgeAccount(services(), owner.accountId);
  expect(await keysOf(owner)).toEqual([]);
  expect(await countIn("segments", owner)).toBe(0);
  await expectWhole(other);
});

test("the cron job finds an account that has too many entries, and then no longer", async () => {
  const owner = await accountWithCustomers();
  await followAll(owner);
  const isQueued = async () => {
    const sent = [];
    const WORK_QUEUE = { sendBatch: async (messages) => sent.push(...messages.map(({ body }) => body)) };
    // It picks at random among the accounts that all tests have left.
    for (let run = 0; run < 30; run++) {
      await runCronJob("queueArchiving", envWith({ WORK_QUEUE, SERVICE_RECENT_ENTRIES: "15" }));
    }
    return sent.some(({ topic, accountId }) => topic === ARCHIVE_DUE && accountId === owner.accountId);
  };
  expect(await isQueued()).toBe(true);
  await archive(owner, 15);
  expect(await isQueued()).toBe(false);
});

test("a deployment with a jurisdiction moves nothing into another bucket", async () => {
  const owner = await accountWithCustomers();
  await expect(archive(owner, 5, { SERVICE_JURISDICTION: "eu" })).rejects.toThrow("ARCHIVE_EU");
  expect(await keysOf(owner)).toEqual([]);
});

test("rows that D1 has lost are not sealed as a gap", async () => {
  const owner = await accountWithCustomers();
  await followAll(owner);
  await env.DB.prepare("DELETE FROM history WHERE account_id = ? AND seq IN (3, 9)")
    .bind(owner.accountId)
    .run();
  await archive(owner, 10);
  await expectWhole(owner);
});

test("an erasure waits when R2 refuses a second write to a segment within a second", async () => {
  const owner = await accountWithCustomers();
  await archive(owner, 10);
  const refusal = new Error("put: Reduce your concurrent request rate for the same object. (10058)");
  const ARCHIVE = bucketWith({ before: vi.fn().mockRejectedValueOnce(refusal) });
  expect(await erase(owner.with({ env: envWith({ ARCHIVE }) }), "acme")).toMatchObject({ status: "done" });
  expect(await archivedText(owner)).not.toContain("acme");
});

test("retention rewrites each segment once", async () => {
  const owner = await newAccount({ plan: "developer" });
  await fillLedger(owner, 2100);
  await archive(owner, 40);
  advanceClock(35 * DAY);
  const progress = "INSERT OR REPLACE INTO retention_progress VALUES (?, 0, 0, 0)";
  await env.DB.prepare(progress).bind(owner.accountId).run();
  const before = vi.fn();
  const message = { topic: RETENTION_DUE, accountId: owner.accountId };
  await runToEnd(expireText, message, {
    ARCHIVE: { ...bucketWith({ before }), delete: (keys) => env.ARCHIVE.delete(keys) },
  });
  expect(before).toHaveBeenCalledTimes(await countIn("segments", owner));
  expect(await archivedText(owner)).not.toContain('"content"');
});

test("an entry is found by its id in the one segment that holds it", async () => {
  const owner = await newAccount({ plan: "enterprise" });
  for (let round = 0; round < 3; round++) {
    for (let decision = 0; decision < 3; decision++) await owner.authorize(shell("ls"));
    // These have random ids, as the decisions of 0.1.0 do.
    await fillLedger(owner, 5);
    await archive(owner, 1);
  }
  const entries = await allPages(owner, "/api/logs?limit=100", "entries");
  const get = vi.fn((key) => env.ARCHIVE.get(key));
  const watched = envWith({ ARCHIVE: { get } });
  for (const { id, seq } of entries) {
    get.mockClear();
    expect(await findEntry(watched, owner.accountId, id)).toMatchObject({ seq });
    expect(get.mock.calls.length).toBeLessThanOrEqual(1);
  }
  get.mockClear();
  expect(await findEntry(watched, owner.accountId, crypto.randomUUID())).toBeUndefined();
  expect(get).not.toHaveBeenCalled();
});
