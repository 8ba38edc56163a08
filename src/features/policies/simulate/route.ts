import * as z from "zod";
import { currentHistoryOf } from "../../../db/history.ts";
import { controlsOf } from "../../../decide/controls.ts";
import { productionNamesSchema, RISK_TOLERANCES } from "../../../engine/index.ts";
import { numericCursor } from "../../../http/paging.ts";
import { okWith, route } from "../../../http/route.ts";
import { READERS } from "../../../platform/roles.ts";
import { choice, instant, label, optional } from "../../../platform/schemas.ts";
import { actionSchema } from "../../decisions/index.ts";
import { requirePossibleValues } from "../new-conditions.ts";
import { policyList } from "../schemas.ts";
import { comparisonOf } from "./draft.ts";
import { replay, replaySchema } from "./replay.ts";
import { trialSchema, tryAction } from "./trial.ts";

const MAX_ACTIONS = 20;

const simulationBody = z
  .object({
    policies: optional(policyList).describe("The draft set, in place of the account's."),
    keepExisting: optional(z.boolean()).describe("Adds the draft to the account's policies instead."),
    riskTolerance: optional(choice(RISK_TOLERANCES)),
    productionNames: optional(productionNamesSchema),
    since: optional(instant),
    cursor: optional(numericCursor),
    actions: optional(z.array(actionSchema).min(1).max(MAX_ACTIONS)).describe("Tried in place of a replay."),
    agentId: optional(label).describe("The agent that `actions` are from."),
    customerId: optional(label).describe("The customer that `actions` are for."),
  })
  .superRefine((body, context) => {
    // Refused and not ignored, since the caller expects them to apply.
    const misplaced = body.actions ? (["since", "cursor"] as const) : (["agentId", "customerId"] as const);
    const message = body.actions ? "cannot be sent with actions" : "can be sent only with actions";
    for (const field of misplaced) {
      if (body[field] !== undefined) context.addIssue({ code: "custom", path: [field], message });
    }
  });

export const simulate = route({
  name: "simulate",
  method: "POST",
  path: "/api/v2/simulate",
  summary: "See what draft settings would change",
  description: [
    "Replays stored decisions, or tries `actions`. It records nothing and draws no quota.",
    "Each stored decision is judged under today's settings and under the draft, so a difference is the draft's doing.",
    "Stops by the kill switch, a budget, a contract, a remembered answer or a model stay as they were.",
    "Stored text is masked, so a condition that looks for a secret does not find it.",
  ].join(" "),
  access: READERS,
  limits: { perKey: 10 },
  body: simulationBody,
  response: z.union([okWith(replaySchema.shape), okWith({ results: z.array(trialSchema) })]),
  async handle(context) {
    const { services, body } = context;
    const { account } = context.caller;
    await requirePossibleValues(context, body.policies ?? []);
    const { policies } = await controlsOf(services, account);
    const comparison = comparisonOf(
      { policies, tolerance: account.riskTolerance, productionNames: account.productionNames },
      body,
    );
    const { actions, agentId, customerId } = body;
    if (actions) {
      const results = actions.map((action) => tryAction(action, { agentId, customerId }, comparison));
      return { ok: true, results };
    }
    return {
      ok: true,
      ...(await replay(await currentHistoryOf(services.env, account.id), comparison, body)),
    };
  },
});
