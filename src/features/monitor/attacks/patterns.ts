import { combine } from "../../../background/reactions.ts";
import type { Database } from "../../../db/database.ts";
import { detections } from "../../../db/schema/monitor.ts";
import type { Reaction } from "../../../db/services.ts";
import { newEvent, type StoredEvent } from "../../../events/event.ts";
import { lastResolvedAt, type Subject, unresolvedAbout } from "../../incidents/index.ts";
import { distinct, type Growth, isAbout, type Pattern, type Report } from "../detectors/detection.ts";
import { qualified } from "../detectors/headlines.ts";
import { latecomersOf } from "./latecomers.ts";
import { fileStops, isDetection, relapses, reopen, sinceResolution } from "./stops.ts";

/** Announces each pattern and the agents that join it. A pattern has an incident only if a playbook opens one. */
export async function filePatterns(
  db: Database,
  accountId: string,
  reports: readonly Report[],
): Promise<Reaction> {
  const byPattern = Map.groupBy(reports.filter(isAbout("pattern")), ({ id }) => id);
  const filings = [...byPattern].map(([subjectId, own]) => filePattern(db, { accountId, subjectId }, own));
  return combine(await Promise.all(filings));
}

async function filePattern(db: Database, subject: Subject, reports: readonly Report[]): Promise<Reaction> {
  const { accountId } = subject;
  const growths = reports.filter((report) => report.type === "growth");
  const detected = reports.find((report) => report.type === "pattern");
  if (detected) {
    // Its incident is yet to be opened from this event, which therefore names the agents of the whole page.
    const evidence = reports.flatMap((report) => report.evidence);
    return { statements: [], events: [patternEvent(accountId, detected.id, { ...detected, evidence })] };
  }

  const [stored, incident, resolvedAt] = await Promise.all([
    db.select().from(detections).where(isDetection(subject)).get(),
    unresolvedAbout(db, subject),
    lastResolvedAt(db, subject),
  ]);
  if (!stored || stored.status === "dismissed") return combine([]);
  const pattern = stored.value as Pattern;
  if (!incident && resolvedAt !== null) return resume(db, subject, pattern, growths);

  const known = incident ?? { id: pattern.id, agentIds: distinct(pattern.evidence, "agentId") };
  const stops = growths.flatMap(({ evidence }) => evidence);
  const released = await relapses(db, accountId, stops, incident?.createdAt ?? pattern.detectedAt);
  const events = latecomersOf("a pattern", growths, known, released).map(({ cause, ...data }) =>
    newEvent(accountId, "zero_day.joined", cause, { ...data, patternId: pattern.id }),
  );
  return combine([await fileStops(db, subject, growths, []), { statements: [], events }]);
}

/** A pattern that outlasts its incident is announced afresh, which opens another and runs the playbooks. */
async function resume(
  db: Database,
  subject: Subject,
  pattern: Pattern,
  growths: readonly Growth[],
): Promise<Reaction> {
  const fresh = await sinceResolution(db, subject, growths);
  const [first] = fresh;
  if (!first) return combine([]);
  const evidence = fresh.flatMap((growth) => growth.evidence);
  const summary = qualified("A pattern has resumed since its incident was resolved.", first.isObserved);
  const cause = `${pattern.id} ${evidence.at(-1)?.decisionId}`;
  const event = patternEvent(subject.accountId, cause, { ...pattern, summary, evidence });
  const reopening = { statements: [reopen(db, subject)], events: [] };
  return combine([await fileStops(db, subject, fresh, [event]), reopening]);
}

function patternEvent(
  accountId: string,
  cause: string,
  { id, name, summary, evidence }: Pattern,
): StoredEvent {
  return newEvent(accountId, "zero_day.discovered", cause, {
    summary,
    title: name && `New pattern of “${name}” inputs`,
    patternId: id,
    agentIds: distinct(evidence, "agentId"),
    decisionIds: distinct(evidence, "decisionId"),
  });
}
