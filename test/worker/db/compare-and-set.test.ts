import { env } from "cloudflare:workers";
import { and, eq, exists } from "drizzle-orm";
import { expect, test } from "vitest";
import { committed, precondition, retryOnConflict, WriteConflict } from "../../../src/db/compare-and-set.ts";
import { openDatabase, runBatch } from "../../../src/db/database.ts";
import { cursors } from "../../../src/db/schema/cursors.ts";
import { newId } from "../../../src/platform/ids.ts";

const db = openDatabase(env.DB);

async function newCounter() {
  const accountId = newId("acc");
  const isIt = eq(cursors.accountId, accountId);
  await db.insert(cursors).values({ accountId, size: 0 });
  const isAt = (size) =>
    exists(
      db
        .select()
        .from(cursors)
        .where(and(isIt, eq(cursors.size, size))),
    );
  return {
    read: async () => (await db.select().from(cursors).where(isIt).get()).size,
    set: (size) => db.update(cursors).set({ size }).where(isIt),
    expecting: (size) => precondition(db, isAt(size)),
  };
}

test("a false precondition rolls back its whole batch, and a true one lets it through", async () => {
  const { read, set, expecting } = await newCounter();
  expect(await committed(runBatch(db, [set(5), expecting(0)]))).toBe(false);
  expect(await read()).toBe(0);
  expect(await committed(runBatch(db, [expecting(0), set(5)]))).toBe(true);
  expect(await read()).toBe(5);
});

test("increments that race each count once", async () => {
  const { read, set, expecting } = await newCounter();
  const increment = async () => {
    const before = await read();
    await runBatch(db, [expecting(before), set(before + 1)]);
  };
  await Promise.all(Array.from({ length: 8 }, () => retryOnConflict(increment)));
  expect(await read()).toBe(8);
});

test("other faults are not retried, and endless conflicts end in a 503", async () => {
  const { set } = await newCounter();
  await expect(retryOnConflict(() => runBatch(db, [set(null)]))).rejects.toThrow("NOT NULL");
  await expect(committed(runBatch(db, [set(null)]))).rejects.toThrow("NOT NULL");
  await expect(retryOnConflict(() => Promise.reject(new WriteConflict()))).rejects.toMatchObject({
    status: 503,
  });
});
