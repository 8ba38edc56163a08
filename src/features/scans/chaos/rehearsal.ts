import type { EarlierApprovals } from "../../../../durable-objects/account/approvals.ts";
import type { Refusal } from "../../../../durable-objects/account/protocol.ts";
import { decide } from "../../../decide/decide.ts";
import type { Model } from "../../../decide/model/index.ts";
import type { Outcome } from "../../../decide/outcome.ts";
import type { Question } from "../../../decide/question.ts";
import { Admission } from "../../../http/admission.ts";
import type { CallerContext } from "../../../http/context.ts";
import type { Env } from "../../../platform/env.ts";

/** What stands in for the account object's `commit`. */
export type Ledger = () => Promise<Refusal | undefined>;

export interface Parts {
  /** By default, one that accepts everything and keeps nothing. */
  readonly ledger?: Ledger;
  /** By default, no model is asked. */
  readonly model?: Model;
}

export type Drill = Pick<Question, "input" | "riskTolerance">;

const accept: Ledger = () => Promise.resolve(undefined);
const earlierApprovals = (): Promise<EarlierApprovals> =>
  Promise.resolve({ pending: undefined, answered: [] });

/**
 * Runs the production decision path under the caller's settings. The binding of the account objects is
 * replaced, so nothing in that path can reach the live ledger, quota, windows or approvals.
 */
export async function rehearse(live: CallerContext, drill: Drill, parts: Parts = {}): Promise<Outcome> {
  const { ledger = accept, model } = parts;
  const objects = {
    getByName: () => ({ admit: accept, commit: ledger, earlierApprovals }),
  } as unknown as Env["ACCOUNT"];
  const env = { ...live.services.env, ACCOUNT: objects, SERVICE_JURISDICTION: undefined };
  const services = { ...live.services, env };
  const exchange = { ...live, services, responseHeaders: new Map() };
  const admission = await Admission.begin(exchange, live.route, 0);
  return decide(
    { ...exchange, admission },
    { ...drill, model: model ? "always" : "never", standIn: model, approval: "open", quota: "draw" },
  );
}
