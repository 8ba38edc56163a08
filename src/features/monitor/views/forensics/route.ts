import { and, desc, eq, type SQL } from "drizzle-orm";
import * as z from "zod";
import { type AccountHistory, currentHistoryOf, isWithin, type Period } from "../../../../db/history.ts";
import { history } from "../../../../db/schema/history.ts";
import { incidents, incidentTimeline } from "../../../../db/schema/incidents.ts";
import type { Services } from "../../../../db/services.ts";
import { numericCursor, pageFields, pageQuery, periodWith } from "../../../../http/paging.ts";
import { okWith, route } from "../../../../http/route.ts";
import { invalid, notFound } from "../../../../platform/errors.ts";
import { READERS } from "../../../../platform/roles.ts";
import { label } from "../../../../platform/schemas.ts";
import { runOf } from "../../rollup/period.ts";
import { type Moment, momentOfEntry, momentOfIncident, momentSchema } from "./moments.ts";
import { type Trace, Tracer } from "./trace.ts";

const SUBJECTS = ["decisionId", "sessionId", "agentId", "incidentId"] as const;
const MAX_INCIDENT_MOMENTS = 200;

const subject = label.min(1).optional();

const forensicsQuery = periodWith({
  decisionId: subject,
  sessionId: subject,
  agentId: subject,
  incidentId: subject,
  limit: pageQuery.limit,
  cursor: numericCursor,
});

type Query = z.output<typeof forensicsQuery>;

export const getForensics = route({
  name: "getForensics",
  method: "GET",
  path: "/api/v2/forensics",
  summary: "Read the timeline around a decision, a session, an agent or an incident",
  description:
    "Give one id, or none for the whole account. The timeline of a session, an agent or the account " +
    "starts with its latest `limit` entries, and `nextCursor` leads further back.",
  access: READERS,
  query: forensicsQuery,
  errors: ["NOT_FOUND"],
  response: okWith({ timeline: z.array(momentSchema).describe("Oldest first."), ...pageFields }),
  async handle({ services, accountId, query }) {
    const [first, second] = SUBJECTS.filter((name) => query[name] !== undefined);
    if (second) throw invalid(second, `cannot be given together with ${first}`);

    const source = await currentHistoryOf(services.env, accountId);
    const tracer = new Tracer(source, await runOf(source, query));
    if (query.incidentId === undefined) {
      const trace = await traceOf(source, tracer, query);
      return { ok: true, timeline: momentsOf(trace), nextCursor: trace.nextCursor };
    }
    const { decisionIds, moments } = await readIncident(services, accountId, query.incidentId, query);
    const trace = await tracer.decisions(decisionIds);
    const timeline = [...momentsOf(trace), ...moments].sort((one, other) => one.at.localeCompare(other.at));
    return { ok: true, timeline, nextCursor: null };
  },
});

async function traceOf(source: AccountHistory, tracer: Tracer, query: Query): Promise<Trace> {
  const { decisionId, sessionId, agentId, limit, cursor } = query;
  if (decisionId !== undefined) {
    await requireEntry(source, "decision", eq(history.id, decisionId), eq(history.kind, "decision"));
    return tracer.decisions([decisionId]);
  }
  if (sessionId !== undefined) {
    await requireEntry(source, "session", eq(history.sessionId, sessionId));
    return tracer.thread(eq(history.sessionId, sessionId), limit, cursor);
  }
  return tracer.thread(agentId === undefined ? undefined : eq(history.agentId, agentId), limit, cursor);
}

async function requireEntry(
  { db, where }: AccountHistory,
  thing: string,
  ...conditions: SQL[]
): Promise<void> {
  const found = await db
    .select({ seq: history.seq })
    .from(history)
    .where(where(...conditions))
    .limit(1)
    .get();
  if (!found) throw notFound(thing);
}

async function readIncident(
  { db }: Services,
  accountId: string,
  id: string,
  { from, to }: Period,
): Promise<{ decisionIds: string[]; moments: Moment[] }> {
  const isItsOwn = and(
    eq(incidentTimeline.accountId, accountId),
    eq(incidentTimeline.incidentId, id),
    isWithin(incidentTimeline.at, { from, to }),
  );
  const [[incident], rows] = await db.batch([
    db
      .select()
      .from(incidents)
      .where(and(eq(incidents.accountId, accountId), eq(incidents.id, id))),
    db
      .select()
      .from(incidentTimeline)
      .where(isItsOwn)
      .orderBy(desc(incidentTimeline.at))
      .limit(MAX_INCIDENT_MOMENTS),
  ]);
  if (!incident) throw notFound("incident");
  return { decisionIds: incident.decisionIds, moments: rows.toReversed().map(momentOfIncident) };
}

function momentsOf({ focus, around }: Trace): Moment[] {
  const focused = new Set(focus.map(({ seq }) => seq));
  const rows = new Map([...focus, ...around].map((row) => [row.seq, row]));
  return [...rows.values()]
    .sort((first, second) => first.seq - second.seq)
    .map((row) => momentOfEntry(row, focused.has(row.seq)));
}
