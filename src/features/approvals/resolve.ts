import * as z from "zod";
import type { Approval } from "../../db/account/approval.ts";
import { answerApproval, statusOf } from "../../decide/approvals.ts";
import type { CallerContext } from "../../http/context.ts";
import { OVERSIGHT_LIMITS } from "../../http/own-windows.ts";
import { idParams, okWith, route } from "../../http/route.ts";
import { ApiError } from "../../platform/errors.ts";
import { APPROVERS } from "../../platform/roles.ts";
import { note, optional } from "../../platform/schemas.ts";
import { findDecision, requireAnswersFor } from "./authority.ts";
import { describeAnswer, prepareAnswer, remember, rememberedSchema } from "./remember.ts";
import { approvalSchema, describeApproval, findApproval } from "./view.ts";

export const resolveApproval = route({
  name: "resolveApproval",
  method: "POST",
  path: "/api/authorize/approval/{id}/resolve",
  summary: "Approve or reject",
  description:
    "The key that asked cannot answer, and a key that is bound to an agent answers only for that one. With a single key, answer by logging in.",
  access: APPROVERS,
  limits: OVERSIGHT_LIMITS,
  errors: ["CONFLICT"],
  params: idParams,
  body: z.object({
    approve: z.boolean(),
    note: optional(note).describe("The agent can read it."),
    remember: optional(z.boolean()).describe(
      "Gives the same input from the same agent this answer for 30 days.",
    ),
  }),
  response: okWith({ approval: approvalSchema, remembered: rememberedSchema.nullable() }),
  async handle(context) {
    const { admission, body } = context;
    const pending = await findAnswerable(context);
    const { decisionId } = pending;
    if (body.approve && !(await describeApproval(context, pending)).action) {
      const message = "The action cannot be shown, so it cannot be approved. Reject it, or let it expire.";
      throw new ApiError("CONFLICT", message, { status: "pending" });
    }
    // Prepared first, so that an answer which cannot be remembered changes nothing.
    const answer = body.remember
      ? await prepareAnswer(context, await findDecision(context, decisionId), body.approve ? "allow" : "deny")
      : undefined;

    const approval = await admission.transact(async (attempt) => {
      const change = answerApproval(attempt, attempt.isRetry ? await findAnswerable(context) : pending, body);
      await attempt.commit(change);
      return change.approval;
    });
    if (answer) await remember(context, answer);
    return {
      ok: true,
      approval: await describeApproval(context, approval),
      remembered: answer ? describeAnswer(answer) : null,
    };
  },
});

async function findAnswerable(context: CallerContext<{ id: string }>): Promise<Approval> {
  const approval = await findApproval(context, context.params.id);
  if (approval.askedBy === context.caller.credential.id) {
    throw new ApiError("FORBIDDEN", "The key that asked cannot answer. Use another key, or log in.");
  }
  requireAnswersFor(context.caller, approval.agentId);
  const status = statusOf(approval);
  if (status !== "pending") throw new ApiError("CONFLICT", `The approval is ${status} already.`, { status });
  return approval;
}
