import type { Incident } from "../../db/schema/incidents.ts";
import type { EventData } from "../../events/catalog.ts";
import { newEvent, type StoredEvent } from "../../events/event.ts";
import { PRIORITIES, type Priority } from "../../events/kinds/response.ts";

export const LOWEST_ESCALATED: Priority = "P1";

export function isAbove(first: Priority, second: Priority): boolean {
  return PRIORITIES.indexOf(first) > PRIORITIES.indexOf(second);
}

export function createdEvent(incident: Incident, playbookIds: readonly string[]): StoredEvent {
  return newEvent(incident.accountId, "incident.created", incident.id, {
    ...dataOf(incident, playbookIds),
    summary: `A ${incident.priority} incident was opened: ${incident.title}`,
  });
}

/** None unless the priority rose, and to P1 or P0. `cause` is the timeline entry that raised it. */
export function escalationEvents(
  before: Incident,
  after: Incident,
  cause: string,
  playbookIds: readonly string[],
): StoredEvent[] {
  if (!isAbove(after.priority, before.priority) || isAbove(LOWEST_ESCALATED, after.priority)) return [];
  return [
    newEvent(after.accountId, "incident.escalated", cause, {
      ...dataOf(after, playbookIds),
      summary: `An incident was raised from ${before.priority} to ${after.priority}: ${after.title}`,
      previousPriority: before.priority,
    }),
  ];
}

function dataOf(
  { id, title, priority, agentIds, decisionIds }: Incident,
  playbookIds: readonly string[],
): Omit<EventData<"incident.created">, "summary"> {
  return { incidentId: id, title, priority, agentIds, decisionIds, playbookIds: [...playbookIds] };
}
