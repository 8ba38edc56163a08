import { and, isNull, lt } from "drizzle-orm";
import { deleteAll } from "../../db/database.ts";
import { events } from "../../db/schema/events.ts";
import { deliveries } from "../../db/schema/webhooks.ts";
import type { Services } from "../../db/services.ts";
import { DAY } from "../../platform/clock.ts";
import { firstIdAt } from "../../platform/ids.ts";
import { DELIVERY_PREFIX } from "./delivery/queue.ts";

export const DAYS_KEPT = 30;

/** Incidents' timelines quote events, so these outlast their deliveries. */
const EVENT_LIFETIME = 365 * DAY;

const DELETES_PER_RUN = 10;

/** Unfinished deliveries are kept, whatever their age. */
export async function pruneDeliveriesAndEvents({ db }: Services): Promise<void> {
  const before = Date.now() - DAYS_KEPT * DAY;
  const isOld = and(lt(deliveries.id, firstIdAt(DELIVERY_PREFIX, before)), isNull(deliveries.dueAt));
  await deleteAll(db, deliveries, isOld, DELETES_PER_RUN);
  await deleteAll(db, events, lt(events.dispatchedAt, Date.now() - EVENT_LIFETIME), DELETES_PER_RUN);
}
