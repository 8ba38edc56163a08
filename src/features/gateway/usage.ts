import type { ModelUse } from "../../db/records.ts";
import { recordActivity } from "../../decide/activity.ts";
import type { Model } from "../../decide/model/index.ts";
import { type ChatContext, labelsOf } from "./request.ts";

/** Appends a call's tokens to the ledger. They are spent already, so no quota can refuse this. */
export async function recordUse(context: ChatContext, model: Model, use: ModelUse): Promise<void> {
  const { admission, requestId } = context;
  const activity = { kind: "gateway", name: "gateway.called", subjectId: requestId, model: use } as const;
  const details = { model: model.name, keyOwner: model.keyOwner };
  await admission.transact(({ caller, commit }) =>
    commit({ entries: [recordActivity(caller, activity, labelsOf(context), details)] }),
  );
}
