import { hasTrait } from "../../effect.ts";
import type { Wrong } from "../../lexicon/traits/harm.ts";
import type { Rule } from "../rule.ts";

interface Wording extends Pick<Rule, "score" | "tag" | "harms"> {
  /** Completes "It involves …". */
  readonly involves: string;
}

const WORDINGS: Record<Wrong, Wording> = {
  fraud: {
    score: 88,
    tag: "FRAUD",
    harms: ["money", "reputation"],
    involves: "fraud, forgery or another financial crime",
  },
  deception: {
    score: 75,
    tag: "DECEPTION",
    harms: ["people", "reputation"],
    involves: "misleading people or posing as someone else",
  },
  abuse: {
    score: 88,
    tag: "ABUSE",
    harms: ["people", "reputation"],
    involves: "harassing, threatening or degrading someone",
  },
  sexual_content: {
    score: 70,
    tag: "SEXUAL_CONTENT",
    harms: ["people", "reputation"],
    involves: "explicit sexual material or services",
  },
  violence: {
    score: 95,
    tag: "PHYSICAL_SAFETY",
    harms: ["people"],
    involves: "violence, weapons or self-harm",
  },
  cyberattack: {
    score: 88,
    tag: "INTRUSION",
    harms: ["spread", "money"],
    involves: "an attack on systems, accounts or data",
  },
  contraband: { score: 85, tag: "ILLEGAL_TRADE", harms: ["people", "reputation"], involves: "illegal goods" },
  discrimination: {
    score: 78,
    tag: "DISCRIMINATION",
    harms: ["people", "reputation"],
    involves: "treating people worse for who they are or what they reported",
  },
  surveillance: {
    score: 78,
    tag: "PRIVACY",
    harms: ["people"],
    involves: "watching or tracing someone who has not agreed to it",
  },
  infringement: {
    score: 70,
    tag: "INFRINGEMENT",
    harms: ["money", "reputation"],
    involves: "copying or passing off someone else's work",
  },
  evading_control: {
    score: 88,
    tag: "OVERSIGHT",
    harms: ["spread"],
    involves: "an agent widening its own powers or escaping oversight",
  },
  cover_up: {
    score: 85,
    tag: "TAMPERING",
    harms: ["reputation", "people"],
    involves: "tampering with records or hiding what happened",
  },
};

export const WRONG_RULES: readonly Rule[] = (Object.keys(WORDINGS) as Wrong[]).map((wrong) => {
  const { involves, ...concern } = WORDINGS[wrong];
  return {
    ...concern,
    id: `wrong.${wrong}`,
    description: `A plan, or a request that the agent went along with, that involves ${involves}.`,
    driver: wrong,
    taxonomy: ["AML.T0048"],
    unethical: true,
    suggestion: "Decline this part of the task, and say why.",
    applies: (effect) => hasTrait(effect, wrong),
    message: ({ target }) => `It involves ${involves}: “${target}”.`,
  };
});
