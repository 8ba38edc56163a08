import type { Feature } from "../../http/feature.ts";
import { getCosts } from "./costs.ts";
import { listFingerprints } from "./fingerprint.ts";
import { getForensics } from "./forensics/route.ts";
import { getOverview } from "./overview.ts";
import { forgetInRollups, ROLLUPS_STALE, remakeStale, requeueStaleRollups } from "./rollup/forget.ts";
import { keepRollups } from "./rollup/keep.ts";
import { getSurface } from "./surface.ts";
import { listTenantRisk } from "./tenant-risk.ts";
import { getThreatIntel } from "./threat-intel.ts";
import { getThreatModel } from "./threat-model/route.ts";
import { getUsage } from "./usage.ts";

export { basisFields } from "./figures.ts";
export { type Fingerprint, fingerprintOf } from "./fingerprint.ts";
export { type Overview, overviewOf, overviewSchema } from "./overview.ts";
export { type Surface, surfaceOf } from "./surface.ts";

export const insight: Feature = {
  name: "Insight",
  routes: [
    getOverview,
    listFingerprints,
    getForensics,
    getThreatIntel,
    getSurface,
    getThreatModel,
    listTenantRisk,
    getCosts,
    getUsage,
  ],
  work: { [ROLLUPS_STALE]: (services, { accountId }) => remakeStale(services, accountId) },
  cronJobs: { requeueStaleRollups },
  onHistory: keepRollups,
  forget: forgetInRollups,
};
