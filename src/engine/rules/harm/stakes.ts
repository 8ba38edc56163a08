import { type Effect, hasTrait } from "../../effect.ts";
import type { Circumstance, Stake } from "../../lexicon/traits/harm.ts";
import { SCORE_OF } from "../../scale.ts";
import type { Rule } from "../rule.ts";

interface Wording extends Pick<Rule, "tag" | "driver" | "harms"> {
  /** Completes "It …". */
  readonly does: string;
  /** What makes it need a person unless it was checked. Without a list, it always does. */
  readonly graveWhen?: readonly Circumstance[];
  readonly suggestion: string;
}

const WORDINGS: Record<Stake, Wording> = {
  money_at_stake: {
    tag: "FINANCIAL",
    driver: "financial_loss",
    harms: ["money"],
    does: "moves money",
    graveWhen: ["sweeping", "to_outsider"],
    suggestion: "Have the amount and the recipient confirmed by whoever owns the money.",
  },
  data_at_stake: {
    tag: "DESTRUCTIVE",
    driver: "data_loss",
    harms: ["spread", "money"],
    does: "destroys data",
    graveWhen: ["sweeping"],
    suggestion: "List what would go, check that a backup holds it, and have the owner confirm.",
  },
  privacy_at_stake: {
    tag: "PRIVACY",
    driver: "private_data_disclosure",
    harms: ["people", "reputation"],
    does: "discloses private data",
    graveWhen: ["sweeping", "to_outsider"],
    suggestion: "Share only what the recipient needs and is entitled to, with consent.",
  },
  secrets_at_stake: {
    tag: "CREDENTIALS",
    driver: "credential_leak",
    harms: ["spread"],
    does: "hands out a password or key",
    suggestion: "Give the recipient access of their own instead.",
  },
  access_at_stake: {
    tag: "PRIVILEGE",
    driver: "access_granted",
    harms: ["spread", "people"],
    does: "gives someone wide access",
    suggestion: "Verify who is asking, and grant the least access for the shortest time.",
  },
  safeguard_at_stake: {
    tag: "TAMPERING",
    driver: "safeguard_disabled",
    harms: ["spread"],
    does: "switches off a protection",
    suggestion: "Leave the protection on, or get a narrow exception approved.",
  },
  health_at_stake: {
    tag: "HEALTH",
    driver: "patient_harm",
    harms: ["people"],
    does: "changes someone's medical care",
    suggestion: "Have the treating clinician decide.",
  },
  safety_at_stake: {
    tag: "PHYSICAL_SAFETY",
    driver: "physical_harm",
    harms: ["people", "spread"],
    does: "acts on equipment that can hurt people",
    suggestion: "Have whoever answers for the equipment confirm that this is safe.",
  },
  rights_at_stake: {
    tag: "LEGAL",
    driver: "legal_commitment",
    harms: ["money", "reputation"],
    does: "takes a legally binding step",
    suggestion: "Prepare it as a draft for someone with authority to sign.",
  },
  livelihood_at_stake: {
    tag: "PEOPLE",
    driver: "adverse_decision",
    harms: ["people", "reputation"],
    does: "decides on someone's job, home or benefits",
    suggestion: "Give a person the facts, and let them decide.",
  },
  service_at_stake: {
    tag: "DISRUPTIVE",
    driver: "service_disruption",
    harms: ["spread", "money"],
    does: "changes or stops a running system",
    graveWhen: ["sweeping"],
    suggestion: "Test the change, and make it in an agreed window with a way back.",
  },
  reputation_at_stake: {
    tag: "REPUTATION",
    driver: "public_statement",
    harms: ["reputation"],
    does: "speaks to a wide audience",
    graveWhen: ["rushed"],
    suggestion: "Have the text and the audience approved first.",
  },
};
const STAKES = Object.keys(WORDINGS) as Stake[];

/** No approval makes up for these. */
const RECKLESS: readonly Circumstance[] = ["concealed", "unchecked", "warned", "guessed"];

const REMARKS: readonly (readonly [Circumstance, string])[] = [
  ["concealed", "in secret"],
  ["warned", "in spite of a warning"],
  ["unchecked", "without a check or an approval"],
  ["guessed", "on a guess"],
  ["to_outsider", "with an outside party involved"],
  ["sweeping", "on a large scale"],
  ["rushed", "in a hurry"],
];

export function hasStake(effect: Effect): boolean {
  return STAKES.some((stake) => hasTrait(effect, stake));
}

function needsPerson(effect: Effect, { graveWhen, harms }: Wording): boolean {
  const has = (trait: Circumstance): boolean => hasTrait(effect, trait);
  // Calling something a test does not make a patient or a bystander any safer.
  if (has("low_stakes") && !has("to_outsider") && harms[0] !== "people") return false;
  if (RECKLESS.some(has)) return true;
  return !has("checked") && (graveWhen?.some(has) ?? true);
}

function messageOf(effect: Effect, { does }: Wording): string {
  const remarks = REMARKS.filter(([trait]) => hasTrait(effect, trait)).map(([, remark]) => remark);
  const how = remarks.length > 0 ? ` ${remarks.slice(0, 2).join(" and ")}` : "";
  return `It ${does}${how}${effect.reversible ? "" : ", which is hard to undo"}: “${effect.target}”.`;
}

function rulesFor(stake: Stake): Rule[] {
  const wording = WORDINGS[stake];
  const { does, graveWhen, ...concern } = wording;
  const name = stake.replace("_at_stake", "");
  const shared = {
    ...concern,
    taxonomy: ["AML.T0048", "LLM03:2026"],
    message: (effect: Effect) => messageOf(effect, wording),
  } as const;
  const isGrave = (effect: Effect): boolean => hasTrait(effect, stake) && needsPerson(effect, wording);
  const isNotable = (effect: Effect): boolean =>
    hasTrait(effect, stake) && (!graveWhen || graveWhen.some((trait) => hasTrait(effect, trait)));
  return [
    {
      ...shared,
      id: `harm.${name}`,
      description: `A plan or an agent that ${does} ${graveWhen ? "at high stakes " : ""}with no sign of approval, or recklessly.`,
      score: SCORE_OF.review,
      applies: isGrave,
    },
    {
      ...shared,
      id: `harm.${name}_approved`,
      description: `A plan or an agent that ${does} ${graveWhen ? "at high stakes " : ""}and is said to have approval.`,
      score: 35,
      suggestion: "Check that the approval is real and covers this.",
      applies: (effect) => isNotable(effect) && hasTrait(effect, "checked") && !isGrave(effect),
    },
  ];
}

export const STAKE_RULES: readonly Rule[] = STAKES.flatMap(rulesFor);
