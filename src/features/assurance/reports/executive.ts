import { and, between, count as countRows, desc, eq, sql } from "drizzle-orm";
import * as z from "zod";
import type { Period } from "../../../db/history.ts";
import { detections } from "../../../db/schema/detection.ts";
import { INCIDENT_STATUSES, incidents } from "../../../db/schema/incidents.ts";
import type { Services } from "../../../db/services.ts";
import { PRIORITIES } from "../../../events/kinds/response.ts";
import type { Frozen } from "../../../http/route.ts";
import { isoTime } from "../../../platform/clock.ts";
import { count, timestamp } from "../../../platform/schemas.ts";
import { basisFields, overviewOf, overviewSchema } from "../../monitor/index.ts";
import {
  type Audience,
  currentAssessment,
  frameworkSchema,
  historySchema,
  maturityOf,
  maturitySchema,
  NOT_A_CERTIFICATION,
  narrativeOf,
  scoreHistory,
  scoreSchema,
} from "../posture/index.ts";
import { scanSummarySchema, scoresOverTime } from "../scans/index.ts";

const LISTED = 10;

const incidentSchema = z.object({
  id: z.string(),
  title: z.string(),
  priority: z.enum(PRIORITIES),
  status: z.enum(INCIDENT_STATUSES),
  createdAt: timestamp,
});

export const executiveSchema = z.object({
  organization: z.string().nullable(),
  generatedAt: timestamp,
  period: z.object({ from: timestamp, to: timestamp }),
  ...basisFields,
  summary: z.string(),
  posture: scoreSchema.extend({ history: historySchema }).describe("As of now, whatever the period."),
  maturity: maturitySchema,
  frameworks: z.array(frameworkSchema).describe("The chosen ones, as of now."),
  activity: overviewSchema,
  detections: z
    .object({ anomalies: count, campaigns: count, patterns: count })
    .describe("First seen in the period."),
  incidents: z.object({
    opened: count,
    resolved: count.describe("Of those."),
    gravest: z.array(incidentSchema).describe(`Up to ${LISTED}.`),
  }),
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
  const { overview, ...basis } = await overviewOf(services, facts.account, {
    from: asked.from,
    to: asked.to,
  });
  const period = { from: Date.parse(overview.from), to: Date.parse(overview.to) };
  const [history, scans, happenings] = await Promise.all([
    scoreHistory(services.db, accountId, period),
    scoresOverTime(services, accountId, { ...period, limit: LISTED }),
    happeningsIn(services, accountId, period),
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
    ...happenings,
    scans,
    notice: NOT_A_CERTIFICATION,
  };
}

async function happeningsIn(
  { db }: Services,
  accountId: string,
  { from, to }: { from: number; to: number },
): Promise<Pick<ExecutiveReport, "detections" | "incidents">> {
  const { id, title, priority, status, createdAt } = incidents;
  const wasOpened = and(eq(incidents.accountId, accountId), between(createdAt, from, to));
  const [byType, [totals], gravest] = await db.batch([
    db
      .select({ type: detections.type, found: countRows() })
      .from(detections)
      .where(and(eq(detections.accountId, accountId), between(detections.firstSeenAt, from, to)))
      .groupBy(detections.type),
    db
      .select({ opened: countRows(), resolved: sql<number>`count(*) FILTER (WHERE ${status} = 'resolved')` })
      .from(incidents)
      .where(wasOpened),
    db
      .select({ id, title, priority, status, createdAt })
      .from(incidents)
      .where(wasOpened)
      .orderBy(priority, desc(id))
      .limit(LISTED),
  ]);
  const found = (type: string): number => byType.find((row) => row.type === type)?.found ?? 0;
  return {
    detections: { anomalies: found("anomaly"), campaigns: found("campaign"), patterns: found("pattern") },
    incidents: {
      opened: totals?.opened ?? 0,
      resolved: totals?.resolved ?? 0,
      gravest: gravest.map((incident) => ({ ...incident, createdAt: isoTime(incident.createdAt) })),
    },
  };
}
