import { and, eq, ne, type SQL } from "drizzle-orm";
import { combine } from "../../../background/reactions.ts";
import type { Database } from "../../../db/database.ts";
import { detections } from "../../../db/schema/monitor.ts";
import type { Reaction } from "../../../db/services.ts";
import { newEvent, type StoredEvent } from "../../../events/event.ts";
import { type Subject, unresolvedAbout } from "../../incidents/index.ts";
import {
  type Campaign,
  distinct,
  type Growth,
  isAboutCampaign,
  type Report,
} from "../detectors/detection.ts";
import { agentInWords, qualified } from "../detectors/headlines.ts";
import { fileStops, relapses, sinceResolution } from "./stops.ts";

/** Keeps each campaign on an unresolved incident, and announces the agents that join it. */
export async function fileCampaigns(
  db: Database,
  accountId: string,
  reports: readonly Report[],
): Promise<Reaction> {
  const byCampaign = Map.groupBy(reports.filter(isAboutCampaign), ({ id }) => id);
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
    db.select({ status: detections.status }).from(detections).where(isCampaign(subject)).get(),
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
  const reopen = db
    .update(detections)
    .set({ status: "open" })
    .where(and(isCampaign(subject), ne(detections.status, "dismissed")));
  return combine([await fileStops(db, subject, fresh, [event]), { statements: [reopen], events: [] }]);
}

/** One for each agent that the incident lacks, and one more each time that it returns after a release. */
function joinEvents(
  { accountId, subjectId: campaignId }: Subject,
  growths: readonly Growth[],
  incident: { readonly id: string; readonly agentIds: readonly string[] },
  released: ReadonlyMap<string, number> = new Map(),
): StoredEvent[] {
  const stops = growths.flatMap(({ evidence, isObserved }) =>
    evidence.map((stop) => ({ ...stop, isObserved })),
  );
  return [...Map.groupBy(stops, ({ agentId }) => agentId)].flatMap(([agentId, own]) => {
    if (agentId === undefined || (incident.agentIds.includes(agentId) && !released.has(agentId))) return [];
    const deed = released.has(agentId) ? "went back to a campaign after its release" : "joined a campaign";
    return newEvent(
      accountId,
      "attack.campaign_joined",
      `${incident.id} ${released.get(agentId)} ${agentId}`,
      {
        summary: qualified(`${agentInWords(agentId)} ${deed}.`, own[0]?.isObserved),
        campaignId,
        agentId,
        decisionIds: distinct(own.slice(-1), "decisionId"),
      },
    );
  });
}

function isCampaign({ accountId, subjectId }: Subject): SQL | undefined {
  return and(eq(detections.accountId, accountId), eq(detections.id, subjectId));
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
