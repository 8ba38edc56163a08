import * as z from "zod";
import { claim } from "../../decide/claim.ts";
import { okWith, route } from "../../http/route.ts";
import { ASKERS } from "../../platform/roles.ts";
import { label } from "../../platform/schemas.ts";
import { actionSchema, factsField } from "../decisions/index.ts";

export const claimApproval = route({
  name: "claimApproval",
  method: "POST",
  path: "/api/authorize/approval/claim",
  summary: "Claim an approval, once, just before acting",
  description:
    "A 409 has a `status`: `pending`, `rejected`, `expired`, `claimed`, `action_mismatch` or `denied`. It spends nothing.",
  access: ASKERS,
  idempotent: true,
  errors: ["NOT_FOUND"],
  body: z.object({ approvalId: label, action: actionSchema, facts: factsField }),
  response: okWith({ allowed: z.literal(true), approvalId: z.string(), decisionId: z.string() }),
  handle: ({ admission, body }) => claim(admission, body.approvalId, body.action, body.facts),
});
