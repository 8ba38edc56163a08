import { and, eq, lt } from "drizzle-orm";
import { isAmong } from "../../../db/database.ts";
import { currentHistoryOf } from "../../../db/history.ts";
import { rememberedAnswers } from "../../../db/schema/controls.ts";
import { history } from "../../../db/schema/history.ts";
import type { Services } from "../../../db/services.ts";
import { maskSecrets } from "../../../engine/index.ts";
import { customerKeyOf } from "../../../platform/customer-key.ts";

export interface CustomerData {
  readonly hasEntries: boolean;
  /** Of the answers that are remembered for that customer's decisions. */
  readonly answerIds: readonly string[];
}

/** The forms in which D1 may hold an id: masked, or as it came from before such ids were masked. */
export function storedFormsOf(customerId: string): string[] {
  return [...new Set([maskSecrets(customerId), customerId])];
}

/** What an erasure of the entries before `endSeq` would remove. */
export async function findCustomerData(
  { db, env, settings }: Services,
  accountId: string,
  { customerId, endSeq }: { readonly customerId: string; readonly endSeq: number },
): Promise<CustomerData> {
  const storedIds = storedFormsOf(customerId);
  const { id, decisionId, customerKey } = rememberedAnswers;
  const answers = await db
    .select({ id, decisionId, customerKey })
    .from(rememberedAnswers)
    .where(eq(rememberedAnswers.accountId, accountId));

  const entries = await currentHistoryOf(env, accountId);
  const isTheirs = and(isAmong(history.customerId, storedIds), lt(history.seq, endSeq));
  const isRemembered = isAmong(
    history.id,
    answers.map((answer) => answer.decisionId),
  );
  const [first, remembered] = await entries.db.batch([
    entries.db.select({ id: history.id }).from(history).where(entries.where(isTheirs)).limit(1),
    entries.db.select({ id: history.id }).from(history).where(entries.where(isTheirs, isRemembered)),
  ]);

  // An answer has no key if it is older than the column, and no decision to go by once retention has passed.
  const decisionIds = new Set(remembered.map((entry) => entry.id));
  const keys = new Set<string | null>(
    storedIds.map((storedId) => customerKeyOf(settings, accountId, storedId)),
  );
  const theirs = answers.filter(
    (answer) => decisionIds.has(answer.decisionId) || keys.has(answer.customerKey),
  );
  return { hasEntries: first.length > 0, answerIds: theirs.map((answer) => answer.id) };
}
