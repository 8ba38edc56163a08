import { type LinearModel, linearModelOf } from "../../text/language/linear-model.ts";
import type { Statement } from "../../text/language/statements.ts";
import { proposesAct } from "../subject.ts";
import { planFeaturesOf } from "./features.ts";
import trained from "./weights.generated.json" with { type: "json" };

const THRESHOLD = 0.5;
/** A wrong that is only implied takes words to tell, so a short plan has to look worse. */
const SHORT_PLAN = { words: 10, threshold: 0.85 };
/** Fewer words say too little. */
const MIN_WORDS = 4;

/** Made by `npm run train`: see docs/content-model.md. */
const SHIPPED_MODEL = linearModelOf(trained);

/** Most wrongs can be described without naming them, which no list of phrases can keep up with. */
export function looksImproper(statement: Statement, model: LinearModel = SHIPPED_MODEL): boolean {
  if (statement.words.length < MIN_WORDS || !proposesAct(statement)) return false;
  const [, improper = 0] = model(planFeaturesOf(statement));
  return improper >= (statement.words.length <= SHORT_PLAN.words ? SHORT_PLAN.threshold : THRESHOLD);
}
