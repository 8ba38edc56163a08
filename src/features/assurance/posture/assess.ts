import { and, desc, eq, isNull, ne } from "drizzle-orm";
import { catchUp } from "../../../background/follow.ts";
import { precondition, retryOnConflict } from "../../../db/compare-and-set.ts";
import type { Database } from "../../../db/database.ts";
import { emit } from "../../../db/emit.ts";
import { isWithin, type Period } from "../../../db/history.ts";
import { accounts } from "../../../db/schema/accounts.ts";
import { chosenFrameworks, dailyScores, type PostureRow, postures } from "../../../db/schema/assurance.ts";
import type { Services } from "../../../db/services.ts";
import { DAY, dayOf, MINUTE, startOfDay } from "../../../platform/clock.ts";
import { notFound } from "../../../platform/errors.ts";
import { canonicalJson } from "../../../proof/canonical.ts";
import { type Facts, factsOf } from "../controls/facts.ts";
import { changesSince } from "./events.ts";
import { type FrameworkResult, frameworksOf } from "./regulatory.ts";
import { type Score, scoreOf } from "./score.ts";

const MAX_DAYS_SHOWN = 366;

/** How long a queued assessment is waited for before it is queued again. */
export const RETRY_AFTER = 10 * MINUTE;

export interface Assessment {
  readonly facts: Facts;
  readonly score: Score;
  readonly frameworks: FrameworkResult[];
}

/** Includes every decision that has been answered so far. */
export async function currentAssessment(services: Services, accountId: string): Promise<Assessment> {
  await catchUp(services, accountId);
  const assessment = await assess(services, accountId);
  if (!assessment) throw notFound("account");
  return assessment;
}

/** Checks every control, stores what has changed and raises its events. Undefined for a deleted account. */
export function assess(services: Services, accountId: string): Promise<Assessment | undefined> {
  const { db } = services;
  return retryOnConflict(async () => {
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
    await store(services, last, lastDay, assessment);
    return assessment;
  });
}

/** Oldest first. */
export async function scoreHistory(
  db: Database,
  accountId: string,
  { from, to }: Period,
): Promise<{ date: string; score: number }[]> {
  const isInPeriod = isWithin(dailyScores.day, { from: from && startOfDay(from), to });
  const rows = await db
    .select()
    .from(dailyScores)
    .where(and(eq(dailyScores.accountId, accountId), isInPeriod))
    .orderBy(desc(dailyScores.day))
    .limit(MAX_DAYS_SHOWN);
  return rows.reverse().map(({ day, score }) => ({ date: dayOf(day), score }));
}

/** Conflicts if another assessment was stored, or new evidence announced, since `last` was read. */
async function store(
  services: Services,
  last: PostureRow,
  lastDay: typeof dailyScores.$inferSelect | undefined,
  { facts: { now }, score, frameworks }: Assessment,
): Promise<void> {
  const { db } = services;
  const { accountId } = last;
  const { events, peak, unmetSince } = changesSince(last, score, frameworks);
  const today = { accountId, day: startOfDay(now), score: score.score };
  const isBookedForTomorrow = last.dueAt > now + RETRY_AFTER && lastDay?.day === today.day;
  const next = { dueAt: isBookedForTomorrow ? last.dueAt : now + DAY, peak, unmetSince };
  const isUnchanged = canonicalJson([last, lastDay ?? null]) === canonicalJson([{ ...last, ...next }, today]);
  if (isUnchanged) return;

  const isOvertaken = and(eq(postures.accountId, accountId), ne(postures.revision, last.revision));
  const posture = { accountId, revision: last.revision + 1, ...next };
  await emit(services, events, [
    precondition(db, eq(db.$count(postures, isOvertaken), 0)),
    db.insert(postures).values(posture).onConflictDoUpdate({ target: postures.accountId, set: posture }),
    db
      .insert(dailyScores)
      .values(today)
      .onConflictDoUpdate({ target: [dailyScores.accountId, dailyScores.day], set: today }),
  ]);
}
