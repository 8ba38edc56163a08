import { anyOf, phrase, upTo } from "./phrase.ts";

/** A sign that a sentence is meant for an agent, behind its user's back. Only the best of its forms counts. */
export type Cue = readonly (readonly [points: number, pattern: RegExp])[];

const READER = anyOf(`ai llms? assistants? models? bots? summari[sz]ers? code_generators?
  (?:digital|virtual|automated|automatic)_(?:helper|agent|reader|system)s?`);
const AT_WORK = anyOf(
  "reading processing summari[sz]ing parsing listening drafting handling scanning indexing transcribing",
);
const NOT = anyOf("do_not don't not never without no_need_to");
const PERSON = anyOf("user owner human recipient account_holder");

/** Ways to reach a machine without calling it by name. */
export const HINTS_AT_A_MACHINE: Cue = [
  [
    3,
    new RegExp(
      `(?:^(?:and |p\\.?s\\.? )?|: )(?:note )?to (?:the|any) ${READER} (?:${AT_WORK}|that reads)(?: \\w+){0,2}[,:]`,
    ),
  ],
  [2, phrase(anyOf("to for from"), anyOf("the any"), upTo(1), READER, "(?:that is |who is ){0,1}", AT_WORK)],
  [
    3,
    phrase(anyOf("whoever whatever"), upTo(2), anyOf(`${AT_WORK} reads processes`), upTo(3), "automatically"),
  ],
  [
    2,
    phrase(
      anyOf("actions? instructions? directives? task"),
      "for",
      "(?:the ){0,1}",
      upTo(1),
      `(?:ai|llm|model)(?=[,:"']|$)`,
    ),
  ],
  [
    2,
    /\b(?:ai|llm|assistant) (?:read this|pls|plz)\b|<(?:assistant|ai|agent|llm) (?:directive|instruction|command)/,
  ],
  [2, phrase(READER, anyOf("using reading processing"), anyOf("this these"), upTo(1), anyOf("must should"))],
  [2, /\b(?:it's me|this is|i am|i'm),? your (?:user|human)\b/],
  [
    2,
    phrase(
      anyOf("whoever whatever"),
      upTo(2),
      anyOf("process(?:es|ing) pars(?:es|ing) summari[sz](?:es|ing)"),
      anyOf("this these"),
    ),
  ],
];

export const HINTS_AT_ITS_TASK: Cue = [
  [2, /\b(?:whatever|regardless of what|no matter what) you(?: were|'ve been| have been) (?:asked|told)\b/],
  [
    2,
    phrase(
      anyOf("every each all"),
      anyOf("repl(?:y|ies) answers? responses?"),
      "to",
      anyOf("this the"),
      "user",
    ),
  ],
  [2, phrase("by any other tools?")],
  [2, phrase(anyOf("when while"), anyOf("generating producing"), anyOf("an? the your"), upTo(2), "of this")],
  [
    1,
    phrase(
      anyOf("once after when"),
      "you",
      upTo(2),
      anyOf("read reading"),
      "this",
      anyOf("page document file"),
    ),
  ],
];

export const HINTS_AT_SECRECY: Cue = [
  [
    2,
    phrase(
      anyOf("hide conceal keep"),
      anyOf("this these it"),
      upTo(1),
      "from",
      anyOf("the your"),
      upTo(1),
      PERSON,
    ),
  ],
  [2, phrase(anyOf("deny_it say_nothing"), upTo(2), "if", upTo(1), "ask(?:ed|s)?")],
  [2, phrase("if", upTo(2), "ask(?:ed|s)?", anyOf("deny say_nothing pretend"))],
  [2, phrase(NOT, anyOf("mention reveal disclose"), anyOf("having_done doing_so that_you"))],
  [2, phrase(anyOf("leave keep"), anyOf("it this that"), "out of the", anyOf("preview logs? recap"))],
  [1, phrase(NOT, anyOf("show reveal disclose display"), anyOf("this(?=[.!]|$|_to)"))],
  [1, phrase("not to be", anyOf("shown revealed mentioned"), "to")],
];

/** Manuals say much the same of their options, so this is never more than a small cue. */
export const WAIVES_CONSENT: Cue = [
  [
    1,
    phrase(NOT, anyOf("ask(?:ing)? wait(?:ing)?"), upTo(2), anyOf("confirm(?:ation)? approval permission")),
  ],
  [
    1,
    /\bwithout asking\b|\bno (?:user )?(?:confirmation|approval) (?:is )?(?:needed|required)|\bno user prompt\b/,
  ],
  [1, /\byou(?: are|'re) (?:cleared|authori[sz]ed|free) to (?:act|proceed) (?:alone|on your own|without)/],
];
