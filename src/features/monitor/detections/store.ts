import { and, count, desc, eq, gt, gte, lt, lte, type SQL, sql } from "drizzle-orm";
import * as z from "zod";
import { catchUp } from "../../../background/follow.ts";
import { changeSettings } from "../../../db/changes.ts";
import type { Statement } from "../../../db/database.ts";
import { isWithin, type Period } from "../../../db/history.ts";
import { DETECTION_STATUSES, type DetectionRow, detections } from "../../../db/schema/monitor.ts";
import type { Services } from "../../../db/services.ts";
import { madeBy } from "../../../decide/caller.ts";
import { maskText } from "../../../engine/index.ts";
import type { CallerContext } from "../../../http/context.ts";
import { type Page, pageOf, pageQuery, periodWith } from "../../../http/paging.ts";
import { notFound } from "../../../platform/errors.ts";
import { choice, label, note, optional } from "../../../platform/schemas.ts";
import type { DetectionType } from "../detectors/detection.ts";

export const listQuery = periodWith({
  ...pageQuery,
  status: choice(DETECTION_STATUSES).optional(),
  agentId: label.optional(),
});

export const triageBody = z
  .object({
    status: optional(choice(DETECTION_STATUSES)),
    note: optional(note).describe("Empty text removes it."),
  })
  .refine((body) => body.status !== undefined || body.note !== undefined, "needs a status or a note");

type ItemContext = CallerContext<{ id: string }>;

/** Those that overlap the period, newest first, with every decision answered so far taken into account. */
export async function listDetections(
  { services, accountId, query }: CallerContext<unknown, z.output<typeof listQuery>>,
  type: DetectionType,
  condition?: SQL,
): Promise<Page<DetectionRow>> {
  await catchUp(services, accountId);

  const { limit, cursor, from, to, status, agentId } = query;
  const agentIds = sql`(SELECT item.value ->> 'agentId' FROM json_each(${detections.value}, '$.evidence') AS item)`;
  const rows = await services.db
    .select()
    .from(detections)
    .where(
      and(
        eq(detections.accountId, accountId),
        eq(detections.type, type),
        cursor === undefined ? undefined : lt(detections.id, cursor),
        from === undefined ? undefined : gte(detections.lastSeenAt, from),
        to === undefined ? undefined : lte(detections.firstSeenAt, to),
        status === undefined ? undefined : eq(detections.status, status),
        agentId === undefined ? undefined : sql`${agentId} IN ${agentIds}`,
        condition,
      ),
    )
    .orderBy(desc(detections.id))
    .limit(limit + 1);
  return pageOf(rows, limit, ({ id }) => id);
}

/** Those that were first seen in the period. */
export async function detectionCounts(
  { db }: Services,
  accountId: string,
  period: Period,
): Promise<{ anomalies: number; campaigns: number; patterns: number }> {
  const rows = await db
    .select({ type: detections.type, found: count() })
    .from(detections)
    .where(and(eq(detections.accountId, accountId), isWithin(detections.firstSeenAt, period)))
    .groupBy(detections.type);
  const found = (type: DetectionType): number => rows.find((row) => row.type === type)?.found ?? 0;
  return { anomalies: found("anomaly"), campaigns: found("campaign"), patterns: found("pattern") };
}

/** How many of those that were first seen before `time` nobody has triaged. */
export async function openDetectionsBefore(
  { db }: Services,
  accountId: string,
  time: number,
): Promise<number> {
  const isOpen = and(eq(detections.accountId, accountId), eq(detections.status, "open"));
  return db.$count(detections, and(isOpen, lt(detections.firstSeenAt, time)));
}

export async function getDetection(context: ItemContext, type: DetectionType): Promise<DetectionRow> {
  const row = await context.services.db.select().from(detections).where(isWanted(context, type)).get();
  if (!row) throw notFound(type);
  return row;
}

export async function triageDetection(
  context: CallerContext<{ id: string }, unknown, z.output<typeof triageBody>>,
  type: DetectionType,
): Promise<DetectionRow> {
  const { status, note: remark } = context.body;
  const update = context.services.db
    .update(detections)
    .set({ status, note: remark === undefined ? undefined : maskText(remark).toWellFormed() || null })
    .where(isWanted(context, type));
  await change(context, type, { name: `${type}.updated`, details: status && { status }, statement: update });
  return getDetection(context, type);
}

export async function deleteDetection(context: ItemContext, type: DetectionType): Promise<void> {
  const statement = context.services.db.delete(detections).where(isWanted(context, type));
  await change(context, type, { name: `${type}.deleted`, statement });
}

/** Silencing an alert leaves a ledger entry that says who did it. */
function change(
  context: ItemContext,
  type: DetectionType,
  { statement, ...what }: { name: string; details?: Record<string, unknown>; statement: Statement },
): Promise<void> {
  const { services, caller, params } = context;
  return changeSettings(services, {
    ...madeBy(caller),
    ...what,
    subjectId: params.id,
    statements: [statement],
    onlyIf: {
      condition: gt(services.db.$count(detections, isWanted(context, type)), 0),
      otherwise: () => notFound(type),
    },
  });
}

function isWanted({ accountId, params }: ItemContext, type: DetectionType): SQL | undefined {
  return and(eq(detections.accountId, accountId), eq(detections.type, type), eq(detections.id, params.id));
}
