import { type WaitOptions, waitForApproval } from "./approval.ts";
import { GatehouseError } from "./errors.ts";
import type { Input, Methods } from "./operations.ts";
import type { Action, Approval, Authorization, Fact } from "./types.generated.ts";

export type StopReason = "denied" | "rejected" | "expired" | "pending" | "claimed" | "action_mismatch";

/** Gatehouse, or the person who was asked, did not let the action run. The message is fit for the model. */
export class ActionStopped extends GatehouseError {
  override name = "ActionStopped";
  readonly reason: StopReason;
  readonly authorization: Authorization;

  constructor(reason: StopReason, explanation: string, authorization: Authorization) {
    super("ACTION_STOPPED", `Gatehouse stopped this action. ${explanation}`);
    this.reason = reason;
    this.authorization = authorization;
  }
}

export interface PermitOptions extends WaitOptions, Omit<Input<"authorize">, "action" | "facts"> {
  /**
   * Looks at the machine, as `gatherFacts` of `gatehouse/facts` does. It is called again before the claim, so a
   * script that has changed since it was approved does not run.
   */
  readonly facts?: (action: Action) => readonly Fact[] | Promise<readonly Fact[]>;
  /** Called when a person is asked, before the wait. `approval.url` is where they answer. */
  readonly onReview?: (approval: NonNullable<Authorization["approval"]>, asked: Authorization) => unknown;
  /** Called in a session when what the agent last read holds instructions. Give the text to its model. */
  readonly onNotice?: (notice: string) => unknown;
}

/** Resolves only if the action may run now. */
export type Permit = (action: Action, options?: PermitOptions) => Promise<Authorization>;

/** How the question is put: on its own, or as a session's step. */
export type Ask = (question: Input<"authorize">, options: WaitOptions) => Promise<Authorization>;

type Api = Pick<Methods, "getApproval" | "claimApproval">;

export function permitting(api: Api, ask: Ask): Permit {
  const permit: Permit = async (action, options = {}) => {
    const { onReview, onNotice, waitMs, signal, facts: look, ...question } = options;
    const asked = await ask({ ...question, action, facts: await look?.(action) }, { signal });
    if (asked.notice) await onNotice?.(asked.notice);
    if (asked.decision === "allow" && asked.allowed === true) return asked;

    const opened = approvalOf(asked);
    await onReview?.(opened, asked);
    const approval = await waitForApproval(api, opened.id, { waitMs, signal });
    requireNoObjection(approval, asked);
    try {
      await claim(api, { approvalId: approval.id, action, facts: await look?.(action) }, asked, signal);
      return asked;
    } catch (error) {
      // Identical calls share an approval. One of them got it, so this one needs its own.
      if (error instanceof ActionStopped && error.reason === "claimed") return permit(action, options);
      throw error;
    }
  };
  return permit;
}

/** The approval that a stop has opened. Throws if there is none to wait for. */
function approvalOf(asked: Authorization): NonNullable<Authorization["approval"]> {
  if (asked.decision !== "review" && asked.decision !== "deny") {
    throw new GatehouseError("BAD_ANSWER", "The answer holds no decision. Check baseUrl.");
  }
  if (asked.decision === "deny" || !asked.approval)
    throw new ActionStopped("denied", reasonsOf(asked), asked);
  return asked.approval;
}

function requireNoObjection({ status, note, url }: Approval, asked: Authorization): void {
  if (status === "rejected") {
    throw new ActionStopped(status, `A person rejected it${note ? `: ${note}` : "."}`, asked);
  }
  if (status === "pending") {
    throw new ActionStopped(status, `${asked.summary} Nobody has approved it yet at ${url}`, asked);
  }
}

/** The claim is checked again, because the approval may have expired, or a policy may deny the action by now. */
async function claim(
  api: Api,
  claimed: Input<"claimApproval">,
  asked: Authorization,
  signal: AbortSignal | undefined,
): Promise<void> {
  const answer = await api.claimApproval(claimed, { signal }).catch((error: unknown) => {
    if (!(error instanceof GatehouseError && error.code === "CONFLICT")) throw error;
    throw new ActionStopped((error.body.status ?? "denied") as StopReason, error.message, asked);
  });
  if (answer.allowed !== true) throw new GatehouseError("BAD_ANSWER", "The claim was not confirmed.");
}

function reasonsOf({ summary, findings }: Authorization): string {
  const suggestion = findings.find((finding) => finding.suggestion)?.suggestion;
  return suggestion ? `${summary} ${suggestion}` : summary;
}
