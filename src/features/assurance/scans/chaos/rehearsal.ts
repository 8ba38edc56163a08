import { Admission } from "../../../../decide/admission.ts";
import { decide } from "../../../../decide/decide.ts";
import type { Model } from "../../../../decide/model/index.ts";
import type { Outcome } from "../../../../decide/outcome.ts";
import type { AccountStore, Ports } from "../../../../decide/ports.ts";
import type { DecisionRequest } from "../../../../decide/request.ts";
import type { CallerContext } from "../../../../http/context.ts";

export type Ledger = AccountStore["commit"];

export interface Parts {
  /** By default, one that accepts everything and keeps nothing. */
  readonly ledger?: Ledger;
  /** By default, no model is asked. */
  readonly model?: Model;
}

export type Drill = Pick<DecisionRequest, "input" | "riskTolerance">;

/** Runs the decision path under the caller's settings, with a store that is not the account's object. */
export function rehearse(
  { admission, caller }: CallerContext,
  drill: Drill,
  parts: Parts = {},
): Promise<Outcome> {
  const { ledger = async () => undefined, model } = parts;
  const ports: Ports = {
    ...admission.ports,
    store: { read: async () => ({}), commit: ledger },
    modelOf: () => model,
  };
  return decide(new Admission(ports, caller, true), {
    ...drill,
    model: "always",
    approval: "open",
    quota: "draw",
  });
}
