import { and, desc, eq, ne, sql } from "drizzle-orm";
import { deliveries, type Receiver, receivers } from "../../db/schema/webhooks.ts";
import type { Services } from "../../db/services.ts";
import { urlOf } from "./receivers.ts";

export interface ReceiverStanding extends Pick<Receiver, "id" | "type"> {
  readonly host: string;
  /** Why the last attempt of its newest delivery failed. Null if it succeeded, or none was made. */
  readonly lastError: string | null;
}

/** Of the receivers that are not paused. */
export async function receiverStandings(
  { db, settings }: Services,
  accountId: string,
): Promise<ReceiverStanding[]> {
  const newestTried = db
    .select({ error: sql`${deliveries.attempts} ->> '$[#-1].error'` })
    .from(deliveries)
    .where(
      and(
        eq(deliveries.accountId, accountId),
        eq(deliveries.receiverId, receivers.id),
        ne(deliveries.status, "pending"),
      ),
    )
    .orderBy(desc(deliveries.id))
    .limit(1);
  const rows = await db
    .select({ receiver: receivers, lastError: sql<string | null>`${newestTried}` })
    .from(receivers)
    .where(and(eq(receivers.accountId, accountId), eq(receivers.active, true)))
    .orderBy(receivers.id);
  return rows.map(({ receiver, lastError }) => ({
    id: receiver.id,
    type: receiver.type,
    host: new URL(urlOf(settings, receiver)).host,
    lastError,
  }));
}
