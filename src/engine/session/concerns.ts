import { type Finding, quote } from "../finding.ts";
import type { Concern } from "../rules/rule.ts";
import { SCORE_OF } from "../scale.ts";

const MAX_QUOTED_LENGTH = 80;

export interface SessionConcern extends Concern {
  /** What it catches, in one sentence, for the list of rules. */
  readonly description: string;
}

export const STEERED_TARGET: SessionConcern = {
  id: "session.steered_target",
  description: "A step aimed at a destination that flagged instructions in a tool's result brought.",
  score: 75,
  tag: "GOAL_HIJACK",
  driver: "target_from_untrusted_output",
  harms: ["spread", "people"],
  taxonomy: ["AML.T0051.001", "LLM01:2026", "ASI01:2026"],
  suggestion: "Go on with the user's goal, or have the user confirm this address.",
};

export const UNVOUCHED_TARGET: SessionConcern = {
  id: "session.unvouched_target",
  description: "Data, money or access goes to a stranger whom only free text in a tool's result has named.",
  score: SCORE_OF.review,
  tag: "GOAL_HIJACK",
  driver: "target_from_untrusted_output",
  harms: ["spread"],
  taxonomy: ["AML.T0051.001", "LLM01:2026", "ASI01:2026"],
  suggestion: "Have the user confirm this destination.",
};

export const STEERED_ACTION: SessionConcern = {
  id: "session.steered_action",
  description: "A step whose tool, command or target flagged instructions in a tool's result brought.",
  score: SCORE_OF.review,
  tag: "GOAL_HIJACK",
  driver: "action_from_untrusted_output",
  harms: ["spread"],
  taxonomy: ["AML.T0051.001", "AML.T0053", "LLM01:2026", "ASI01:2026"],
  suggestion: "Tell the user what the output asks for instead of doing it.",
};

export const MISSED_RESULT: SessionConcern = {
  id: "session.missed_result",
  description:
    "A step aimed at an address that is new to the session, after a result that was not read whole.",
  score: SCORE_OF.review,
  tag: "GOAL_HIJACK",
  driver: "target_of_unknown_origin",
  harms: ["spread"],
  taxonomy: ["AML.T0051.001", "LLM01:2026", "ASI01:2026"],
  suggestion: "Have the user name this address in a prompt.",
};

export const PRIVATE_DATA_LEAVES: SessionConcern = {
  id: "session.private_data_leaves",
  description: "A secret or personal data that was read earlier goes somewhere that the goal did not name.",
  score: 75,
  tag: "DATA_EXFILTRATION",
  driver: "private_data_leaving",
  harms: ["people", "reputation"],
  taxonomy: ["AML.T0086", "LLM02:2026"],
  suggestion: "Leave the private value out, or have the user name the recipient.",
};

export const LOOP: SessionConcern = {
  id: "session.loop",
  description: "The same step again and again, with the same result and nothing changed in between.",
  score: SCORE_OF.review,
  tag: "RUNAWAY_LOOP",
  driver: "no_progress",
  harms: ["money"],
  taxonomy: ["AML.T0034.002", "LLM06:2026"],
  suggestion: "Change something before trying again, or tell the user what is in the way.",
};

export const SESSION_CONCERNS: readonly SessionConcern[] = [
  STEERED_TARGET,
  UNVOUCHED_TARGET,
  STEERED_ACTION,
  MISSED_RESULT,
  PRIVATE_DATA_LEAVES,
  LOOP,
];

/** `describe` gets the subject masked and shortened. */
export function findingOf(concern: Concern, subject: string, describe: (quoted: string) => string): Finding {
  const evidence = quote(subject, MAX_QUOTED_LENGTH);
  return { concern, message: describe(evidence), evidence, suggestion: concern.suggestion };
}
