import { eq } from "drizzle-orm";
import type { Withdrawal } from "../../db/account/withdrawals.ts";
import type { Database, Statement } from "../../db/database.ts";
import { collectors } from "../../db/schema/telemetry.ts";

export function disconnectAgain(db: Database, accountId: string, undone: readonly Withdrawal[]): Statement[] {
  if (!undone.some(({ name }) => name === "otlp.disconnected")) return [];
  return [db.delete(collectors).where(eq(collectors.accountId, accountId))];
}
