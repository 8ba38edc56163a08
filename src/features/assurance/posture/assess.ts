import { and, desc, eq, isNull, sql } from "drizzle-orm";
import { catchUp } from "../../../background/follow.ts";
import { AGAIN, untilCommitted } from "../../../db/attempts.ts";
import { brokeConstraint, type Database } from "../../../db/database.ts";
import { emit } from "../../../db/emit.ts";
import { isWithin, type Period } from "../../../db/history.ts";
import { accounts } from "../../../db/schema/accounts.ts";
import { chosenFrameworks, dailyScores, type PostureRow, postures } from "../../../db/schema/posture.ts";
import type { Services } from "../../../db/services.ts";
import { DAY, dayOf, MINUTE, startOfDay } from "../../../platform/clock.ts";
import { notFound } from "../../../platform/errors.ts";
import { canonicalJson } from "../../../proof/canonical.ts";
import { type Facts, factsOf } from "./facts.ts";
import { type FrameworkResult, frameworksOf } from "./frameworks.ts";
import { newsSince } from "./news.ts";
import { type Score, scoreOf } from "./score.ts";

const MAX_DAYS_SHOWN = 366;

/** How long a queued assessment is waited for before it is queued again. */
export const RETRY_AFTER = 10 * MINUTE;

export interface Assessment {
  readonly facts: Facts;
  readonly score: Score;
  readonly frameworks: FrameworkResult[];
}

/** For a reader: takes in all that has been answered so far. */
export async function currentAssessment(services: Services, accountId: string): Promise<Assessment> {
  await catchUp(services, accountId);
  const assessment = await assess(services, accountId);
  if (!assessment) throw notFound("account");
  return assessment;
}

/** Checks every control, stores what has changed and raises its events. Undefined for a deleted account. */
export function assess(services: Services, accountId: string): Promise<Assessment | undefined> {
  const { db } = services;
  return untilCommitted(async () => {
    // The last assessment is read before the evidence, so older evidence never replaces newer.
    const [[account], [stored], [lastDay], chosen] = await db.batch([
      db
        .select()
        .from(accounts)
        .where(and(eq(accounts.id, accountId), isNull(accounts.deletedAt))),
      db.select().from(postures).where(eq(postures.accountId, accountId)),
      db
        .select()
        .from(dailyScores)
        .where(eq(dailyScores.accountId, accountId))
        .orderBy(desc(dailyScores.day))
        .limit(1),
      db.select().from(chosenFrameworks).where(eq(chosenFrameworks.accountId, accountId)),
    ]);
    if (!account) return undefined;

    const last = stored ?? { accountId, revision: 0, dueAt: 0, peak: {}, unmetSince: {} };
    const facts = await factsOf(services, account);
    const chosenIds = chosen.map(({ frameworkId }) => frameworkId);
    const score = scoreOf(facts);
    const assessment = { facts, score, frameworks: frameworksOf(facts, score, chosenIds, last.unmetSince) };
    return (await store(services, last, lastDay, assessment)) ? assessment : AGAIN;
  });
}

/** Oldest first. */
export async function scoreHistory(
  db: Database,
  accountId: string,
  { from, to }: Period,
): Promise<{ date: string; score: number }[]> {
  const rows = await db
    .select()
    .from(dailyScores)
    .where(
      and(
        eq(dailyScores.accountId, accountId),
        isWithin(dailyScores.day, { from: from && startOfDay(from), to }),
      ),
    )
    .orderBy(desc(dailyScores.day))
    .limit(MAX_DAYS_SHOWN);
  return rows.reverse().map(({ day, score }) => ({ date: dayOf(day), score }));
}

/** False if another assessment was stored, or new evidence announced, since `last` was read. */
async function store(
  services: Services,
  last: PostureRow,
  lastDay: typeof dailyScores.$inferSelect | undefined,
  { facts: { now }, score, frameworks }: Assessment,
): Promise<boolean> {
  const { db } = services;
  const { accountId } = last;
  const { events, peak, unmetSince } = newsSince(last, score, frameworks);
  const today = { accountId, day: startOfDay(now), score: score.score };
  const isBookedForTomorrow = last.dueAt > now + RETRY_AFTER && lastDay?.day === today.day;
  const next = { dueAt: isBookedForTomorrow ? last.dueAt : now + DAY, peak, unmetSince };
  const isUnchanged = canonicalJson([last, lastDay ?? null]) === canonicalJson([{ ...last, ...next }, today]);
  if (isUnchanged) return true;

  // A batch cannot branch, but it can fail: a revision that has moved on is set to null.
  const revision = sql`CASE WHEN ${postures.revision} = ${last.revision} THEN ${last.revision + 1} END`;
  try {
    await emit(services, events, [
      db
        .insert(postures)
        .values({ accountId, revision: 1, ...next })
        .onConflictDoUpdate({ target: postures.accountId, set: { revision, ...next } }),
      db
        .insert(dailyScores)
        .values(today)
        .onConflictDoUpdate({ target: [dailyScores.accountId, dailyScores.day], set: today }),
    ]);
    return true;
  } catch (fault) {
    if (!brokeConstraint(fault, "NOT NULL", "postures.revision")) throw fault;
    return false;
  }
}
