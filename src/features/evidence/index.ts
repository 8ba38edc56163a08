import type { Feature } from "../../http/feature.ts";
import { ARCHIVE_DUE } from "../../platform/work.ts";
import { anchoringRoutes } from "./anchoring/routes.ts";
import { deleteArchive } from "./archive/forget.ts";
import { archiveHistory, queueArchiving } from "./archive/schedule.ts";
import { exportLedger } from "./export/route.ts";
import { getJwks, getProof, getReceipt } from "./proof-routes.ts";
import { continueErasure, ERASURE_DUE, eraseCustomer, requeueErasures } from "./retention/erase.ts";
import { expireText, queueRetention, RETENTION_DUE } from "./retention/expire.ts";
import { verifyDecision } from "./verify-decision.ts";

export { listAnchors } from "./anchoring/anchors.ts";
export { recoverLog } from "./anchoring/log-copies.ts";
export { listSegment, SEGMENT_ENTRIES } from "./archive/move.ts";
export {
  type Clause,
  FRAMEWORK_IDS,
  FRAMEWORKS,
  type FrameworkId,
  minimumDaysOf,
  type Topic,
} from "./frameworks.ts";
export { actionsBehind, describeEntry, entrySchema } from "./log/entry.ts";
export { logs } from "./log/routes.ts";
export { ERASURE_DUE } from "./retention/erase.ts";
export { daysKept } from "./retention/period.ts";
export { isErasing, repeatErasure, repeatRetention } from "./retention/repeat.ts";

export const evidence: Feature = {
  name: "Evidence",
  routes: [getJwks, getReceipt, verifyDecision, getProof, ...anchoringRoutes, exportLedger, eraseCustomer],
  work: { [RETENTION_DUE]: expireText, [ERASURE_DUE]: continueErasure, [ARCHIVE_DUE]: archiveHistory },
  cronJobs: { queueRetention, requeueErasures, queueArchiving },
  forget: deleteArchive,
};
