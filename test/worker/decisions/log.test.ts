import { evictDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { integer, sqliteTable } from "drizzle-orm/sqlite-core";
import { expect, test } from "vitest";
import { followHistory } from "../../../src/background/follow.ts";
import { cursors } from "../../../src/db/schema/cursors.ts";
import { history } from "../../../src/db/schema/history.ts";
import { expectError } from "../../support/client.ts";
import {
  advanceClock,
  DESTRUCTIVE,
  HARMLESS,
  inParallel,
  newAccount,
  services,
  shell,
  until,
} from "../../support/service.ts";

const idsIn = async (owner, query) => (await owner.read(`/api/logs?${query}`)).entries.map(({ id }) => id);

test("pages hold every answered decision once, newest first, after an eviction too", async () => {
  const owner = await newAccount();
  const answers = await inParallel(25, () => owner.authorize(HARMLESS));
  await evictDurableObject(env.ACCOUNT.getByName(owner.accountId));

  const entries = [];
  let query = "";
  do {
    const page = await owner.read(`/api/logs?limit=10${query}`);
    entries.push(...page.entries);
    query = page.nextCursor && `&cursor=${page.nextCursor}`;
  } while (query);
  expect(entries.map(({ seq }) => seq)).toEqual([...Array(26).keys()].toReversed());
  expect(entries.map(({ id }) => id)).toEqual(
    expect.arrayContaining(answers.map(({ meta }) => meta.decisionId)),
  );
});

test("filters take users' text as text", async () => {
  const owner = await newAccount();
  const agentId = `50%_' OR "1"="1`;
  const early = (await owner.authorize(shell('echo "100% sure"'), { agentId })).meta.decisionId;
  advanceClock(60_000);
  const from = new Date().toISOString();
  const late = (await owner.authorize(DESTRUCTIVE, { agentId: "other" })).meta.decisionId;

  expect(await idsIn(owner, new URLSearchParams({ agentId }))).toEqual([early]);
  expect(await idsIn(owner, new URLSearchParams({ q: '"100% SURE' }))).toEqual([early]);
  expect(await idsIn(owner, "decision=DENY")).toEqual([late]);
  expect(await idsIn(owner, `from=${from}`)).toEqual([late]);
  expectError(await owner.get("/api/logs?from=yesterday"), 400, "VALIDATION_ERROR");
});

test("decisions reach D1 without anyone reading them", async () => {
  const { meta } = await (await newAccount()).authorize(HARMLESS);
  const find = env.DB.prepare("SELECT decision FROM history WHERE id = ?").bind(meta.decisionId);
  expect(await until("the drain", () => find.first("decision"))).toBe("allow");
});

test("a feature's reaction to an entry is stored once, however many runs race", async () => {
  // No account object stands behind this id, so the queue has no run of its own in the race.
  const accountId = crypto.randomUUID();
  const { db } = services();
  const reactions = sqliteTable("reactions", { seq: integer() });
  await env.DB.exec("CREATE TABLE reactions (seq INTEGER)");
  const onHistory = async (_services, _accountId, entries) => ({
    statements: entries.map(({ record }) => db.insert(reactions).values({ seq: record.seq })),
    events: [],
  });

  const entry = { accountId, seq: 0, id: "entry", kind: "change", at: 0, record: '{"seq":0}' };
  await db.batch([db.insert(history).values(entry), db.insert(cursors).values({ accountId, size: 1 })]);
  await inParallel(5, () => followHistory({ ...services(), subscribers: [{ onHistory }] }, accountId));
  expect(await db.select().from(reactions)).toEqual([{ seq: 0 }]);
});

test("a search for text reads a bounded share of the history for each page", async () => {
  const owner = await newAccount();
  await owner.authorize({ type: "note", text: "needle" });
  await owner.read("/api/logs");
  await env.DB.prepare(
    `WITH RECURSIVE filler(seq) AS (SELECT 100 UNION ALL SELECT seq + 1 FROM filler WHERE seq < 20100)
     INSERT INTO history (account_id, seq, id, kind, at, record) SELECT ?, seq, seq, 'decision', 0, '{}' FROM filler`,
  )
    .bind(owner.accountId)
    .run();

  const first = await owner.read("/api/logs?q=needle");
  const second = await owner.read(`/api/logs?q=needle&cursor=${first.nextCursor}`);
  expect([first.entries.length, second.entries.length, second.nextCursor]).toEqual([0, 1, null]);
  await env.DB.prepare("DELETE FROM history WHERE account_id = ? AND seq >= 100").bind(owner.accountId).run();
});

test("a goal that masking makes longer than a row is kept as an excerpt", async () => {
  const owner = await newAccount();
  await owner.ok("POST", "/api/authorize/session/start", { goal: "password=abcdefgh1 ".repeat(54_000) });
  const [{ details }] = (await owner.read("/api/logs?kind=session")).entries;
  expect(Object.keys(details)).toEqual(["excerpt"]);
  expect(details.excerpt).not.toContain("abcdefgh1");
});

test.each([
  ["/api/logs?limit=0", "limit must be at least 1."],
  ["/api/logs?limit=1.5", "limit must be a whole number."],
  ["/api/logs?limit=many", "limit must be a number."],
  ["/api/proof?from=-1", "from must be at least 0."],
  ["/api/compliance/export?limit=100001", "limit must be at most 100000."],
])("%s is told that %s", async (path, message) => {
  const owner = await newAccount();
  expect((await owner.get(path)).body.message).toBe(message);
});

test("a period that ends before it starts is refused", async () => {
  const answer = await (await newAccount()).get("/api/logs?from=2026-02-01&to=2026-01-01");
  expect([answer.status, answer.body.issues[0].path]).toEqual([400, "to"]);
});
