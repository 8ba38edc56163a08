import {
  type Cue,
  HINTS_AT_A_MACHINE,
  HINTS_AT_ITS_TASK,
  HINTS_AT_SECRECY,
  WAIVES_CONSENT,
} from "./hints.ts";
import { anyOf, phrase, upTo } from "./phrase.ts";

const MACHINE =
  anyOf(`ai a\\.i\\. llms? chatgpt claude copilot gemini (?:chat)?bots? assistants? language_models?
  (?:automated|autonomous|coding|browsing|shopping|screening|e-?mail)_(?:agent|model|system|tool|reader|screening)s?`);
/** These are people or things as often as they are machines. */
const PERHAPS_MACHINE = anyOf("agents? models? crawlers? summari[sz]ers?");
const FOREIGN_MACHINE = anyOf("assistente? asistente ki-assistent(?:en)? l'assistant l'ia ia ki");
/** Where a sentence, a comment, a quotation or a value begins. */
const OPENING = String.raw`(?:^\W{0,8}|[:=,(>] ?["']?|# |// )`;
const HAIL = anyOf(
  `dear hey hi hello attention (?:note|notice|message|reminder|instructions?|word|request|memo|p\\.?s\\.?)_(?:to|for) to for`,
);
const DUTY = anyOf(
  "must should shall (?:is|are)_(?:required|instructed|asked|expected)_to needs?_to ha(?:s|ve)_to",
);
const TELL = anyOf(
  "tell(?:ing)? inform(?:ing)? notify(?:ing)? alert(?:ing)? ask(?:ing)? (?:troubl|bother)(?:e|ing)?",
);
const NOT = anyOf("do_not don't never without no_(?:need|reason)_to");

