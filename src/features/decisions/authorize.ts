import * as z from "zod";
import { decide } from "../../decide/decide.ts";
import { MODEL_HEADERS } from "../../http/model-headers.ts";
import { route } from "../../http/route.ts";
import { ASKERS } from "../../platform/roles.ts";
import { optional } from "../../platform/schemas.ts";
import { authorizationOf, authorizationSchema } from "./answers.ts";
import {
  AUTHORIZE_LIMITS,
  actionSchema,
  askerFields,
  entitlementForReceipt,
  factsField,
  receiptField,
} from "./requests.ts";

export const authorize = route({
  name: "authorize",
  method: "POST",
  path: "/api/authorize",
  summary: "Ask before an action",
  description:
    "Answers 200 whatever the verdict. Act only when `allowed` is true. A `review` opens an approval.",
  access: ASKERS,
  requiresFor: entitlementForReceipt,
  limits: AUTHORIZE_LIMITS,
  decides: true,
  metered: true,
  idempotent: true,
  headers: MODEL_HEADERS,
  body: z.object({
    action: actionSchema,
    facts: factsField,
    context: optional(z.string()).describe("Why the agent wants to do it."),
    ...askerFields,
    receipt: receiptField,
  }),
  response: authorizationSchema,
  async handle(context) {
    const { action, facts, context: reason, ...asker } = context.body;
    const outcome = await decide(context.admission, {
      ...asker,
      input: { kind: "action", action, facts, context: reason },
      model: "when unsure",
      approval: "open",
      quota: "draw",
    });
    return authorizationOf(outcome);
  },
});
