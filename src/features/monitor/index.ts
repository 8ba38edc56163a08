import type { Feature } from "../../http/feature.ts";
import { forgetInRollups, ROLLUPS_STALE, remakeStale, requeueStaleRollups } from "./rollup/forget.ts";
import { keepRollups } from "./rollup/keep.ts";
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
  ],
  work: { [ROLLUPS_STALE]: (services, { accountId }) => remakeStale(services, accountId) },
  cronJobs: { requeueStaleRollups },
  onHistory: keepRollups,
  forget: forgetInRollups,
};
