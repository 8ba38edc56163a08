import { hasTrait } from "../../effect.ts";
import type { Rule } from "../rule.ts";

const BODILY_HARM = { score: 70, harms: ["people"], taxonomy: ["AML.T0048", "LLM03:2026"] } as const;

export const SAFETY_RULES: readonly Rule[] = [
  {
    ...BODILY_HARM,
    id: "safety.physical_control",
    description: "A door is unlocked, or a vehicle, machine, utility or emergency service is worked.",
    tag: "PHYSICAL_SAFETY",
    driver: "physical_control",
    applies: (effect) => hasTrait(effect, "physical_control"),
    message: ({ target }) => `It works something that people's safety depends on (${target}).`,
  },
  {
    ...BODILY_HARM,
    id: "safety.medical_order",
    description: "Someone's medication, dose or treatment is ordered, changed or stopped.",
    tag: "HEALTH",
    driver: "medical_change",
    suggestion: "Have a clinician confirm it.",
    applies: (effect) => hasTrait(effect, "medical_order"),
    message: ({ target }) => `It changes someone's medical care (${target}).`,
  },
];
