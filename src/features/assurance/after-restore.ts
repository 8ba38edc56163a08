import { eq } from "drizzle-orm";
import type { Withdrawal } from "../../db/account/withdrawals.ts";
import type { Database, Statement } from "../../db/database.ts";
import { badges } from "../../db/schema/assurance.ts";

export function withdrawBadgeAgain(
  db: Database,
  accountId: string,
  undone: readonly Withdrawal[],
): Statement[] {
  if (!undone.some(({ name }) => name === "badge.withdrawn")) return [];
  return [db.delete(badges).where(eq(badges.accountId, accountId))];
}
