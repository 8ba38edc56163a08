import * as z from "zod";
import { type ActivityEntry, type DecisionEntry, isDecision, parseEntry } from "../../../db/entries.ts";
import { findRow, runOf } from "../../../db/history/lookups.ts";
import { has, hasId, isOfKind, type Match } from "../../../db/history/matches.ts";
import { type AccountHistory, currentHistoryOf } from "../../../db/history.ts";
import type { HistoryRow } from "../../../db/schema/history.ts";
import type { Action } from "../../../engine/index.ts";
import { numericCursor, pageFields, pageQuery, periodWith } from "../../../http/paging.ts";
import { type Frozen, okWith, route } from "../../../http/route.ts";
import { isoTime } from "../../../platform/clock.ts";
import { invalid, notFound } from "../../../platform/errors.ts";
import { READERS } from "../../../platform/roles.ts";
import { label, timestamp } from "../../../platform/schemas.ts";
import { capitalized } from "../../../platform/wording.ts";
import { actionsBehind, describeEntry, entrySchema } from "../../evidence/index.ts";
import { incidentHistory } from "../../incidents/index.ts";
import { type Trace, Tracer } from "./trace.ts";

const itemSchema = z.object({
  at: timestamp,
  type: z
    .enum(["read", "asked", "approval", "feedback", "change", "session", "gateway", "incident"])
    .describe("A decision is `read` where it only reads or screens something, and else `asked`."),
  summary: z.string(),
  focus: z.boolean().describe("Whether it is part of what was asked for, rather than its surroundings."),
  actor: z.string(),
  decisionId: z.string().optional().describe("The decision that it is, or is about."),
  entry: entrySchema.optional().describe("As in `/api/logs`. An incident's own history has none."),
});

type TimelineItem = Frozen<z.output<typeof itemSchema>>;

type IncidentChange = Awaited<ReturnType<typeof incidentHistory>>["timeline"][number];
type Described = Pick<TimelineItem, "type" | "summary" | "decisionId">;

const VERDICTS = { allow: "Allowed", review: "Sent for review", deny: "Denied" } as const;

function itemOfEntry(row: HistoryRow, focus: boolean, actions: ReadonlyMap<string, Action>): TimelineItem {
  const entry = parseEntry(row);
  const { at, actor } = entry.record;
  const described = isDecision(entry) ? describeDecision(entry) : describeActivity(entry);
  return { at, ...described, focus, actor, entry: describeEntry(row, undefined, actions) };
}

function itemOfIncident(row: IncidentChange): TimelineItem {
  const set = (["title", "priority", "status", "note"] as const).flatMap((field) =>
    row[field] === null ? [] : `${field}: ${row[field]}`,
  );
  const summary = `Incident ${row.type}${set.length > 0 ? ` (${set.join("; ")})` : ""}.`;
  return { at: isoTime(row.at), type: "incident", summary, focus: true, actor: row.actor };
}

function describeDecision({ record, content }: DecisionEntry): Described {
  const { id, decision, effectKinds } = record;
  const onlyReads = effectKinds.length > 0 && effectKinds.every((kind) => kind === "read");
  return {
    type: onlyReads || content?.input?.kind === "content" ? "read" : "asked",
    summary: content?.summary ?? `${VERDICTS[decision]}. Its text is not stored.`,
    decisionId: id,
  };
}

function describeActivity({ record }: ActivityEntry): Described {
  const { kind, name, subjectId, decisionId, correctDecision } = record;
  const happened = capitalized(name.replaceAll(/[._]/g, " "));
  const detail = correctDecision ? `it should have been ${correctDecision}` : subjectId;
  return { type: kind, summary: `${happened}: ${detail}.`, decisionId };
}

const SUBJECTS = ["decisionId", "sessionId", "agentId", "incidentId"] as const;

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
  response: okWith({ timeline: z.array(itemSchema).describe("Oldest first."), ...pageFields }),
  async handle({ services, accountId, query }) {
    const [first, second] = SUBJECTS.filter((name) => query[name] !== undefined);
    if (second) throw invalid(second, `cannot be given together with ${first}`);

    const source = await currentHistoryOf(services.env, accountId);
    const tracer = new Tracer(source, await runOf(source, query));
    if (query.incidentId === undefined) {
      const trace = await traceOf(source, tracer, query);
      return { ok: true, timeline: await itemsOf(source, trace), nextCursor: trace.nextCursor };
    }
    const incident = await incidentHistory(services, accountId, query.incidentId, query);
    const trace = await tracer.decisions(incident.decisionIds);
    const items = [...(await itemsOf(source, trace)), ...incident.timeline.map(itemOfIncident)];
    const timeline = items.sort((one, other) => one.at.localeCompare(other.at));
    return { ok: true, timeline, nextCursor: null };
  },
});

async function traceOf(source: AccountHistory, tracer: Tracer, query: Query): Promise<Trace> {
  const { decisionId, sessionId, agentId, limit, cursor } = query;
  if (decisionId !== undefined) {
    await requireEntry(source, "decision", hasId(source, [decisionId]), isOfKind("decision"));
    return tracer.decisions([decisionId]);
  }
  if (sessionId !== undefined) {
    await requireEntry(source, "session", has("sessionId", sessionId));
    return tracer.thread(has("sessionId", sessionId), limit, cursor);
  }
  return tracer.thread(agentId === undefined ? undefined : has("agentId", agentId), limit, cursor);
}

async function requireEntry(source: AccountHistory, thing: string, ...matching: Match[]): Promise<void> {
  if (!(await findRow(source, { matching }))) throw notFound(thing);
}

async function itemsOf(source: AccountHistory, { focus, around }: Trace): Promise<TimelineItem[]> {
  const focused = new Set(focus.map(({ seq }) => seq));
  const rows = new Map([...focus, ...around].map((row) => [row.seq, row]));
  const actions = await actionsBehind(source, [...rows.values()]);
  return [...rows.values()]
    .sort((first, second) => first.seq - second.seq)
    .map((row) => itemOfEntry(row, focused.has(row.seq), actions));
}
