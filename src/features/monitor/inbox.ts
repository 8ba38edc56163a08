import { and, eq, ne } from "drizzle-orm";
import * as z from "zod";
import { catchUp } from "../../background/follow.ts";
import { DETECTION_STATUSES, detections } from "../../db/schema/monitor.ts";
import type { Subscriber } from "../../db/services.ts";
import { PRIORITIES } from "../../events/kinds/response.ts";
import type { CallerContext } from "../../http/context.ts";
import { type Page, pageFields, pageQuery } from "../../http/paging.ts";
import { Resource } from "../../http/resource.ts";
import { okWith, route } from "../../http/route.ts";
import { isoTime } from "../../platform/clock.ts";
import { READERS } from "../../platform/roles.ts";
import { choice, timestamp } from "../../platform/schemas.ts";
import { lacksIncident, listIncidents } from "../incidents/index.ts";
import { type Detection, distinct, ID_PREFIXES } from "./detectors/detection.ts";

const TYPES = ["incident", "anomaly", "campaign", "pattern"] as const;
const PREFIXES = { incident: "inc", ...ID_PREFIXES };

const inboxQuery = z.object({
  ...pageQuery,
  type: choice(TYPES).optional(),
  status: choice(DETECTION_STATUSES).optional(),
});

const itemSchema = z.object({
  id: z.string(),
  type: z.enum(TYPES),
  title: z.string().describe("An incident's title, or a detection's summary."),
  status: z.enum(DETECTION_STATUSES),
  priority: z.enum(PRIORITIES).nullable().describe("Only an incident has one."),
  agentIds: z.array(z.string()),
  lastSeenAt: timestamp,
});

type Item = z.output<typeof itemSchema>;

const stored = new Resource(detections, { name: "detection" });

export const listInbox = route({
  name: "listInbox",
  method: "GET",
  path: "/api/v2/inbox",
  summary: "List the incidents and detections together",
  description: "Without `type`, a detection is left out where an incident with the same status is about it.",
  access: READERS,
  query: inboxQuery,
  response: okWith({ items: z.array(itemSchema), ...pageFields }),
  async handle(context) {
    const { type, limit } = context.query;
    await catchUp(context.services, context.accountId);
    const pages = await Promise.all((type ? [type] : TYPES).map((each) => pageOfType(context, each)));
    const merged = pages.flatMap(({ items }) => items);
    const items = merged.toSorted((a, b) => sortKey(b.id).localeCompare(sortKey(a.id))).slice(0, limit);
    const hasMore = merged.length > limit || pages.some(({ nextCursor }) => nextCursor);
    return { ok: true, items, nextCursor: (hasMore && items.at(-1)?.id) || null };
  },
});

/** A detection takes the status of the incident that is about it, unless a person has dismissed it. */
export const followIncident: Subscriber["onIncidentStatus"] = (db, { accountId, subjectId, status }) => {
  const isSubject = and(eq(detections.accountId, accountId), eq(detections.id, subjectId));
  return [
    db
      .update(detections)
      .set({ status })
      .where(and(isSubject, ne(detections.status, "dismissed"))),
  ];
};

/** After its prefix every id begins with its time, so ids of different types can share one order and cursor. */
function sortKey(id: string): string {
  return id.slice(id.indexOf("_"));
}

async function pageOfType(
  context: CallerContext<unknown, z.output<typeof inboxQuery>>,
  type: Item["type"],
): Promise<Page<Item>> {
  const { services, accountId } = context;
  const { limit, status } = context.query;
  const cursor = context.query.cursor && PREFIXES[type] + sortKey(context.query.cursor);

  if (type === "incident") {
    if (status === "dismissed") return { items: [], nextCursor: null };
    const page = await listIncidents(context, { limit, cursor, status });
    const items = page.items.map(({ id, title, status, priority, agentIds, lastSeenAt }) => {
      return { id, type, title, status, priority, agentIds, lastSeenAt: isoTime(lastSeenAt) };
    });
    return { ...page, items };
  }

  const page = await stored.list(
    { ...context, query: { limit, cursor } },
    eq(detections.type, type),
    status && eq(detections.status, status),
    context.query.type ? undefined : lacksIncident(services.db, accountId, detections),
  );
  const items = page.items.map(({ id, status, lastSeenAt, value }) => {
    const { summary: title, evidence } = value as Detection;
    const agentIds = distinct(evidence, "agentId");
    return { id, type, title, status, priority: null, agentIds, lastSeenAt: isoTime(lastSeenAt) };
  });
  return { ...page, items };
}
