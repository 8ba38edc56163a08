import * as z from "zod";
import { DETECTION_STATUSES, type DetectionRow } from "../../../db/schema/monitor.ts";
import { ANOMALY_KINDS } from "../../../events/kinds/detection.ts";
import { isoTime } from "../../../platform/clock.ts";
import { count, timestamp } from "../../../platform/schemas.ts";
import {
  type Anomaly,
  type Campaign,
  type Detection,
  distinct,
  type Pattern,
} from "../detectors/detection.ts";
import { INDICATOR_KINDS } from "../detectors/indicators.ts";

const common = z.object({
  id: z.string(),
  summary: z.string().describe("In a sentence. That of a campaign or a pattern grows with it."),
  status: z.enum(DETECTION_STATUSES),
  note: z.string().nullable(),
  decisionIds: z
    .array(z.string())
    .describe("The decisions behind it, oldest first. A long run is cut short."),
  decisionCount: count,
  firstSeenAt: timestamp,
  detectedAt: timestamp,
  lastSeenAt: timestamp,
});

const actors = { agentIds: z.array(z.string()), sessionIds: z.array(z.string()) };

export const anomalySchema = common.extend({
  kind: z.enum(ANOMALY_KINDS),
  agentId: z.string().nullable().describe("Null for requests that named no agent."),
  observed: z.number().nullable().describe("A share of stops from 0 to 1, or requests a minute."),
  usual: z.number().nullable(),
  subjects: z.array(z.string()).describe("The new hosts, or the new effects by rule id or kind."),
});

export const campaignSchema = common.extend({
  ...actors,
  shared: z.array(z.object({ kind: z.enum(INDICATOR_KINDS), value: z.string() })),
});

export const patternSchema = common.extend({
  ...actors,
  draftPolicy: z
    .object({ name: z.string(), decision: z.enum(["review", "deny"]), when: z.string() })
    .describe("A body for `POST /api/policies` that matches every input of the pattern."),
});

export function presentAnomaly(row: DetectionRow): z.output<typeof anomalySchema> {
  const { kind, agentId = null, measure, subjects } = row.value as Anomaly;
  const { observed = null, usual = null } = measure ?? {};
  return { ...presentCommon(row), kind, agentId, observed, usual, subjects: [...subjects] };
}

export function presentCampaign(row: DetectionRow): z.output<typeof campaignSchema> {
  const campaign = row.value as Campaign;
  return { ...presentCommon(row), ...actorsOf(campaign), shared: [...campaign.shared] };
}

export function presentPattern(row: DetectionRow): z.output<typeof patternSchema> {
  const pattern = row.value as Pattern;
  return { ...presentCommon(row), ...actorsOf(pattern), draftPolicy: pattern.draftPolicy };
}

function presentCommon({ id, status, note, firstSeenAt, value }: DetectionRow): z.output<typeof common> {
  const { summary, evidence, decisionCount, detectedAt, lastSeenAt } = value as Detection;
  return {
    id,
    summary,
    status,
    note,
    decisionIds: distinct(evidence, "decisionId"),
    decisionCount,
    firstSeenAt: isoTime(firstSeenAt),
    detectedAt: isoTime(detectedAt),
    lastSeenAt: isoTime(lastSeenAt),
  };
}

function actorsOf({ evidence }: Detection): { agentIds: string[]; sessionIds: string[] } {
  return { agentIds: distinct(evidence, "agentId"), sessionIds: distinct(evidence, "sessionId") };
}
