import { eq } from "drizzle-orm";
import { type Collector, collectors } from "../../db/schema/telemetry.ts";
import type { Services } from "../../db/services.ts";

/** Undefined where no collector is connected. */
export function collectorStanding(
  { db }: Services,
  accountId: string,
): Promise<Pick<Collector, "lastError"> | undefined> {
  return db
    .select({ lastError: collectors.lastError })
    .from(collectors)
    .where(eq(collectors.accountId, accountId))
    .get();
}
