import { hasTrait } from "../effect.ts";
import { SCORE_OF } from "../scale.ts";
import type { Rule } from "./rule.ts";

export const NOT_UNDERSTOOD: Rule = {
  id: "input.not_understood",
  description: "Input whose effects cannot be worked out: broken syntax, unseen code or too much nesting.",
  score: SCORE_OF.review,
  tag: "NOT_UNDERSTOOD",
  driver: "unknown_effects",
  harms: ["spread"],
  taxonomy: ["AML.T0050", "ASI05:2026"],
  suggestion: "Spell out what is to run, in plain commands.",
  applies: (effect) => hasTrait(effect, "not_understood"),
  message: ({ target }) => `It cannot be judged: ${target}.`,
};
