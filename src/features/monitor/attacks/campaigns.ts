import { combine } from "../../../background/reactions.ts";
import type { Database } from "../../../db/database.ts";
import { detections } from "../../../db/schema/monitor.ts";
import type { Reaction } from "../../../db/services.ts";
import { newEvent, type StoredEvent } from "../../../events/event.ts";
import { type Subject, unresolvedAbout } from "../../incidents/index.ts";
import { type Campaign, distinct, type Growth, isAbout, type Report } from "../detectors/detection.ts";
import { qualified } from "../detectors/headlines.ts";
import { type Known, latecomersOf } from "./latecomers.ts";
import { fileStops, isDetection, relapses, reopen, sinceResolution } from "./stops.ts";

/** Keeps each campaign on an unresolved incident, and announces the agents that join it. */
export async function fileCampaigns(
  db: Database,
  accountId: string,
  reports: readonly Report[],
): Promise<Reaction> {
  const byCampaign = Map.groupBy(reports.filter(isAbout("campaign")), ({ id }) => id);
  const filings = [...byCampaign].map(([subjectId, own]) => fileCampaign(db, { accountId, subjectId }, own));
  return combine(await Promise.all(filings));
}

async function fileCampaign(db: Database, subject: Subject, reports: readonly Report[]): Promise<Reaction> {
  const { accountId, subjectId } = subject;
  const growths = reports.filter((report) => report.type === "growth");
  const detected = reports.find((report) => report.type === "campaign");
  if (detected) {
    const filed = await fileStops(db, subject, reports, [campaignEvent(accountId, subjectId, detected)]);
    const agentIds = distinct(detected.evidence, "agentId");
    const events = joinEvents(subject, growths, { id: filed.incidentId, agentIds });
    return combine([filed, { statements: [], events }]);
  }

  const [campaign, incident] = await Promise.all([
    db.select({ status: detections.status }).from(detections).where(isDetection(subject)).get(),
    unresolvedAbout(db, subject),
  ]);
  const isHarmless = campaign?.status === "dismissed";
  if (!incident) return campaign && !isHarmless ? resume(db, subject, growths) : combine([]);

  const stops = growths.flatMap(({ evidence }) => evidence);
  const released = await relapses(db, accountId, stops, incident.createdAt);
  const events = isHarmless ? [] : joinEvents(subject, growths, incident, released);
  return combine([await fileStops(db, subject, growths, []), { statements: [], events }]);
}

/** A campaign that outlasts its incident is announced afresh, which opens another and runs the playbooks. */
async function resume(db: Database, subject: Subject, growths: readonly Growth[]): Promise<Reaction> {
  const fresh = await sinceResolution(db, subject, growths);
  const [first] = fresh;
  if (!first?.shared) return combine([]);
  const { id, shared, isObserved } = first;
  const evidence = fresh.flatMap((growth) => growth.evidence);
  const summary = qualified(
    `A campaign has resumed, with the same ${shared.kind}: ${shared.value}`,
    isObserved,
  );
  const cause = `${id} ${evidence.at(-1)?.decisionId}`;
  const event = campaignEvent(subject.accountId, cause, { id, summary, evidence, shared: [shared] });
  return combine([
    await fileStops(db, subject, fresh, [event]),
    { statements: [reopen(db, subject)], events: [] },
  ]);
}

function joinEvents(
  { accountId, subjectId: campaignId }: Subject,
  growths: readonly Growth[],
  incident: Known,
  released?: ReadonlyMap<string, number>,
): StoredEvent[] {
  return latecomersOf("a campaign", growths, incident, released).map(({ cause, ...data }) =>
    newEvent(accountId, "attack.campaign_joined", cause, { ...data, campaignId }),
  );
}

function campaignEvent(
  accountId: string,
  cause: string,
  { id, summary, evidence, shared: [shared] }: Pick<Campaign, "id" | "summary" | "evidence" | "shared">,
): StoredEvent {
  return newEvent(accountId, "attack.campaign_detected", cause, {
    summary,
    title: shared && `Campaign with the ${shared.kind} ${shared.value}`,
    campaignId: id,
    agentIds: distinct(evidence, "agentId"),
    sessionIds: distinct(evidence, "sessionId"),
    decisionIds: distinct(evidence, "decisionId"),
  });
}
