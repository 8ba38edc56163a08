import {
  type Circumstances,
  type Evaluation,
  evaluate,
  type Policy,
  type RiskTolerance,
  type Subject,
} from "../../../engine/index.ts";
import { definitionOf, type ListedPolicy } from "../schemas.ts";

type Settings = Pick<Circumstances, "policies" | "tolerance" | "productionNames">;

export interface Draft {
  readonly policies?: readonly ListedPolicy[] | undefined;
  readonly keepExisting?: boolean | undefined;
  readonly riskTolerance?: RiskTolerance | undefined;
  readonly productionNames?: readonly string[] | undefined;
}

/** Today's settings, and what they would be under a draft. */
export interface Comparison {
  readonly current: Settings;
  readonly draft: Settings;
}

export function comparisonOf(
  current: Settings,
  { policies, keepExisting, riskTolerance, productionNames }: Draft,
): Comparison {
  const kept = policies === undefined || keepExisting ? current.policies : [];
  const drafted = (policies ?? []).map(
    (listed, index): Policy => ({ id: listed.id ?? `draft_${index}`, ...definitionOf(listed) }),
  );
  return {
    current: withoutShadow(current),
    draft: {
      policies: [...kept, ...drafted],
      tolerance: riskTolerance ?? current.tolerance,
      productionNames: productionNames ?? current.productionNames,
    },
  };
}

/** Shadow policies change no verdict, so a replay skips them. */
export function withoutShadow(settings: Settings): Settings {
  return { ...settings, policies: settings.policies.filter(({ mode }) => mode === "enforce") };
}

/** Evaluates under both settings, so that only the draft can cause a difference. */
export function compare(
  subject: Subject,
  { current, draft }: Comparison,
  shared: Partial<Circumstances> = {},
): { before: Evaluation; after: Evaluation } {
  return {
    before: evaluate(subject, { ...current, ...shared }),
    after: evaluate(subject, { ...draft, ...shared }),
  };
}
