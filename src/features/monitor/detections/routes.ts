import { sql } from "drizzle-orm";
import * as z from "zod";
import { type DetectionRow, detections } from "../../../db/schema/monitor.ts";
import { ANOMALY_KINDS } from "../../../events/kinds/detection.ts";
import { pageFields } from "../../../http/paging.ts";
import { idParams, okWith, type Route, route } from "../../../http/route.ts";
import { APPROVERS, OWNERS, READERS } from "../../../platform/roles.ts";
import { choice } from "../../../platform/schemas.ts";
import { capitalized } from "../../../platform/wording.ts";
import type { DetectionType } from "../detectors/detection.ts";
import { learningOf, learningSchema } from "./learning.ts";
import {
  deleteDetection,
  getDetection,
  listDetections,
  listQuery,
  triageBody,
  triageDetection,
} from "./store.ts";
import {
  anomalySchema,
  campaignSchema,
  patternSchema,
  presentAnomaly,
  presentCampaign,
  presentPattern,
} from "./views.ts";

const PATHS = { anomaly: "/api/v2/anomalies", campaign: "/api/v2/correlate", pattern: "/api/v2/zero-day" };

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

/** Reading, triaging and deleting one are the same for all three. */
function itemRoutes(type: DetectionType, schema: z.ZodType, present: (row: DetectionRow) => object): Route[] {
  const title = capitalized(type);
  const one = type === "anomaly" ? "an anomaly" : `a ${type}`;
  const item = { path: `${PATHS[type]}/{id}`, params: idParams };
  const response: z.ZodType<object> = okWith({ [type]: schema });
  return [
    route({
      ...item,
      name: `get${title}`,
      method: "GET",
      summary: `Get ${one}`,
      access: READERS,
      response,
      handle: async (context) => ({ ok: true, [type]: present(await getDetection(context, type)) }),
    }),
    route({
      ...item,
      name: `update${title}`,
      method: "PATCH",
      summary: `Set the status of ${one}, or its note`,
      access: APPROVERS,
      body: triageBody,
      response,
      handle: async (context) => ({ ok: true, [type]: present(await triageDetection(context, type)) }),
    }),
    route({
      ...item,
      name: `delete${title}`,
      method: "DELETE",
      summary: `Delete ${one}`,
      description: "It does not come back while the same condition lasts.",
      access: OWNERS,
      response: okWith({}),
      async handle(context) {
        await deleteDetection(context, type);
        return { ok: true };
      },
    }),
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
