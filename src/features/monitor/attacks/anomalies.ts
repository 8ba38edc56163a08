import type { Database } from "../../../db/database.ts";
import { detections } from "../../../db/schema/monitor.ts";
import type { Reaction } from "../../../db/services.ts";
import { newEvent, type StoredEvent } from "../../../events/event.ts";
import type { AnomalyKind } from "../../../events/kinds/detection.ts";
import { lastResolvedAt, type Subject, subjectOfAgent } from "../../incidents/index.ts";
import { type Anomaly, distinct, isAbout, type Report } from "../detectors/detection.ts";
import { agentInWords } from "../detectors/headlines.ts";
import { isDetection, relapses } from "./stops.ts";

const DEPARTURES: Readonly<Record<AnomalyKind, string>> = {
  stop_share: "is stopped more often than usual",
  request_rate: "asks faster than usual",
  new_effect: "tried a new risky effect",
  new_host: "turned to a new host",
};

/** Announces each anomaly as it is found, and again if it outlasts its incident or its agent's kill switch. */
export async function announceAnomalies(
  db: Database,
  accountId: string,
  reports: readonly Report[],
): Promise<Reaction> {
  const byAnomaly = Map.groupBy(reports.filter(isAbout("anomaly")), ({ id }) => id);
  const announcements = [...byAnomaly].map(([subjectId, own]) => announce(db, { accountId, subjectId }, own));
  return { statements: [], events: (await Promise.all(announcements)).flat() };
}

async function announce(db: Database, subject: Subject, reports: readonly Report[]): Promise<StoredEvent[]> {
  const { accountId } = subject;
  const detected = reports.find((report) => report.type === "anomaly");
  if (detected) return eventsOf(accountId, detected.id, detected);

  const stored = await db.select().from(detections).where(isDetection(subject)).get();
  if (!stored || stored.status === "dismissed") return [];
  const anomaly = stored.value as Anomaly;
  const { id, kind, agentId, detectedAt } = anomaly;
  const latest = reports.flatMap(({ evidence }) => evidence);
  const [releases, ...resolutions] = await Promise.all([
    relapses(db, accountId, latest, detectedAt),
    ...eventKindsOf(kind).map((eventKind) =>
      lastResolvedAt(db, { accountId, subjectId: subjectOfAgent(accountId, eventKind, agentId) }),
    ),
  ]);
  const handledAt = Math.max(...releases.values(), ...resolutions.map((at) => at ?? 0));
  const evidence = latest.filter(({ at }) => at >= handledAt);
  if (handledAt < detectedAt || evidence.length === 0) return [];
  const summary = `${agentInWords(agentId)} ${DEPARTURES[kind]} again.`;
  return eventsOf(accountId, `${id} ${handledAt}`, { ...anomaly, summary, evidence });
}

function eventKindsOf(kind: AnomalyKind): ("anomaly.detected" | "anomaly.spike")[] {
  return kind === "request_rate" ? ["anomaly.detected", "anomaly.spike"] : ["anomaly.detected"];
}

function eventsOf(
  accountId: string,
  cause: string,
  { id, summary, evidence, kind, agentId }: Anomaly,
): StoredEvent[] {
  const title = `${agentInWords(agentId)} ${DEPARTURES[kind]}`;
  const data = {
    summary,
    title,
    anomalyId: id,
    kind,
    agentId,
    decisionIds: distinct(evidence, "decisionId"),
  };
  return eventKindsOf(kind).map((eventKind) => newEvent(accountId, eventKind, cause, data));
}
