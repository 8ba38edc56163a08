import { combine } from "../../background/reactions.ts";
import type { Entry } from "../../db/entries.ts";
import type { Erasure, Reaction, Services } from "../../db/services.ts";
import type { Feature } from "../../http/feature.ts";
import { ARCHIVE_DUE, HISTORY_GREW } from "../../platform/work.ts";
import { runDetectors } from "./detections/follow.ts";
import { detectionRoutes } from "./detections/routes.ts";
import { forgetDetections } from "./detections/state.ts";
import { followIncident, listInbox } from "./inbox.ts";
import { draftContract } from "./profiles/contract-draft.ts";
import { listFingerprints } from "./profiles/profile.ts";
import { archiveRollups } from "./rollup/archive.ts";
import {
  forgetInRollups,
  ROLLUPS_STALE,
  rebuildStale,
  requeueStaleRollups,
  storeRollups,
} from "./rollup/write.ts";
import { evaluateObjectives, OBJECTIVES_DUE, queueDueObjectives } from "./sla/evaluate.ts";
import { slaRoutes } from "./sla/routes.ts";
import { getCosts } from "./views/costs.ts";
import { getForensics } from "./views/forensics.ts";
import { getObserved } from "./views/observed.ts";
import { getOverview } from "./views/overview.ts";
import { getSurface } from "./views/surface.ts";
import { listTenantRisk } from "./views/tenant-risk.ts";
import { getThreatIntel } from "./views/threat-intel.ts";
import { getUsage } from "./views/usage.ts";

export { detectionCounts, openDetectionsBefore } from "./detections/counts.ts";
export { deleteUnlistedNames } from "./rollup/archive.ts";
export { type Capability, TRIFECTA } from "./rollup/capabilities.ts";
export { approvalsEndedSince } from "./sla/answers.ts";
export { slaStanding } from "./sla/evaluate.ts";
export { isPolicyId } from "./stops.ts";
export { type ActiveAgent, type Activity, agentActivity } from "./views/activity.ts";
export { agentIdOrNull, basisFields } from "./views/figures.ts";
export { type Overview, overviewOf, overviewSchema } from "./views/overview.ts";
export { type Surface, surfaceOf } from "./views/surface.ts";

export const monitor: Feature = {
  name: "Monitoring",
  routes: [
    getOverview,
    getObserved,
    listFingerprints,
    draftContract,
    listInbox,
    ...detectionRoutes,
    getForensics,
    getThreatIntel,
    getSurface,
    listTenantRisk,
    getCosts,
    getUsage,
    ...slaRoutes,
  ],
  work: {
    // Runs after a page of the history has been followed.
    [HISTORY_GREW]: evaluateObjectives,
    [OBJECTIVES_DUE]: evaluateObjectives,
    [ARCHIVE_DUE]: (services, { accountId }) => archiveRollups(services, accountId),
    [ROLLUPS_STALE]: (services, { accountId }) => rebuildStale(services, accountId),
  },
  cronJobs: { requeueStaleRollups, queueDueObjectives },
  onHistory,
  onIncidentStatus: followIncident,
  forget,
};

async function onHistory(
  services: Services,
  accountId: string,
  entries: readonly Entry[],
): Promise<Reaction> {
  const reactions = [runDetectors, storeRollups].map((react) => react(services, accountId, entries));
  return combine(await Promise.all(reactions));
}

async function forget(services: Services, accountId: string, erasure: Erasure): Promise<void> {
  await forgetDetections(services, accountId, erasure);
  await forgetInRollups(services, accountId, erasure);
}
