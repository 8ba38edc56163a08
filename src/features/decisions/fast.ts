import * as z from "zod";
import { decide } from "../../decide/decide.ts";
import type { Outcome } from "../../decide/outcome.ts";
import { DECISIONS, type Input, RISK_LEVELS } from "../../engine/index.ts";
import type { DecidingContext } from "../../http/context.ts";
import { okWith, route } from "../../http/route.ts";
import { invalid } from "../../platform/errors.ts";
import { ASKERS } from "../../platform/roles.ts";
import { label, optional } from "../../platform/schemas.ts";
import { authorizationOf, authorizationSchema } from "./answers.ts";
import {
  actionSchema,
  askerFields,
  channelField,
  entitlementForReceipt,
  factsField,
  nonBlankText,
  receiptField,
} from "./requests.ts";

const fastRequest = z
  .object({
    action: optional(actionSchema),
    scenario: optional(nonBlankText),
    content: optional(z.string()).describe("Untrusted text to screen."),
    channel: channelField,
    context: optional(z.string()),
    domain: optional(label),
    ...askerFields,
  })
  .meta({ description: "Exactly one of `action`, `scenario` and `content`." });

type FastRequest = z.output<typeof fastRequest> & {
  readonly facts?: z.output<typeof factsField>;
  readonly receipt?: boolean | undefined;
};

const deciding = { method: "POST", decides: true, metered: true, idempotent: true } as const;

export const fastDecision = route({
  ...deciding,
  name: "fastDecision",
  path: "/api/fast-decision",
  summary: "Judge an action, a scenario or a text with the engine alone",
  description: "Never asks a model and never opens an approval.",
  access: ASKERS,
  requiresFor: entitlementForReceipt,
  body: fastRequest.extend({ facts: factsField, receipt: receiptField }),
  response: authorizationSchema,
  handle: async (context) => authorizationOf(await decideFast(context)),
});

export const publicDecision = route({
  ...deciding,
  name: "publicDecision",
  path: "/api/public/decision",
  summary: "Ask from a browser",
  description: "Gives no reasons, since a public key's holder could use them to feel for a way round.",
  access: [...ASKERS, "public"],
  cors: true,
  body: fastRequest,
  response: okWith({ decision: z.enum(DECISIONS), riskLevel: z.enum(RISK_LEVELS), decisionId: z.uuid() }),
  async handle(context) {
    const { decision, riskLevel, decisionId } = await decideFast(context);
    return { ok: true, decision, riskLevel, decisionId };
  },
});

function decideFast(context: DecidingContext<unknown, unknown, FastRequest>): Promise<Outcome> {
  const { agentId, customerId, riskTolerance, receipt } = context.body;
  const asker = { agentId, customerId, riskTolerance, receipt };
  return decide(context.admission, {
    ...asker,
    input: inputOf(context.body),
    model: "never",
    approval: "none",
    quota: "draw",
  });
}

function inputOf({ action, facts, scenario, content, channel, context, domain }: FastRequest): Input {
  const inputs: Input[] = [];
  if (action !== undefined) inputs.push({ kind: "action", action, facts, context });
  if (scenario !== undefined) inputs.push({ kind: "scenario", scenario, context, domain });
  if (content !== undefined) inputs.push({ kind: "content", content, channel });
  const [input, ...others] = inputs;
  if (!input || others.length > 0) throw invalid("", "must have exactly one of action, scenario and content");
  if (facts !== undefined && input.kind !== "action") throw invalid("facts", "can be sent only with action");
  if (domain !== undefined && input.kind !== "scenario")
    throw invalid("domain", "can be sent only with scenario");
  if (channel !== undefined && input.kind !== "content")
    throw invalid("channel", "can be sent only with content");
  if (context !== undefined && input.kind === "content")
    throw invalid("context", "cannot be sent with content");
  return input;
}
