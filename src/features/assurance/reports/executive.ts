import * as z from "zod";
import type { Period } from "../../../db/history.ts";
import type { Services } from "../../../db/services.ts";
import type { Frozen } from "../../../http/route.ts";
import { isoTime } from "../../../platform/clock.ts";
import { count, timestamp } from "../../../platform/schemas.ts";
import { incidentsOpened, incidentsOpenedSchema } from "../../incidents/index.ts";
import { basisFields, detectionCounts, overviewOf, overviewSchema } from "../../monitor/index.ts";
import { currentAssessment, scoreHistory } from "../posture/assess.ts";
import { maturityOf, maturitySchema } from "../posture/maturity.ts";
import { type Audience, narrativeOf } from "../posture/narrative.ts";
import { frameworkSchema, NOT_A_CERTIFICATION } from "../posture/regulatory.ts";
import { scoreWithHistorySchema } from "../posture/score.ts";
import { completedScans } from "../scans/read.ts";
import { scanSummarySchema } from "../scans/view.ts";

const LISTED = 10;

export const executiveSchema = z.object({
  organization: z.string().nullable(),
  generatedAt: timestamp,
  period: z.object({ from: timestamp, to: timestamp }),
  ...basisFields,
  summary: z.string(),
  posture: scoreWithHistorySchema.describe("As of now, whatever the period."),
  maturity: maturitySchema,
  frameworks: z.array(frameworkSchema).describe("The chosen ones, as of now."),
  activity: overviewSchema,
  detections: z
    .object({ anomalies: count, campaigns: count, patterns: count })
    .describe("First seen in the period."),
  incidents: incidentsOpenedSchema,
  scans: z.array(scanSummarySchema).describe(`The period's last ${LISTED}, oldest first.`),
  notice: z.string(),
});

export type ExecutiveReport = Frozen<z.output<typeof executiveSchema>>;

export async function executiveReport(
  services: Services,
  accountId: string,
  asked: Period & Audience,
): Promise<ExecutiveReport> {
  const assessment = await currentAssessment(services, accountId);
  const { facts, score, frameworks } = assessment;
  const { overview, ...basis } = await overviewOf(services, facts.account, asked);
  const period = { from: Date.parse(overview.from), to: Date.parse(overview.to) };
  const [history, scans, detections, incidents] = await Promise.all([
    scoreHistory(services.db, accountId, period),
    completedScans(services, accountId, { ...period, limit: LISTED }),
    detectionCounts(services, accountId, period),
    incidentsOpened(services, accountId, period),
  ]);
  return {
    organization: asked.organization ?? null,
    generatedAt: isoTime(facts.now),
    period: { from: overview.from, to: overview.to },
    ...basis,
    summary: narrativeOf(assessment, asked),
    posture: { ...score, history },
    maturity: maturityOf(score),
    frameworks: frameworks.filter(({ chosen }) => chosen),
    activity: overview,
    detections,
    incidents,
    scans,
    notice: NOT_A_CERTIFICATION,
  };
}
