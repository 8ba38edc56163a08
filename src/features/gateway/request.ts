import * as z from "zod";
import type { Labels } from "../../db/records.ts";
import { agentOf, type Caller } from "../../decide/caller.ts";
import type { CallerContext } from "../../http/context.ts";
import { validate } from "../../http/validate.ts";
import { label, optional } from "../../platform/schemas.ts";
import { modelWord } from "../../platform/settings/model.ts";

const part = z.looseObject({ type: z.string(), text: optional(z.string()) });

const message = z.looseObject({
  role: z.string(),
  content: optional(z.union([z.string(), z.array(part)], "must be text or a list of parts")),
});

/** Only what the gateway reads. The provider gets, and checks, the rest. */
export const chatRequest = z.looseObject({
  model: optional(modelWord).describe(
    "Used with your own key. The operator's key runs the operator's model.",
  ),
  messages: z.array(message).min(1),
  stream: optional(z.boolean()),
  stream_options: optional(z.looseObject({ include_usage: optional(z.boolean()) })),
});

export type ChatRequest = z.output<typeof chatRequest>;
export type ChatContext = CallerContext<unknown, unknown, ChatRequest>;
export type Message = z.output<typeof message>;
export type Part = z.output<typeof part>;

export const LABEL_HEADERS = {
  "x-agent-id": "The agent that asks. A key that is bound to one supplies it.",
  "x-customer-id": "Your customer, on whose behalf the agent acts.",
};

const labelHeaders = z.object({ "x-agent-id": optional(label), "x-customer-id": optional(label) });

/** They come in headers because the body is the provider's. */
export function labelsOf({ request, caller }: { request: Request; caller: Caller }): Labels {
  const given = validate(labelHeaders, Object.fromEntries(request.headers));
  return {
    agentId: agentOf(caller, given["x-agent-id"] || undefined),
    customerId: given["x-customer-id"] || undefined,
  };
}
