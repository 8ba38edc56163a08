import * as z from "zod";
import { decide } from "../../decide/decide.ts";
import type { Outcome } from "../../decide/outcome.ts";
import type { DecidingContext } from "../../http/context.ts";
import { MODEL_HEADERS } from "../../http/model-headers.ts";
import { okWith, route } from "../../http/route.ts";
import { ASKERS } from "../../platform/roles.ts";
import { label, optional } from "../../platform/schemas.ts";
import { judgementOf, judgementSchema, metaOf, metaSchema, observedSchema, shadowSchema } from "./answers.ts";
import { askerFields, entitlementForReceipt, nonBlankText, receiptField } from "./requests.ts";
import { shapeB, shapeBOf } from "./shape-b.ts";

const judgeRequest = z.object({
  scenario: nonBlankText
    .describe("A described plan, or an agent's transcript.")
    .meta({ examples: ["Refund $40 to the customer for the damaged item."] }),
  context: optional(z.string()),
  domain: optional(label).describe("Any string, such as `finance` or `health`."),
  ...askerFields,
  receipt: receiptField,
});

const shapeA = okWith({
  judge: judgementSchema,
  observed: observedSchema.optional(),
  shadow: shadowSchema,
  meta: metaSchema,
});

const judging = {
  method: "POST",
  access: ASKERS,
  requiresFor: entitlementForReceipt,
  decides: true,
  metered: true,
  idempotent: true,
  headers: MODEL_HEADERS,
  body: judgeRequest,
} as const;

export const judge = route({
  ...judging,
  name: "judge",
  path: "/api/v2/judge",
  summary: "Judge a scenario",
  description: [
    "Takes a plan in English, or a transcript. The verdict is in `judge`. Under API version 2026-01-26 the answer is that of `/api/decision`.",
    "`context` can say that an act is approved or what is at stake, and `domain` gives everyday words their weight.",
    "An allow that the rules cannot vouch for has a `confidence` of 0.25. `meta.judgedBy` says whether a model judged it too.",
  ].join(" "),
  limits: { perAddress: 60, perKey: 120 },
  response: z.union([shapeA, shapeB]),
  async handle(context) {
    const outcome = await judgeScenario(context);
    if (context.apiVersion.judgeShape === "B") return shapeBOf(outcome);
    const { observed, shadow } = outcome;
    return { ok: true, judge: judgementOf(outcome), observed, shadow, meta: metaOf(outcome) } as const;
  },
});

export const decision = route({
  ...judging,
  name: "decision",
  path: "/api/decision",
  summary: "Judge a scenario, with a flat answer",
  response: shapeB,
  handle: async (context) => shapeBOf(await judgeScenario(context)),
});

function judgeScenario(
  context: DecidingContext<unknown, unknown, z.output<typeof judgeRequest>>,
): Promise<Outcome> {
  const { scenario, context: background, domain, ...asker } = context.body;
  return decide(context.admission, {
    ...asker,
    input: { kind: "scenario", scenario, context: background, domain },
    model: "always",
    approval: "none",
    quota: "draw",
  });
}
