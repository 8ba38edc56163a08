import { and, eq, isNotNull, ne, notExists, type SQL } from "drizzle-orm";
import type { Database, Statement } from "../../db/database.ts";
import { incidents, incidentTimeline } from "../../db/schema/incidents.ts";
import { shorten } from "../../engine/index.ts";
import { EVENT_CATALOG, EVENT_KINDS } from "../../events/catalog.ts";
import type { StoredEvent } from "../../events/event.ts";
import { DETECTION_EVENTS } from "../../events/kinds/detection.ts";
import { MAX_NAME_LENGTH } from "../../platform/schemas.ts";

/** Of the incident that an event opens. */
export function titleOf(event: StoredEvent): string {
  return shorten(fullTitleOf(event), MAX_NAME_LENGTH);
}

function fullTitleOf(event: StoredEvent): string {
  if (event.kind === "contract.violation") return `Agent ${event.data.agentId} broke its contract`;
  if (event.kind === "sla.violated") return `Objective missed: ${event.data.name}`;
  if (event.kind === "sla.at_risk") return `Objective at risk: ${event.data.name}`;
  return ("title" in event.data && event.data.title) || EVENT_CATALOG[event.kind].meaning;
}

/** A detection's title quotes its decisions, so it goes with their text. One that a person wrote stays. */
export function eraseTitles(db: Database, isErased: SQL | undefined): Statement[] {
  const isRetitling = and(
    eq(incidentTimeline.accountId, incidents.accountId),
    eq(incidentTimeline.incidentId, incidents.id),
    isNotNull(incidentTimeline.title),
  );
  const isAsOpened = notExists(
    db.select({ id: incidentTimeline.id }).from(incidentTimeline).where(isRetitling),
  );
  return EVENT_KINDS.filter((kind) => kind in DETECTION_EVENTS).map((kind) => {
    const title = EVENT_CATALOG[kind].meaning;
    return db
      .update(incidents)
      .set({ title })
      .where(and(isErased, eq(incidents.trigger, kind), ne(incidents.title, title), isAsOpened));
  });
}
