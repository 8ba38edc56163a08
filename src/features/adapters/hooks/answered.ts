import { reportRan } from "../../../decide/ran.ts";
import type { Action } from "../../../engine/input.ts";
import type { CallerContext } from "../../../http/context.ts";

export function closeAnsweredApproval(context: CallerContext, action: Action, host: string): Promise<void> {
  return reportRan(context, { action, sessionId: undefined, reportedBy: host });
}
