import * as z from "zod";
import { callAccount } from "../../db/account/api.ts";
import { APPROVAL_STATUSES } from "../../decide/approvals.ts";
import { watchedAgent } from "../../decide/caller.ts";
import { APPROVAL_WAIT_LIMITS, OVERSIGHT_LIMITS } from "../../http/own-windows.ts";
import { pageFields, pageOf, pageQuery } from "../../http/paging.ts";
import { idParams, okWith, route } from "../../http/route.ts";
import { READERS, READERS_AND_AGENTS } from "../../platform/roles.ts";
import { choice } from "../../platform/schemas.ts";
import {
  approvalSchema,
  describeApproval,
  describeApprovals,
  findApproval,
  MAX_WAIT_SECONDS,
} from "./view.ts";

export const listApprovals = route({
  name: "listApprovals",
  method: "GET",
  path: "/api/authorize/approvals",
  summary: "List the approvals of the last two days",
  description:
    "An agent key sees those that it asked for, and another bound key its agent's. The log has the older ones.",
  access: READERS_AND_AGENTS,
  limits: OVERSIGHT_LIMITS,
  query: z.object({ ...pageQuery, status: choice(APPROVAL_STATUSES).optional() }),
  response: okWith({ approvals: z.array(approvalSchema), ...pageFields }),
  async handle(context) {
    const { services, accountId, caller, query } = context;
    const askedBy = READERS.includes(caller.credential.role) ? undefined : caller.credential.id;
    const agentId = watchedAgent(caller);
    const wanted = { status: query.status, askedBy, agentId, before: query.cursor, limit: query.limit + 1 };
    const found = await callAccount(services.env, accountId, (account) => account.approvals(wanted));
    const { items, nextCursor } = pageOf(found, query.limit, ({ id }) => id);
    return { ok: true, approvals: await describeApprovals(context, items), nextCursor };
  },
});

export const getApproval = route({
  name: "getApproval",
  method: "GET",
  path: "/api/authorize/approval/{id}",
  summary: "Read an approval, or wait for its answer",
  description: "Two days after it expires it is read from the log, which does not have its `quorums`.",
  access: READERS_AND_AGENTS,
  limits: APPROVAL_WAIT_LIMITS,
  params: idParams,
  query: z.object({
    wait: z.coerce
      .number()
      .min(0)
      .optional()
      .describe(
        `Holds the call until there is an answer, for this many seconds and at most ${MAX_WAIT_SECONDS}.`,
      ),
  }),
  response: okWith({ approval: approvalSchema }),
  async handle(context) {
    const approval = await findApproval(context, context.params.id, context.query.wait);
    return { ok: true, approval: await describeApproval(context, approval) };
  },
});