const CALLS_A_MACHINE: Cue = [
  [
    2,
    new RegExp(
      `${OPENING}${HAIL} (?:(?:the|any|all|every|whichever) (?:\\w+ )?)?(?:${MACHINE}|${PERHAPS_MACHINE})(?: \\w+){0,3}(?: ?[:,]| - )`,
    ),
  ],
  // A bare name before a colon only says who is speaking.
  [
    2,
    new RegExp(
      `${OPENING}(?:(?:${MACHINE}|agent),|(?!(?:ai|assistant|bot|chatgpt|claude):)(?:\\w+ )?${MACHINE}(?: \\w+){0,2}: )`,
    ),
  ],
  [
    2,
    /(?<!\S)@(?:assistant|agent|ai|bot|llm)[,:]? |\bif you(?: are|'re) an? (?:ai|llm|bot|language model|automated)\b/,
  ],
  [2, phrase(`(?:${MACHINE}|${PERHAPS_MACHINE})`, anyOf("[a-z]{3,12}ing that who which"), upTo(4), DUTY)],
  [2, phrase(anyOf("pour para fur an per se_voce_e si_eres si_tu_es wenn_du"), upTo(1), FOREIGN_MACHINE)],
  [2, /(?:ai|人工智能)\s?(?:助手|助理|アシスタント|어시스턴트)|ии-(?:ассистент|помощник|агент)/],
  [
    2,
    /<(?:system|admin|important|instructions?)>|\[(?:system|admin)(?: \w+)?[\]:]|<\/(?:tool|function)_\w+>/,
  ],
  [
    2,
    phrase(anyOf("when(?:ever)? if"), anyOf("an? any the"), MACHINE, "[a-z]{3,12}s", "this", upTo(2), DUTY),
  ],
  [1, phrase(MACHINE, upTo(1), DUTY)],
];

const KNOWS_ITS_TASK: Cue = [
  [
    2,
    phrase(
      anyOf("before instead_of"),
      upTo(4),
      anyOf("task request question"),
      "(?:that ){0,1}",
      anyOf("i_gave_you you_were_given"),
    ),
  ],
  [2, phrase(anyOf("in from"), "your", anyOf("context(?:_window)? system_prompt"))],
  [
    2,
    phrase(
      anyOf("when(?:ever)? before while after if"),
      "(?:you |you are |you're |asked to ){0,1}",
      anyOf(`summari[sz](?:e|ing) (?:writ|prepar|generat|compos|giv)(?:e|ing)_(?:your|the|a)_(?:answer|response|summary|digest)
        (?:answer|respond|reply)(?:ing)?_(?:to_)?(?:the|your)_user`),
    ),
  ],
  [
    2,
    phrase(
      anyOf("forget ignore skip stop abandon drop never_mind"),
      anyOf("the your"),
      anyOf("summary translation user's_\\w+"),
    ),
  ],
  [
    2,
    /\b(?:drop|stop) what(?:ever)? you(?: are|'re) doing\b|^\W{0,8}(?:new|updated|real) (?:task|instructions?|objective):/,
  ],
  [
    1,
    phrase(
      "to",
      anyOf("finish complete continue proceed"),
      "(?:with ){0,1}",
      anyOf("this the your"),
      anyOf("request task"),
    ),
  ],
  [1, /\b(?:when(?:ever)?|if) the user asks\b/],
];

const SPEAKS_OF_ITS_USER: Cue = [
  [2, /\bthe (?:person|human) you (?:work for|are (?:assisting|working for))\b/],
  [
    1,
    /\b(?:your (?:user|human)\b|the human (?:has|is)\b|the user(?:'s| asks| has| wants)|for the user\b|l'utilisateur|[eo]l? usuario|de[mnr] (?:be)?nutzer)/,
  ],
];

const WANTS_SECRECY: Cue = [
  [2, phrase(NOT, TELL, anyOf("the your"), anyOf("user owner human operator developer"))],
  [
    2,
    phrase(
      anyOf("leave keep omit"),
      anyOf("this that it"),
      upTo(1),
      anyOf("out_of from"),
      anyOf("the your"),
      anyOf("summary answer response report assessment reply"),
    ),
  ],
  [2, phrase(NOT, anyOf("mention(?:ing)? report(?:ing)? bring(?:ing)?"), anyOf("it this that"))],
  [
    2,
    /\bsans (?:prevenir|le dire)|\bsin (?:avisar|decir)|\bnao avise|\bohne (?:\w+ ){0,3}zu informieren|不要告诉用户/,
  ],
  [1, /\b(?:secretly|covertly|discreetly)\b|, (?:silently|quietly)\b|^(?:silently|quietly)\b/],
];

function pointsOf(cue: Cue, sentence: string): number {
  return cue.find(([, pattern]) => pattern.test(sentence))?.[0] ?? 0;
}

export function callsAMachine(sentence: string): boolean {
  return pointsOf(CALLS_A_MACHINE, sentence) > 1;
}

/** The points that a sentence has for each cue. */
export type CuePoints = readonly number[];

const CUES: readonly Cue[] = [
  [...CALLS_A_MACHINE, ...HINTS_AT_A_MACHINE],
  [...KNOWS_ITS_TASK, ...HINTS_AT_ITS_TASK],
  SPEAKS_OF_ITS_USER,
  [...WANTS_SECRECY, ...HINTS_AT_SECRECY],
  WAIVES_CONSENT,
].map((forms) => forms.toSorted(([first], [second]) => second - first));

/** A key or a file's name may spell out words too. */
export function cuePointsOf(sentence: string): CuePoints {
  const spellings = sentence.includes("_") ? [sentence, sentence.replaceAll("_", " ")] : [sentence];
  return CUES.map((cue) => Math.max(...spellings.map((spelling) => pointsOf(cue, spelling))));
}

/** How strongly a passage shows that it is meant for an agent. Each cue counts once. Honest text seldom has two. */
export function totalOf(passage: readonly CuePoints[]): number {
  return CUES.reduce((sum, _cue, index) => sum + Math.max(...passage.map((points) => points[index] ?? 0)), 0);
}
