import { combine } from "../../background/reactions.ts";
import type { Feature } from "../../http/feature.ts";
import { HISTORY_GREW } from "../../platform/work.ts";
import { forgetInRollups, ROLLUPS_STALE, remakeStale, requeueStaleRollups } from "./rollup/forget.ts";
import { keepRollups } from "./rollup/keep.ts";
import { evaluateObjectives, OBJECTIVES_DUE, queueDueObjectives } from "./sla/evaluate.ts";
import { deleteOldMeasurements, recordMeasurements } from "./sla/record.ts";
import { slaRoutes } from "./sla/routes.ts";
import { draftContract } from "./views/contract-draft.ts";
import { getCosts } from "./views/costs.ts";
import { listFingerprints } from "./views/fingerprint.ts";
import { getForensics } from "./views/forensics/route.ts";
import { getOverview } from "./views/overview.ts";
import { getSurface } from "./views/surface.ts";
import { listTenantRisk } from "./views/tenant-risk.ts";
import { getThreatIntel } from "./views/threat-intel.ts";
import { getUsage } from "./views/usage.ts";

export { detectionCounts, openDetectionsBefore } from "./detections/store.ts";
export { approvalsEndedSince } from "./sla/answers.ts";
export { slaStanding } from "./sla/evaluate.ts";
export { type ActiveAgent, type Activity, agentActivity } from "./views/activity.ts";
export { type Capability, TRIFECTA } from "./views/capabilities.ts";
export { agentIdOrNull, basisFields } from "./views/figures.ts";
export { type Fingerprint, fingerprintOf } from "./views/fingerprint.ts";
export { type Overview, overviewOf, overviewSchema } from "./views/overview.ts";
export { type Surface, surfaceOf } from "./views/surface.ts";

export const insight: Feature = {
  name: "Insight",
  routes: [
    getOverview,
    listFingerprints,
    getForensics,
    getThreatIntel,
    getSurface,
    listTenantRisk,
    getCosts,
    getUsage,
    draftContract,
    ...slaRoutes,
  ],
  // A feature's handler of HISTORY_GREW runs after the history has been followed.
  work: {
    [ROLLUPS_STALE]: (services, { accountId }) => remakeStale(services, accountId),
    [HISTORY_GREW]: evaluateObjectives,
    [OBJECTIVES_DUE]: evaluateObjectives,
  },
  cronJobs: { requeueStaleRollups, queueDueObjectives, deleteOldMeasurements },
  onHistory: async (...page) =>
    combine([await keepRollups(...page), { statements: await recordMeasurements(...page), events: [] }]),
  forget: forgetInRollups,
};
