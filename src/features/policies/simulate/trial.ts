import * as z from "zod";
import { storedFindings } from "../../../decide/record.ts";
import {
  type Action,
  DECISIONS,
  type Effect,
  effectsOf,
  type Masker,
  maskerOf,
  quote,
  type Subject,
} from "../../../engine/index.ts";
import type { Frozen } from "../../../http/route.ts";
import { findingSchema, score, shadowSchema } from "../../decisions/index.ts";
import { type Comparison, compare } from "./draft.ts";

const MAX_SHOWN_EFFECTS = 20;

const effectSchema = z.object({
  kind: z.string(),
  asset: z.string(),
  target: z.string(),
  reach: z.string(),
  reversible: z.boolean(),
  host: z.string(),
  program: z.string(),
  command: z.string(),
  amount: z.number().optional(),
  currency: z.string(),
});

export const trialSchema = z.object({
  decision: z.enum(DECISIONS).describe("Under the draft."),
  current: z.enum(DECISIONS).describe("Under today's settings."),
  riskScore: score,
  summary: z.string(),
  findings: z.array(findingSchema),
  shadow: shadowSchema,
  effectCount: z.int(),
  effects: z.array(effectSchema).describe(`The first ${MAX_SHOWN_EFFECTS}, masked and shortened.`),
});

/** What the rules and the policies would say of an action. */
export function tryAction(
  action: Action,
  asker: Pick<Subject, "agentId" | "customerId">,
  comparison: Comparison,
): Frozen<z.output<typeof trialSchema>> {
  const effects = effectsOf({ kind: "action", action });
  const { before, after } = compare({ ...asker, action, effects }, comparison);
  const masker = maskerOf({ kind: "action", action });
  const verdict = masker.verdict(after.verdict);
  return {
    decision: verdict.decision,
    current: before.verdict.decision,
    riskScore: verdict.riskScore,
    summary: verdict.summary,
    findings: storedFindings(verdict),
    shadow: after.shadow,
    effectCount: effects.length,
    effects: after.effects.slice(0, MAX_SHOWN_EFFECTS).map((effect) => presentEffect(effect, masker)),
  };
}

function presentEffect(effect: Effect, masker: Masker): z.output<typeof effectSchema> {
  const { kind, asset, reach, reversible, amount } = effect;
  const shown = (text = ""): string => quote(masker.text(text));
  return {
    kind,
    asset,
    target: shown(effect.target),
    reach,
    reversible,
    host: shown(effect.host),
    program: shown(effect.program),
    command: shown(effect.command),
    amount: Number.isFinite(amount) ? amount : undefined,
    currency: shown(effect.currency),
  };
}
