import type { Caller } from "../../decide/caller.ts";
import type { Model } from "../../decide/model/index.ts";
import type { Exchange } from "../../http/exchange.ts";
import { modelOf } from "../../http/model-headers.ts";
import { ENTITLEMENTS, isEntitled } from "../../plans/entitlements.ts";
import { ApiError } from "../../platform/errors.ts";
import type { ChatContext } from "./request.ts";

const OWN_KEY = "Send your own key for the model in x-model-key";

/** The plan is to blame only where a paid one would get the operator's key. */
export function requireKeyOrPlan({ account }: Caller, { request, services: { settings } }: Exchange): void {
  const isShared = settings.SERVICE_MODEL_URL !== undefined && settings.SERVICE_SHARE_MODEL_KEY;
  if (!isShared || request.headers.get("x-model-key") || isEntitled(account, "operatorModel")) return;
  const requiredPlan = ENTITLEMENTS.operatorModel.lowestPlan;
  throw new ApiError("FORBIDDEN", `${OWN_KEY}, or move to a paid plan.`, { requiredPlan });
}

/** The model that a call goes to. Only a caller who pays for it may choose it. */
export function gatewayModel(context: ChatContext): Model {
  const model = modelOf(context, context.caller);
  if (model?.keyOwner === "caller") return { ...model, name: context.body.model ?? model.name };
  if (model && context.services.settings.SERVICE_SHARE_MODEL_KEY) return model;
  throw notConfigured(context);
}

function notConfigured({ services: { settings } }: ChatContext): ApiError {
  if (settings.SERVICE_MODEL_URL === undefined) {
    const message = `${OWN_KEY}, with x-model-provider: the operator has not set SERVICE_MODEL_URL.`;
    return new ApiError("NOT_CONFIGURED", message, { setting: "SERVICE_MODEL_URL" });
  }
  const message = `${OWN_KEY}: the operator has not set SERVICE_SHARE_MODEL_KEY.`;
  return new ApiError("NOT_CONFIGURED", message, { setting: "SERVICE_SHARE_MODEL_KEY" });
}
