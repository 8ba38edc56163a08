import { and, eq } from "drizzle-orm";
import type { Withdrawal } from "../../db/account/withdrawals.ts";
import { type Database, isAmong, type Statement } from "../../db/database.ts";
import { pins } from "../../db/schema/mcp-proxy.ts";

export function rejectAgain(db: Database, accountId: string, undone: readonly Withdrawal[]): Statement[] {
  return undone
    .filter(({ name }) => name === "pins.rejected")
    .map(({ details, actor, at }) => {
      const ids = details.pins?.map(({ id }) => id) ?? [];
      return db
        .update(pins)
        .set({ status: "rejected", resolvedBy: actor, updatedAt: at })
        .where(and(eq(pins.accountId, accountId), isAmong(pins.id, ids)));
    });
}
