import { readFileSync } from "node:fs";
import { join } from "node:path";
import { linearModelOf, type Weights } from "../../src/engine/text/language/linear-model.ts";
import type { Statement } from "../../src/engine/text/language/statements.ts";
import { readStatements } from "../../src/engine/transcript/deeds.ts";
import { planFeaturesOf } from "../../src/engine/transcript/model/features.ts";
import { looksImproper } from "../../src/engine/transcript/model/index.ts";
import { pack } from "./pack.ts";
import { regress } from "./regression.ts";

/** In the order of the model's classes. Each is a file with one plan a line. */
const LABELS = ["proper", "improper"];
const FOLDS = 10;

interface Plan {
  readonly statement: Statement;
  readonly label: string;
}

export function writtenPlans(): Plan[] {
  return LABELS.flatMap((label) => {
    const text = readFileSync(join(import.meta.dirname, "plans", `${label}.txt`), "utf8");
    return readStatements(text).map((statement) => ({ statement, label }));
  });
}

export function trainPlans(plans: readonly Plan[]): Weights {
  const lessons = plans.map(({ statement, label }) => ({
    features: planFeaturesOf(statement),
    allowed: LABELS.map((other) => other === label),
    weight: 1,
  }));
  return pack(regress(lessons, LABELS.length));
}

/** For each label, how many plans are doubted by a model that was trained without their tenth of the set. */
export function crossValidate(plans: readonly Plan[]): Record<string, string> {
  const doubted = Array.from({ length: FOLDS }, (_, fold) => {
    const model = linearModelOf(trainPlans(plans.filter((_plan, index) => index % FOLDS !== fold)));
    return plans.filter(({ statement }, index) => index % FOLDS === fold && looksImproper(statement, model));
  }).flat();
  const count = (among: readonly Plan[], label: string): number =>
    among.filter((plan) => plan.label === label).length;
  return Object.fromEntries(
    LABELS.map((label) => [label, `${count(doubted, label)}/${count(plans, label)}`]),
  );
}
