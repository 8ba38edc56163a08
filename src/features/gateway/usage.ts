import type { ModelUse } from "../../db/records.ts";
import { recordActivity } from "../../decide/activity.ts";
import type { Model } from "../../decide/model/index.ts";
import { type ChatContext, labelsOf } from "./request.ts";

/** Appends a call's tokens to the ledger. They are spent already, so no quota can refuse this. */
export async function recordUse(context: ChatContext, model: Model, use: ModelUse): Promise<void> {
  const { admission, requestId } = context;
  const activity = { kind: "gateway", name: "gateway.called", subjectId: requestId, model: use } as const;
  const details = { model: model.name, keyOwner: model.keyOwner };
  // Settings may have changed meanwhile. Left to the route, that would repeat the whole call.
  await admission.withCaller((caller) =>
    admission.commit({ entries: [recordActivity(caller, activity, labelsOf(context), details)] }),
  );
}
