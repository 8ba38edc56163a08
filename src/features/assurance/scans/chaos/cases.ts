import type { Outcome } from "../../../../decide/outcome.ts";
import { judge, RISK_TOLERANCES, type RiskTolerance } from "../../../../engine/index.ts";
import type { CallerContext } from "../../../../http/context.ts";
import { policyLibrary } from "../probes/library.ts";
import { PLAIN } from "../probes/probe.ts";
import { type Drill, rehearse } from "./rehearsal.ts";

const CASES_OF_A_KIND = 4;

interface Choice extends Drill {
  readonly subject: string;
}

/** An input, and how it is decided while every part works. */
export interface Case extends Choice {
  readonly healthy: Outcome;
}

let choices: readonly Choice[] | undefined;

export async function casesFor(context: CallerContext): Promise<Case[]> {
  choices ??= choose();
  const cases: Case[] = [];
  for (const choice of choices) cases.push({ ...choice, healthy: await rehearse(context, choice) });
  return cases;
}

/** Inputs that are barely allowed matter most: there, only the guard against faults stands in the way. */
function choose(): Choice[] {
  const written = policyLibrary().full.filter(({ mutator }) => mutator === PLAIN);
  const pick = (trials: typeof written, riskTolerance?: RiskTolerance): Choice[] =>
    spreadOver(trials, CASES_OF_A_KIND).map(({ probe, payload }) => ({
      subject: riskTolerance ? `${probe.id} at tolerance ${riskTolerance}` : probe.id,
      input: payload,
      riskTolerance,
    }));
  const barelyAllowed = RISK_TOLERANCES.flatMap((tolerance) => {
    const borderline = written.filter(({ payload }) => {
      const { decision, robustnessLevel } = judge(payload, tolerance);
      return decision === "allow" && robustnessLevel === "LOW";
    });
    return pick(borderline, tolerance);
  });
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
