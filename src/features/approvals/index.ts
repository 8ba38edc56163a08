import type { Feature } from "../../http/feature.ts";
import { forgetAnswersAgain } from "./after-restore.ts";
import { claimApproval } from "./claim.ts";
import { getApproval, listApprovals } from "./read.ts";
import { resolveApproval } from "./resolve.ts";

export { requireAnswersFor } from "./authority.ts";
export { feedback } from "./feedback.ts";
export { resolve } from "./resolve.ts";
export { approvalSchema, describeApproval, findApproval, MAX_WAIT_SECONDS } from "./view.ts";

export const approvals: Feature = {
  name: "Approvals",
  routes: [listApprovals, getApproval, resolveApproval, claimApproval],
  onUndone: forgetAnswersAgain,
};
