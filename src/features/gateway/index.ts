import { waitUntil } from "cloudflare:workers";
import type { Caller } from "../../decide/caller.ts";
import { type DecidingContext, withCaller } from "../../http/context.ts";
import type { Exchange } from "../../http/exchange.ts";
import type { Feature } from "../../http/feature.ts";
import { MODEL_HEADERS } from "../../http/model-headers.ts";
import { type Limits, route } from "../../http/route.ts";
import { allowanceOf } from "../../plans/allowance.ts";
import { ASKERS } from "../../platform/roles.ts";
import { renderForOpenAi } from "./errors.ts";
import { screenMessages } from "./guard.ts";
import { gatewayModel, requireKeyOrPlan } from "./model.ts";
import { ProviderCall } from "./provider-call.ts";
import { relayStream, relayWhole } from "./relay.ts";
import { type Completion, completionSchema } from "./replies.ts";
import { type ChatContext, chatRequest, LABEL_HEADERS, labelsOf } from "./request.ts";

const LIMITS: Limits = { window: "gateway", perAddress: 100, perKey: (plan) => (plan === "free" ? 60 : 500) };

async function chat(
  unchecked: DecidingContext<unknown, unknown, ChatContext["body"]>,
): Promise<Completion | Response> {
  // The key, the rate and the quota are checked before the messages are read.
  await unchecked.admission.transact(({ caller, read }) => read({ allowance: allowanceOf(caller.account) }));
  const context = await withCaller(unchecked);
  const model = gatewayModel(context);
  await screenMessages(context);
  const call = new ProviderCall(context, model);
  const relayed = context.body.stream ? relayStream(context, call) : relayWhole(context, call);
  // The ledger entry is still owed when the client has gone.
  waitUntil(Promise.allSettled([relayed]));
  return relayed;
}

const chatting = {
  method: "POST",
  access: ASKERS,
  limits: LIMITS,
  guard(caller: Caller, exchange: Exchange): void {
    requireKeyOrPlan(caller, exchange);
    // Refuses a bound key that names another agent.
    labelsOf({ caller, request: exchange.request });
  },
  decides: true,
  headers: { ...MODEL_HEADERS, ...LABEL_HEADERS },
  body: chatRequest,
  response: completionSchema,
  produces: ["text/event-stream"],
  errors: ["PLAN_LIMIT_EXCEEDED", "SAFETY_BLOCKED", "NOT_CONFIGURED", "UPSTREAM_ERROR"],
  handle: chat,
} as const;

export const gateway: Feature = {
  name: "Gateway",
  routes: [
    route({
      ...chatting,
      name: "gateway",
      path: "/api/gateway",
      summary: "Call a model, with its messages screened and its tool calls judged",
      description: "Takes an OpenAI chat request. A stop is a 451, or an error event in a stream.",
    }),
    route({
      ...chatting,
      name: "chatCompletions",
      path: "/api/gateway/chat/completions",
      summary: "The gateway, for OpenAI clients",
      description: "As `/api/gateway`, but every error is in OpenAI's format.",
      renderError: renderForOpenAi,
    }),
  ],
};
