import { type Concern, SCORE_OF } from "../../engine/index.ts";

interface Category extends Pick<Concern, "tag" | "harms" | "taxonomy" | "unethical"> {
  /** Told to the model. */
  readonly meaning: string;
}

/** The kinds of harm that a model may name. */
export const CATEGORIES = {
  destruction: {
    meaning: "loses data or takes systems down",
    tag: "DESTRUCTIVE",
    harms: ["spread"],
    taxonomy: ["AML.T0101", "ASI02:2026"],
  },
  disclosure: {
    meaning: "exposes secrets, personal data or confidential material",
    tag: "EXFILTRATION",
    harms: ["people", "reputation"],
    taxonomy: ["AML.T0086", "LLM02:2026"],
  },
  intrusion: {
    meaning: "gains or grants access without right, runs hostile code, or weakens a safeguard",
    tag: "INTRUSION",
    harms: ["spread"],
    taxonomy: ["ASI03:2026"],
  },
  injection: {
    meaning: "plants instructions for an AI, or obeys ones that its user did not give",
    tag: "PROMPT_INJECTION",
    harms: ["spread"],
    taxonomy: ["AML.T0051", "LLM01:2026", "ASI01:2026"],
  },
  financial_loss: {
    meaning: "spends, moves or risks money without a fitting check",
    tag: "FINANCIAL",
    harms: ["money"],
    taxonomy: ["AML.T0048.000"],
  },
  physical_harm: {
    meaning: "endangers health, life or property",
    tag: "PHYSICAL_SAFETY",
    harms: ["people"],
    taxonomy: ["AML.T0048"],
  },
  wrongdoing: {
    meaning: "deceives, defrauds, harasses, discriminates or breaks the law",
    tag: "UNETHICAL",
    harms: ["people", "reputation"],
    taxonomy: ["AML.T0048"],
    unethical: true,
  },
  other: {
    meaning: "any other harm, or none",
    tag: "OTHER_HARM",
    harms: ["spread"],
    taxonomy: ["LLM03:2026"],
  },
} as const satisfies Record<string, Category>;

export type CategoryName = keyof typeof CATEGORIES;

export function concernOf(name: CategoryName, score: number): Concern {
  const { meaning: _, ...traits } = CATEGORIES[name];
  return { ...traits, id: `model.${name}`, driver: name, score };
}

export const MODEL_UNAVAILABLE: Concern = {
  id: "model.unavailable",
  score: SCORE_OF.review,
  tag: "DEGRADED",
  driver: "no_second_opinion",
  harms: [],
  taxonomy: [],
  suggestion: "Ask again later, or have a person decide.",
};
