import { combine } from "../../../background/reactions.ts";
import type { Database } from "../../../db/database.ts";
import type { Reaction } from "../../../db/services.ts";
import { newEvent, type StoredEvent } from "../../../events/event.ts";
import { subjectOfAgent, unresolvedAbout } from "../../incidents/index.ts";
import type { Attempts } from "../detectors/attempts.ts";
import { distinct } from "../detectors/detection.ts";
import { agentInWords, qualified } from "../detectors/headlines.ts";
import { fileStops, relapses, sinceResolution } from "./stops.ts";

const KIND = "attack.repeated_attempts";

/** Keeps each agent's run of dangerous attempts on an unresolved incident. */
export async function fileAttempts(
  db: Database,
  accountId: string,
  attempts: readonly Attempts[],
): Promise<Reaction> {
  const byAgent = Map.groupBy(attempts, ({ agentId }) => agentId);
  return combine(
    await Promise.all([...byAgent].map(([agentId, own]) => fileOfAgent(db, accountId, agentId, own))),
  );
}

/** A run is announced as it begins, and again if it outlasts its incident or the agent's kill switch. */
async function fileOfAgent(
  db: Database,
  accountId: string,
  agentId: string | undefined,
  reports: readonly Attempts[],
): Promise<Reaction> {
  const subject = { accountId, subjectId: subjectOfAgent(accountId, KIND, agentId) };
  const begun = reports
    .filter(({ isFirst }) => isFirst)
    .map((first) => eventOf(accountId, first, "was denied one dangerous action after another"));
  if (begun.length > 0) return fileStops(db, subject, reports, begun);

  const incident = await unresolvedAbout(db, subject);
  if (!incident) {
    const fresh = await sinceResolution(db, subject, reports);
    const resumed = fresh
      .slice(0, 1)
      .map((first) => eventOf(accountId, first, "is trying dangerous actions again"));
    return fileStops(db, subject, fresh, resumed);
  }

  const stops = reports.flatMap(({ evidence }) => evidence);
  const [releasedAt] = (await relapses(db, accountId, stops, incident.createdAt)).values();
  const last = reports.at(-1);
  const deed = "went back to dangerous actions after its release";
  const events = last && releasedAt ? [eventOf(accountId, last, deed, `${incident.id} ${releasedAt}`)] : [];
  return combine([await fileStops(db, subject, reports, []), { statements: [], events }]);
}

function eventOf(
  accountId: string,
  { agentId, evidence, isObserved }: Attempts,
  deed: string,
  cause?: string,
): StoredEvent {
  const agent = agentInWords(agentId);
  const decisionIds = distinct(evidence, "decisionId");
  return newEvent(accountId, KIND, cause ?? decisionIds.join(" "), {
    summary: qualified(`${agent} ${deed}.`, isObserved),
    title: `${agent} keeps trying dangerous actions`,
    agentId,
    decisionIds,
  });
}
