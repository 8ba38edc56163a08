import { waitUntil } from "cloudflare:workers";
import * as z from "zod";
import type { Caller } from "../../decide/caller.ts";
import type { Exchange } from "../../http/exchange.ts";
import type { Feature } from "../../http/feature.ts";
import { MODEL_HEADERS } from "../../http/model-headers.ts";
import { type Limits, type Route, route } from "../../http/route.ts";
import { ASKERS } from "../../platform/roles.ts";
import { chat } from "./chat/index.ts";
import { completionSchema } from "./chat/schemas.ts";
import { rendererOf } from "./errors.ts";
import { messages } from "./messages/index.ts";
import { requireKeyOrPlan } from "./model.ts";
import { countTokens, listModels } from "./pass-through.ts";
import type { Protocol } from "./protocol.ts";
import { relay } from "./relay.ts";
import { GATEWAY_HEADERS, labelsOf, readTurn } from "./request.ts";
import { compaction, responses } from "./responses/index.ts";
import { withRoom } from "./room.ts";

const LIMITS: Limits = { window: "gateway", perAddress: 100, perKey: (plan) => (plan === "free" ? 60 : 500) };

const common = {
  access: ASKERS,
  limits: LIMITS,
  guard(caller: Caller, exchange: Exchange): void {
    requireKeyOrPlan(caller, exchange);
    // Refuses a bound key that names another agent.
    labelsOf(exchange.request, caller);
  },
  headers: MODEL_HEADERS,
  response: z.looseObject({}).describe("In the provider's own format."),
  errors: ["NOT_CONFIGURED", "UPSTREAM_ERROR"],
} as const;

type Naming = Pick<Route, "name" | "path" | "summary" | "description" | "response">;

function guarded(protocol: Protocol, naming: Naming): Route {
  return route({
    ...common,
    method: "POST",
    decides: true,
    headers: { ...MODEL_HEADERS, ...GATEWAY_HEADERS },
    ownBody: protocol.request,
    produces: ["text/event-stream"],
    errors: [...common.errors, "PLAN_LIMIT_EXCEEDED", "SAFETY_BLOCKED"],
    ...naming,
    handle: (context) =>
      withRoom(context, async (makeRoom) => {
        const relayed = relay(await readTurn(context, protocol, makeRoom));
        // The ledger entry is still owed when the client has gone.
        waitUntil(Promise.allSettled([relayed]));
        return relayed;
      }),
  });
}

function counting(protocol: Protocol, providerPath: string, naming: Naming): Route {
  return route({
    ...common,
    method: "POST",
    decides: true,
    ownBody: protocol.request,
    errors: [...common.errors, "PLAN_LIMIT_EXCEEDED"],
    ...naming,
    handle: (context) =>
      withRoom(context, async (makeRoom) =>
        countTokens(await readTurn(context, protocol, makeRoom), providerPath),
      ),
  });
}

function listing(protocol: Protocol, naming: Naming): Route {
  return route({ ...common, method: "GET", ...naming, handle: (context) => listModels(context, protocol) });
}

function withErrorsOf(protocol: Protocol, routes: readonly Route[]): Route[] {
  return routes.map((each) => ({ ...each, renderError: rendererOf(protocol) }));
}

const RECOVERY = [
  "The model is told of a stopped call and goes on, and a review waits for its approval.",
  "A stored response in which a call was stopped can be continued only here, and for a day.",
  "When the provider refuses a request, its status and error are passed on.",
].join(" ");

export const gateway: Feature = {
  name: "Gateway",
  routes: [
    guarded(chat, {
      name: "gateway",
      path: "/api/gateway",
      summary: "Call a model, with its messages screened and its tool calls judged",
      description:
        "Takes an OpenAI chat request. A stop is a 451 with each decision in `stops`, or an error event in a stream. A provider's error is a 502, with its status and codes in `provider`.",
      response: completionSchema,
    }),
    ...withErrorsOf(responses, [
      guarded(chat, {
        name: "chatCompletions",
        path: "/api/gateway/chat/completions",
        summary: "The gateway, for OpenAI's Chat Completions",
        description: "As `/api/gateway`, but every error is in OpenAI's format.",
        response: completionSchema,
      }),
      guarded(responses, {
        name: "gatewayResponses",
        path: "/api/gateway/responses",
        summary: "The gateway, for OpenAI's Responses",
        description: RECOVERY,
      }),
      guarded(compaction, {
        name: "gatewayCompact",
        path: "/api/gateway/responses/compact",
        summary: "Have the provider compact a conversation, once it is screened",
      }),
      counting(responses, "/responses/input_tokens", {
        name: "gatewayInputTokens",
        path: "/api/gateway/responses/input_tokens",
        summary: "Have the provider count the tokens of a Responses request",
      }),
      listing(responses, {
        name: "gatewayOpenAiModels",
        path: "/api/gateway/models",
        summary: "List the provider's models, for OpenAI's clients",
      }),
    ]),
    ...withErrorsOf(messages, [
      guarded(messages, {
        name: "gatewayMessages",
        path: "/api/gateway/v1/messages",
        summary: "The gateway, for Anthropic's Messages",
        description: RECOVERY,
      }),
      counting(messages, "/messages/count_tokens", {
        name: "gatewayCountTokens",
        path: "/api/gateway/v1/messages/count_tokens",
        summary: "Have the provider count the tokens of a Messages request",
      }),
      listing(messages, {
        name: "gatewayAnthropicModels",
        path: "/api/gateway/v1/models",
        summary: "List the provider's models, for Anthropic's clients",
      }),
    ]),
  ],
};
