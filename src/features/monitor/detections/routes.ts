import { eq, gte, lte, type SQL, sql } from "drizzle-orm";
import * as z from "zod";
import { catchUp } from "../../../background/follow.ts";
import { DETECTION_STATUSES, type DetectionRow, detections } from "../../../db/schema/monitor.ts";
import { maskText } from "../../../engine/index.ts";
import { ANOMALY_KINDS } from "../../../events/kinds/detection.ts";
import type { CallerContext } from "../../../http/context.ts";
import { editRoute } from "../../../http/edit-route.ts";
import { type Page, pageFields, pageQuery, periodWith } from "../../../http/paging.ts";
import { Resource } from "../../../http/resource.ts";
import { idParams, okWith, type Route, route } from "../../../http/route.ts";
import { APPROVERS, READERS } from "../../../platform/roles.ts";
import { choice, label, note, optional } from "../../../platform/schemas.ts";
import { capitalized } from "../../../platform/wording.ts";
import type { DetectionType } from "../detectors/detection.ts";
import { learningOf, learningSchema } from "../profiles/status.ts";
import {
  anomalySchema,
  campaignSchema,
  patternSchema,
  presentAnomaly,
  presentCampaign,
  presentPattern,
} from "./views.ts";

const PATHS = { anomaly: "/api/v2/anomalies", campaign: "/api/v2/correlate", pattern: "/api/v2/zero-day" };

const listQuery = periodWith({
  ...pageQuery,
  status: choice(DETECTION_STATUSES).optional(),
  agentId: label.optional(),
});

const triageBody = z
  .object({
    status: optional(choice(DETECTION_STATUSES)),
    note: optional(note).describe("Empty text removes it."),
  })
  .refine((body) => body.status !== undefined || body.note !== undefined, "needs a status or a note");

const listAnomalies = route({
  name: "listAnomalies",
  method: "GET",
  path: PATHS.anomaly,
  summary: "List where agents have departed from their own past",
  access: READERS,
  query: listQuery.safeExtend({ kind: choice(ANOMALY_KINDS).optional() }),
  response: okWith({ anomalies: z.array(anomalySchema), ...learningSchema.shape, ...pageFields }),
  async handle(context) {
    const { kind, agentId } = context.query;
    const isOfKind = kind && sql`${detections.value} ->> 'kind' = ${kind}`;
    const { items, nextCursor } = await listDetections(context, "anomaly", isOfKind);
    const learning = await learningOf(context.services, context.accountId, agentId);
    return { ok: true, anomalies: items.map(presentAnomaly), ...learning, nextCursor };
  },
});

const listCampaigns = route({
  name: "listCampaigns",
  method: "GET",
  path: PATHS.campaign,
  summary: "List campaigns: stops of several agents or sessions that share a host, a recipient or a payload",
  access: READERS,
  query: listQuery,
  response: okWith({ campaigns: z.array(campaignSchema), ...pageFields }),
  async handle(context) {
    const { items, nextCursor } = await listDetections(context, "campaign");
    return { ok: true, campaigns: items.map(presentCampaign), nextCursor };
  },
});

const listPatterns = route({
  name: "listPatterns",
  method: "GET",
  path: PATHS.pattern,
  summary: "List new patterns: similar inputs that were stopped or flagged and that no rule names",
  access: READERS,
  query: listQuery,
  response: okWith({ patterns: z.array(patternSchema), ...pageFields }),
  async handle(context) {
    const { items, nextCursor } = await listDetections(context, "pattern");
    return { ok: true, patterns: items.map(presentPattern), nextCursor };
  },
});

function resourceOf(type: DetectionType): Resource<typeof detections> {
  return new Resource(detections, { name: type, scope: eq(detections.type, type) });
}

/** Those that overlap the period, newest first, with every decision answered so far taken into account. */
async function listDetections(
  context: CallerContext<unknown, z.output<typeof listQuery>>,
  type: DetectionType,
  condition?: SQL,
): Promise<Page<DetectionRow>> {
  await catchUp(context.services, context.accountId);
  const { from, to, status, agentId } = context.query;
  const agentIds = sql`(SELECT item.value ->> 'agentId' FROM json_each(${detections.value}, '$.evidence') AS item)`;
  return resourceOf(type).list(
    context,
    from === undefined ? undefined : gte(detections.lastSeenAt, from),
    to === undefined ? undefined : lte(detections.firstSeenAt, to),
    status === undefined ? undefined : eq(detections.status, status),
    agentId === undefined ? undefined : sql`${agentId} IN ${agentIds}`,
    condition,
  );
}

/** Reading, triaging and deleting one are the same for all three types. */
function itemRoutes(
  type: DetectionType,
  schema: z.ZodType<object>,
  present: (row: DetectionRow) => object,
): Route[] {
  const stored = resourceOf(type);
  const one = type === "anomaly" ? "an anomaly" : `a ${type}`;
  const path = `${PATHS[type]}/{id}` as const;
  const response: z.ZodType<object> = okWith({ [type]: schema });
  const triage = editRoute({
    name: `update${capitalized(type)}`,
    method: "PATCH",
    path,
    summary: `Set the status of ${one}, or its note`,
    access: APPROVERS,
    params: idParams,
    body: triageBody,
    response,
    current: async (context) => present(await stored.get(context, context.params.id)),
    async handle(context) {
      const { status, note: text } = context.body;
      const values = { status, note: text === undefined ? undefined : maskText(text).toWellFormed() || null };
      const row = await stored.update(context, context.params.id, { values, details: status && { status } });
      return { ok: true, [type]: present(row) };
    },
  });
  const description = "It does not come back while the same condition lasts.";
  return [
    stored.getRoute({ path, summary: `Get ${one}`, schema }, present),
    triage,
    stored.deleteRoute({ path, summary: `Delete ${one}`, description }),
  ];
}

export const detectionRoutes: readonly Route[] = [
  listAnomalies,
  ...itemRoutes("anomaly", anomalySchema, presentAnomaly),
  listCampaigns,
  ...itemRoutes("campaign", campaignSchema, presentCampaign),
  listPatterns,
  ...itemRoutes("pattern", patternSchema, presentPattern),
];
