import { and, type Column, eq, max, type SQL, sql } from "drizzle-orm";
import { precondition, retryOnConflict } from "../../db/compare-and-set.ts";
import type { Database, Statement } from "../../db/database.ts";
import { emit } from "../../db/emit.ts";
import { type Incident, incidents, incidentTimeline, type TimelineEntry } from "../../db/schema/incidents.ts";
import type { Reaction, Services } from "../../db/services.ts";
import { EVENT_CATALOG } from "../../events/catalog.ts";
import type { StoredEvent } from "../../events/event.ts";
import type { EventSeverity } from "../../events/kinds/definition.ts";
import type { Priority } from "../../events/kinds/response.ts";
import { derivedId, newId } from "../../platform/ids.ts";
import { factsOf } from "./event-facts.ts";
import { createdEvent } from "./events.ts";
import { titleOf } from "./titles.ts";

/** An incident keeps this many of its first agents, and of its first decisions. */
export const MAX_LINKS = 100;

const MONITORING = "monitoring";

const PRIORITY_OF: Readonly<Record<EventSeverity, Priority>> = {
  info: "P3",
  warning: "P3",
  high: "P2",
  critical: "P1",
};

type Opening = Pick<Incident, "accountId" | "title" | "priority"> & Partial<Incident>;

/** What an incident is about. */
export interface Subject {
  readonly accountId: string;
  readonly subjectId: string;
}

/** Occurrences of one problem. */
export interface Report extends Subject {
  readonly agentIds: readonly string[];
  readonly decisionIds: readonly string[];
  readonly occurrences: number;
  /** Without an event they can join an incident, but not open one. */
  readonly events: readonly StoredEvent[];
}

/** Who files a report, and the priority of an incident that it opens. */
export interface Opener {
  readonly actor?: string;
  readonly priority?: Priority | undefined;
  readonly playbookIds?: readonly string[];
}

export function newIncident(opening: Opening): Incident {
  const now = Date.now();
  return {
    id: newId("inc"),
    status: "open",
    trigger: null,
    subjectId: null,
    agentIds: [],
    decisionIds: [],
    occurrences: 1,
    createdAt: now,
    updatedAt: now,
    lastSeenAt: now,
    acknowledgedAt: null,
    resolvedAt: null,
    ...opening,
  };
}

/** Puts an event on an incident, once however often it is called, and returns the incident's id. */
export function fileEvent(services: Services, event: StoredEvent, opener: Opener = {}): Promise<string> {
  const { db } = services;
  const isItsEntry = eq(incidentTimeline.id, entryIdOf(event));
  const report = { ...factsOf(event), accountId: event.accountId, occurrences: 1, events: [event] };
  return retryOnConflict(async () => {
    const filed = await db.select().from(incidentTimeline).where(isItsEntry).get();
    if (filed) return filed.incidentId;

    const { incidentId, events, statements } = await planReport(db, report, opener);
    await emit(services, events, [
      precondition(db, eq(db.$count(incidentTimeline, isItsEntry), 0)),
      ...statements,
    ]);
    return incidentId;
  });
}

/** The writes by which a report joins the unresolved incident about its subject, or opens one. */
export async function planReport(
  db: Database,
  report: Report,
  opener: Opener = {},
): Promise<Reaction & { incidentId: string }> {
  const { accountId, subjectId, occurrences, events } = report;
  const { actor = MONITORING, playbookIds = [] } = opener;
  const agentIds = report.agentIds.slice(0, MAX_LINKS);
  const decisionIds = report.decisionIds.slice(0, MAX_LINKS);
  const unresolved = await unresolvedAbout(db, report);
  const incidentId = unresolved?.id ?? newId("inc");
  const now = Date.now();
  const addEntry = (event: StoredEvent, entry: Partial<TimelineEntry> = {}): Statement =>
    db.insert(incidentTimeline).values({
      id: entryIdOf(event),
      accountId,
      incidentId,
      at: now,
      type: "repeated",
      actor,
      eventId: event.id,
      ...entry,
    });

  if (unresolved) {
    const joining = {
      occurrences: sql`${incidents.occurrences} + ${occurrences}`,
      agentIds: extended(incidents.agentIds, agentIds),
      decisionIds: extended(incidents.decisionIds, decisionIds),
      lastSeenAt: now,
    };
    const update = db.update(incidents).set(joining).where(eq(incidents.id, incidentId));
    return { incidentId, statements: [update, ...events.map((event) => addEntry(event))], events: [] };
  }

  const [first, ...rest] = events;
  if (!first) return { incidentId, statements: [], events: [] };
  const priority = opener.priority ?? PRIORITY_OF[EVENT_CATALOG[first.kind].severity];
  const about = { id: incidentId, accountId, subjectId, agentIds, decisionIds, occurrences };
  const incident = newIncident({ ...about, title: titleOf(first), priority, trigger: first.kind });
  const statements = [
    precondition(db, eq(db.$count(incidents, isUnresolved(report)), 0)),
    db.insert(incidents).values(incident),
    addEntry(first, { type: "opened", priority }),
    ...rest.map((event) => addEntry(event)),
  ];
  return { incidentId, statements, events: [createdEvent(incident, playbookIds)] };
}

export function unresolvedAbout(db: Database, subject: Subject): Promise<Incident | undefined> {
  return db.select().from(incidents).where(isUnresolved(subject)).get();
}

export async function lastResolvedAt(
  db: Database,
  { accountId, subjectId }: Subject,
): Promise<number | null> {
  const last = await db
    .select({ at: max(incidents.resolvedAt) })
    .from(incidents)
    .where(and(eq(incidents.accountId, accountId), eq(incidents.subjectId, subjectId)))
    .get();
  return last?.at ?? null;
}

function entryIdOf({ id }: StoredEvent): string {
  return derivedId("tml", id);
}

/** Worded so that SQLite picks the partial index. */
function isUnresolved({ accountId, subjectId }: Subject): SQL | undefined {
  return and(
    eq(incidents.accountId, accountId),
    eq(incidents.subjectId, subjectId),
    sql`status <> 'resolved'`,
  );
}

/** In SQL, so that two reports at once both count. */
function extended(list: Column, more: readonly string[]): SQL {
  const all = sql`SELECT value FROM json_each(${list}) UNION ALL SELECT value FROM json_each(${JSON.stringify(more)})`;
  return sql`(SELECT json_group_array(value) FROM (SELECT DISTINCT value FROM (${all}) LIMIT ${MAX_LINKS}))`;
}
