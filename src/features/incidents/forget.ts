import { and, eq, gt, isNotNull, lt, type SQL, sql } from "drizzle-orm";
import { type Database, isAmong, runBatch } from "../../db/database.ts";
import { erasedAmong } from "../../db/history/lookups.ts";
import { historyOf } from "../../db/history.ts";
import { incidents } from "../../db/schema/incidents.ts";
import type { Erasure, Services } from "../../db/services.ts";
import { eraseTitles } from "./titles.ts";

const INCIDENTS_AT_ONCE = 100;

/** Removes the text that incidents copy from decisions: agent ids, and a detection's title. Notes stay. */
export async function forgetCopies(services: Services, accountId: string, erasure: Erasure): Promise<void> {
  const hasCopies = and(eq(incidents.accountId, accountId), isNotNull(incidents.trigger));
  if (erasure.scope === "customer") await forgetOfErased(services, accountId, hasCopies);
  if (erasure.scope === "older")
    await erase(services.db, and(hasCopies, lt(incidents.lastSeenAt, erasure.before)));
}

function erase(db: Database, isErased: SQL | undefined): Promise<void> {
  const namesAgents = and(isErased, sql`${incidents.agentIds} <> '[]'`);
  return runBatch(db, [
    db.update(incidents).set({ agentIds: [] }).where(namesAgents),
    ...eraseTitles(db, isErased),
  ]);
}

/** An incident stores no customer, so this looks for linked decisions whose text has been erased. */
async function forgetOfErased(
  { db, env }: Services,
  accountId: string,
  hasCopies: SQL | undefined,
): Promise<void> {
  const entries = historyOf(env, accountId);
  for (let after: string | undefined = ""; after !== undefined; ) {
    const page = await db
      .select({ id: incidents.id, decisionIds: incidents.decisionIds })
      .from(incidents)
      .where(and(hasCopies, gt(incidents.id, after)))
      .orderBy(incidents.id)
      .limit(INCIDENTS_AT_ONCE);
    const linked = page.flatMap(({ decisionIds }) => decisionIds);
    const erased = await erasedAmong(entries, linked);
    const ids = page
      .filter(({ decisionIds }) => decisionIds.some((id) => erased.has(id)))
      .map(({ id }) => id);
    if (ids.length > 0) await erase(db, and(hasCopies, isAmong(incidents.id, ids)));
    after = page.at(INCIDENTS_AT_ONCE - 1)?.id;
  }
}
