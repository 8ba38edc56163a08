import {
  and,
  type Column,
  count as countRows,
  desc,
  eq,
  inArray,
  isNotNull,
  lt,
  ne,
  or,
  type SQL,
  sql,
} from "drizzle-orm";
import * as z from "zod";
import type { Database } from "../../db/database.ts";
import { isWithin, type Period } from "../../db/history.ts";
import {
  type Incident,
  incidents,
  incidentTimeline,
  playbooks,
  type TimelineEntry,
} from "../../db/schema/incidents.ts";
import type { Services } from "../../db/services.ts";
import type { CallerContext } from "../../http/context.ts";
import type { Page } from "../../http/paging.ts";
import { DAY, isoTime } from "../../platform/clock.ts";
import { count } from "../../platform/schemas.ts";
import { storedIncidents } from "./edit.ts";
import { incidentSchema, isOnTimeline } from "./view.ts";

const GRAVEST_LISTED = 10;
const MAX_HISTORY_ENTRIES = 200;

interface IncidentQuery extends Period, Partial<Pick<Incident, "status" | "priority">> {
  readonly agentId?: string | undefined;
  readonly limit: number;
  readonly cursor?: string | undefined;
}

export const incidentsOpenedSchema = z.object({
  opened: count,
  resolved: count.describe("Of those."),
  gravest: z
    .array(incidentSchema.pick({ id: true, title: true, priority: true, status: true, createdAt: true }))
    .describe(`Up to ${GRAVEST_LISTED}.`),
});

export function listIncidents(context: CallerContext, query: IncidentQuery): Promise<Page<Incident>> {
  const { status, priority, agentId } = query;
  return storedIncidents.list(
    { ...context, query },
    status && eq(incidents.status, status),
    priority && eq(incidents.priority, priority),
    agentId ? sql`${agentId} IN (SELECT value FROM json_each(${incidents.agentIds}))` : undefined,
    isWithin(incidents.createdAt, query),
  );
}

/** For a query on another table: no incident with the row's status is about the row. */
export function lacksIncident(db: Database, accountId: string, row: { id: Column; status: Column }): SQL {
  const subjects = db
    .select({ id: incidents.subjectId, status: incidents.status })
    .from(incidents)
    .where(and(eq(incidents.accountId, accountId), isNotNull(incidents.subjectId)));
  return sql`(${row.id}, ${row.status}) NOT IN ${subjects}`;
}

/** An incident's decisions, and its latest timeline entries in the period, oldest first. Throws NOT_FOUND. */
export async function incidentHistory(
  services: Services,
  accountId: string,
  id: string,
  period: Period,
): Promise<{ decisionIds: string[]; timeline: TimelineEntry[] }> {
  const incident = await storedIncidents.get({ services, accountId }, id);
  const latest = await services.db
    .select()
    .from(incidentTimeline)
    .where(and(isOnTimeline(incident), isWithin(incidentTimeline.at, period)))
    .orderBy(desc(incidentTimeline.at))
    .limit(MAX_HISTORY_ENTRIES);
  return { decisionIds: incident.decisionIds, timeline: latest.toReversed() };
}

export async function incidentsOpened(
  { db }: Services,
  accountId: string,
  period: Period,
): Promise<z.output<typeof incidentsOpenedSchema>> {
  const { id, title, priority, status, createdAt } = incidents;
  const wasOpened = and(eq(incidents.accountId, accountId), isWithin(createdAt, period));
  const [[totals], gravest] = await db.batch([
    db
      .select({ opened: countRows(), resolved: sql<number>`count(*) FILTER (WHERE ${status} = 'resolved')` })
      .from(incidents)
      .where(wasOpened),
    db
      .select({ id, title, priority, status, createdAt })
      .from(incidents)
      .where(wasOpened)
      .orderBy(priority, desc(id))
      .limit(GRAVEST_LISTED),
  ]);
  return {
    opened: totals?.opened ?? 0,
    resolved: totals?.resolved ?? 0,
    gravest: gravest.map((incident) => ({ ...incident, createdAt: isoTime(incident.createdAt) })),
  };
}

/** A pressing incident is unresolved at P0 or P1, or has been open for over a day. */
export async function responseStanding(
  { db }: Services,
  accountId: string,
): Promise<{ enabledPlaybooks: number; pressingIncidents: number }> {
  const isOverdue = and(eq(incidents.status, "open"), lt(incidents.createdAt, Date.now() - DAY));
  const isPressing = and(
    ne(incidents.status, "resolved"),
    or(inArray(incidents.priority, ["P0", "P1"]), isOverdue),
  );
  const [enabledPlaybooks, pressingIncidents] = await Promise.all([
    db.$count(playbooks, and(eq(playbooks.accountId, accountId), eq(playbooks.enabled, true))),
    db.$count(incidents, and(eq(incidents.accountId, accountId), isPressing)),
  ]);
  return { enabledPlaybooks, pressingIncidents };
}
