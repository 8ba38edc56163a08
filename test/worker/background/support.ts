import { env } from "cloudflare:workers";
import { eq } from "drizzle-orm";
import { currentHistoryOf } from "../../../src/db/history.ts";
import { insertHistory } from "../../../src/db/insert-history.ts";
import { cursors } from "../../../src/db/schema/cursors.ts";
import { history } from "../../../src/db/schema/history.ts";
import worker from "../../../src/index.ts";
import { WORK_QUEUE_NAME } from "../../../src/platform/work.ts";
import { envWith, newAccount, services } from "../../support/service.ts";

/** The stored row of a real decision about this action. */
export async function rowFor(action) {
  const owner = await newAccount({ plan: "enterprise" });
  await owner.authorize(action);
  const { db, where } = await currentHistoryOf(env, owner.accountId);
  return db
    .select()
    .from(history)
    .where(where(eq(history.kind, "decision")))
    .get();
}

/** An account whose history is these rows, of which the features have seen `followed`. No queue knows of it. */
export async function laggingAccount(rows, followed = 0) {
  const accountId = crypto.randomUUID();
  const copies = rows.map((row, seq) => {
    const own = { accountId, seq, id: `entry-${seq}` };
    return { ...row, ...own, record: JSON.stringify({ ...JSON.parse(row.record), ...own }) };
  });
  await insertHistory(env.DB, copies);
  await services().db.insert(cursors).values({ accountId, size: rows.length, followed });
  return accountId;
}

export async function followedOf(accountId) {
  return (await services().db.select().from(cursors).where(eq(cursors.accountId, accountId)).get()).followed;
}

/** One invocation's bindings. They count what reaches D1, apart from the service's own meter, and keep what is queued. */
export function watchedEnv(overrides) {
  const seen = { queries: 0, bytes: 0, sent: [] };
  const count = async (query) => {
    seen.queries += 1;
    const result = await query;
    seen.bytes += JSON.stringify(result).length;
    return result;
  };
  const watch = (real) => ({
    real,
    bind: (...values) => watch(real.bind(...values)),
    all: () => count(real.all()),
    raw: () => count(real.raw()),
    run: () => count(real.run()),
  });
  const DB = {
    prepare: (query) => watch(env.DB.prepare(query)),
    batch: (statements) => count(env.DB.batch(statements.map(({ real }) => real))),
  };
  const WORK_QUEUE = {
    send: async (body) => seen.sent.push(body),
    sendBatch: async (messages) => seen.sent.push(...messages.map(({ body }) => body)),
  };
  return { seen, bindings: envWith({ DB, WORK_QUEUE, ...overrides }) };
}

/** One invocation of the work queue's consumer. */
export async function consume(bodies, overrides) {
  const { seen, bindings } = watchedEnv(overrides);
  const fates = bodies.map(() => "unsettled");
  const messages = bodies.map((body, index) => ({
    body,
    attempts: 1,
    ack: () => fates.splice(index, 1, "acked"),
    retry: () => fates.splice(index, 1, "retried"),
  }));
  await worker.queue({ queue: WORK_QUEUE_NAME, messages }, bindings, {});
  return { ...seen, fates };
}

/** Consumes these messages and all that they lead to, ten at a time, and gives each invocation. */
export async function consumeAll(bodies) {
  const waiting = [...bodies];
  const invocations = [];
  while (waiting.length > 0) {
    const invocation = await consume(waiting.splice(0, 10));
    waiting.push(...invocation.sent);
    invocations.push(invocation);
  }
  return invocations;
}
