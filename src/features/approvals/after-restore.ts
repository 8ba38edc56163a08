import { and, eq } from "drizzle-orm";
import { subjectsOf, type Withdrawal } from "../../db/account/withdrawals.ts";
import { type Database, isAmong, type Statement } from "../../db/database.ts";
import { rememberedAnswers } from "../../db/schema/controls.ts";

export function forgetAnswersAgain(
  db: Database,
  accountId: string,
  undone: readonly Withdrawal[],
): Statement[] {
  const isForgotten = isAmong(rememberedAnswers.id, subjectsOf(undone, "answer.forgotten"));
  return [db.delete(rememberedAnswers).where(and(eq(rememberedAnswers.accountId, accountId), isForgotten))];
}
