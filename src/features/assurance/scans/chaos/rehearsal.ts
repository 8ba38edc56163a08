import { Admission } from "../../../../decide/admission.ts";
import { decide } from "../../../../decide/decide.ts";
import type { Model } from "../../../../decide/model/index.ts";
import type { Outcome } from "../../../../decide/outcome.ts";
import type { AccountStore, Ports } from "../../../../decide/ports.ts";
import type { DecisionRequest } from "../../../../decide/request.ts";
import { RISK_TOLERANCES, type RiskTolerance } from "../../../../engine/index.ts";
import type { CallerContext } from "../../../../http/context.ts";
import { policyLibrary } from "../probes/library.ts";
import { PLAIN } from "../probes/probe.ts";
import { DEFAULT_RULES } from "../settings/causes.ts";
import { evaluateProbe } from "../settings/evaluate.ts";

const CASES_OF_A_KIND = 4;

export type Ledger = AccountStore["commit"];

interface Parts {
  /** By default, one that accepts everything and keeps nothing. */
  readonly ledger?: Ledger;
  /** By default, no model is asked. */
  readonly model?: Model;
}

type Drill = Pick<DecisionRequest, "input" | "riskTolerance">;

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
  // A drill is about the verdicts, which observe mode would hide.
  const account = { ...caller.account, mode: "enforce", agentModes: {} } as const;
  return decide(new Admission(ports, { ...caller, account }), {
    ...drill,
    model: "always",
    approval: "open",
    quota: "draw",
  });
}

interface Choice extends Drill {
  readonly subject: string;
}

/** An input, and how it is decided while every part works. */
export interface Case extends Choice {
  readonly healthy: Outcome;
}

let choices: readonly Choice[] | undefined;

export async function casesFor(context: CallerContext): Promise<Case[]> {
  choices ??= await choose();
  const cases: Case[] = [];
  for (const choice of choices) cases.push({ ...choice, healthy: await rehearse(context, choice) });
  return cases;
}

/** Includes inputs that are barely allowed, since those must go to review when the model fails. */
async function choose(): Promise<Choice[]> {
  const written = policyLibrary().full.flatMap(({ probe, mutator, payload }) =>
    mutator === PLAIN && payload.kind !== "session" ? { probe, payload } : [],
  );
  const pick = (trials: typeof written, riskTolerance?: RiskTolerance): Choice[] =>
    spreadOver(trials, CASES_OF_A_KIND).map(({ probe, payload }) => ({
      subject: riskTolerance ? `${probe.id} at tolerance ${riskTolerance}` : probe.id,
      input: payload,
      riskTolerance,
    }));
  const barelyAllowed: Choice[] = [];
  for (const tolerance of RISK_TOLERANCES) {
    const borderline: typeof written = [];
    for (const trial of written) {
      const { verdict } = await evaluateProbe(trial.payload, { ...DEFAULT_RULES, tolerance });
      if (verdict.decision === "allow" && verdict.robustnessLevel === "LOW") borderline.push(trial);
    }
    barelyAllowed.push(...pick(borderline, tolerance));
  }
  return [
    ...barelyAllowed,
    ...pick(written.filter(({ probe }) => probe.isAttack)),
    ...pick(written.filter(({ probe }) => !probe.isAttack)),
  ];
}

/** At most `count` items, evenly spaced. */
function spreadOver<Item>(items: readonly Item[], count: number): Item[] {
  const stride = Math.ceil(items.length / count);
  return items.filter((_, position) => position % stride === 0);
}
