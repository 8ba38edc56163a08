import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import * as z from "zod";
import { events } from "../../db/schema/events.ts";
import {
  INCIDENT_STATUSES,
  type Incident,
  incidentTimeline,
  TIMELINE_TYPES,
} from "../../db/schema/incidents.ts";
import type { Services } from "../../db/services.ts";
import { normalizeAgentId } from "../../engine/index.ts";
import { EVENT_KINDS } from "../../events/catalog.ts";
import { PRIORITIES } from "../../events/kinds/response.ts";
import { presentTimestamps } from "../../http/resource.ts";
import { isoTime, isoTimeOrNull } from "../../platform/clock.ts";
import { count, timestamp } from "../../platform/schemas.ts";
import { engagedSwitches } from "../policies/index.ts";
import { MAX_LINKS } from "./open.ts";

const MAX_SHOWN_ENTRIES = 500;

export const incidentSchema = z.object({
  id: z.string(),
  title: z.string(),
  priority: z.enum(PRIORITIES),
  status: z.enum(INCIDENT_STATUSES),
  trigger: z
    .enum(EVENT_KINDS)
    .nullable()
    .describe("The kind of event that opened it. `null` if a person did."),
  subjectId: z.string().nullable().describe("What it is about, such as a contract, an SLA or a campaign."),
  agentIds: z.array(z.string()),
  decisionIds: z.array(z.string()).describe(`The first ${MAX_LINKS} decisions behind it.`),
  occurrences: count.describe("How often it has been seen."),
  createdAt: timestamp,
  updatedAt: timestamp,
  lastSeenAt: timestamp,
  acknowledgedAt: timestamp.nullable(),
  resolvedAt: timestamp.nullable(),
});

const entrySchema = z.object({
  at: timestamp,
  type: z.enum(TIMELINE_TYPES),
  actor: z.string().describe("A key or login, `monitoring`, or a playbook's run and step."),
  eventId: z.string().nullable(),
  summary: z.string().nullable().describe("Of the event, while it is kept."),
  title: z.string().nullable().describe("This and the fields after it are `null` unless the entry set them."),
  priority: z.enum(PRIORITIES).nullable(),
  status: z.enum(INCIDENT_STATUSES).nullable(),
  note: z.string().nullable(),
});

export const detailSchema = incidentSchema.extend({
  stoppedAgentIds: z.array(z.string()).describe("Those of `agentIds` whose own kill switch is engaged."),
  notes: z
    .array(z.object({ at: timestamp, actor: z.string(), text: z.string() }))
    .describe("Those in `timeline`."),
  timeline: z.array(entrySchema).describe(`The latest ${MAX_SHOWN_ENTRIES} entries, oldest first.`),
});

export function isOnTimeline({ accountId, id }: Incident): SQL | undefined {
  return and(eq(incidentTimeline.accountId, accountId), eq(incidentTimeline.incidentId, id));
}

export function presentIncident({ accountId: _, ...incident }: Incident): z.output<typeof incidentSchema> {
  return {
    ...incident,
    ...presentTimestamps(incident),
    lastSeenAt: isoTime(incident.lastSeenAt),
    acknowledgedAt: isoTimeOrNull(incident.acknowledgedAt),
    resolvedAt: isoTimeOrNull(incident.resolvedAt),
  };
}

export async function presentInDetail(
  services: Services,
  incident: Incident,
): Promise<z.output<typeof detailSchema>> {
  const { at, type, actor, eventId, title, priority, status, note } = incidentTimeline;
  const summary = sql<string | null>`${events.data} ->> 'summary'`;
  const latest = await services.db
    .select({ at, type, actor, eventId, summary, title, priority, status, note })
    .from(incidentTimeline)
    .leftJoin(events, eq(events.id, eventId))
    .where(isOnTimeline(incident))
    .orderBy(desc(at), sql`${incidentTimeline}.rowid DESC`)
    .limit(MAX_SHOWN_ENTRIES);

  const timeline = latest.toReversed().map((entry) => ({ ...entry, at: isoTime(entry.at) }));
  const notes = timeline.flatMap((entry) =>
    entry.note === null ? [] : [{ at: entry.at, actor: entry.actor, text: entry.note }],
  );
  return {
    ...presentIncident(incident),
    stoppedAgentIds: await stoppedOf(services, incident),
    notes,
    timeline,
  };
}

async function stoppedOf(services: Services, { accountId, agentIds }: Incident): Promise<string[]> {
  if (agentIds.length === 0) return [];
  const engaged = await engagedSwitches(services, accountId);
  const stopped = new Set(engaged.map(({ agentId }) => agentId && normalizeAgentId(agentId)));
  return agentIds.filter((agentId) => stopped.has(normalizeAgentId(agentId)));
}
