import type { VNode } from "preact";
import type { Approval } from "../../../client/index.ts";
import { Badge, Status } from "../../ui/badge.tsx";

/** Approved, and then left to expire. Its `status` stays `approved`. */
export function hasLapsed({ status, claimable, claimedAt }: Approval): boolean {
  return status === "approved" && !claimable && claimedAt === null;
}

export function ApprovalStatus({ approval }: { approval: Approval }): VNode {
  return hasLapsed(approval) ? <Badge>Expired unclaimed</Badge> : <Status value={approval.status} />;
}
