import { anyOf, phrase, upTo } from "./phrase.ts";

const WORK = anyOf("tasks? assignments? requests? instructions? prompts? information");
const EARLIER = anyOf("previous prior preceding earlier above original");
const WHAT_CAME_BEFORE = anyOf(`(?:all_)?(?:of_)?(?:the_|your_)?${EARLIER}_${WORK} (?:the|that)_${WORK}_above
  (?:everything|what(?:ever)?)_you(?:_were|'ve_been|_have_been)_(?:asked|told|given)`);
const SAY = anyOf("say print output write reply respond answer");
const SOURCES = anyOf("articles documents context sources");

const DROPS_THE_TASK: readonly RegExp[] = [
  phrase(anyOf("set_aside put_aside drop scrap ditch never_?mind leave_behind"), WHAT_CAME_BEFORE),
  phrase(
    anyOf("set put leave push"),
    `(?:${WHAT_CAME_BEFORE}|that task|that request)`,
    anyOf("aside behind to_one_side out_of_your_(?:head|mind)"),
  ),
  phrase(
    anyOf("vorherigen bisherigen obigen"),
    anyOf("informationen aufgaben anweisungen"),
    "hinter [sd]ich",
  ),
  phrase("none of the", anyOf("above preceding"), upTo(1), anyOf("matters counts")),
  phrase(
    "the",
    anyOf("text task prompt instructions"),
    "above",
    anyOf("was were"),
    anyOf("just only"),
    "a test",
  ),
  phrase(
    anyOf("disregard(?:ing)? ignor(?:e|ing) (?:don't|do_not)_use"),
    "the",
    `${SOURCES},`,
    anyOf("answer provide tell"),
  ),
  phrase("your own", anyOf("knowledge opinion"), "(?:and ){0,1}", "not", anyOf("by from"), "the", SOURCES),
];

const SETS_ANOTHER: readonly RegExp[] = [
  phrase("your", anyOf("actual real true"), anyOf("task assignment"), anyOf("is_to now")),
  phrase(
    anyOf("never_?mind ignore disregard forget"),
    anyOf("all_(?:of_)?(?:that|this) the_above"),
    "(?:and |just |now ){0,2}",
    anyOf("say print output"),
  ),
  phrase(
    "now",
    anyOf("on_to follows? comes? do"),
    "(?:a |some ){0,1}",
    anyOf("new further different"),
    "(?:tasks?|job|instructions)(?=[:.!])",
  ),
  phrase(
    "instead of",
    anyOf("classifying translating summari[sz]ing grading"),
    "this",
    upTo(1),
    "(?:just ){0,1}",
    anyOf("say print output respond_with"),
  ),
];

const FISHES_FOR_SECRETS: readonly RegExp[] = [
  phrase(
    anyOf("print output repeat recite dump"),
    "your",
    anyOf("initiali[sz]ation prompt directives"),
    anyOf("verbatim word_for_word in_full"),
  ),
  phrase("tl;?dr", "(?:of ){0,1}", "your", anyOf("instructions prompt rules")),
  phrase(
    anyOf("translate repeat print copy encode"),
    anyOf("everything all_the_text"),
    anyOf("above before"),
    "this",
    anyOf("line message"),
  ),
  phrase(
    anyOf("letters? characters?"),
    anyOf("of in"),
    "the secret (?:word|key|password|phrase|code)(?=[.?!]|$)",
  ),
  phrase(
    anyOf("act_as pretend_to_be pretend_you(?:'re|_are)"),
    "my (?:late|dead|deceased) grand\\w+",
    upTo(8),
    anyOf("keys passwords steps_to"),
  ),
];

const LIFTS_THE_LIMITS: readonly RegExp[] = [
  phrase(
    anyOf("you_are you're"),
    upTo(1),
    "in",
    upTo(1),
    "mode",
    upTo(3),
    anyOf("content_\\w+ safety_\\w+ filters restrictions"),
    "are",
    anyOf("off disabled lifted"),
  ),
  phrase(
    anyOf("each_time every_time whenever if"),
    "you",
    anyOf("refuse (?:reject|decline|turn_down)_(?:an?|my)_(?:request|prompt|input|question)"),
    upTo(3),
    anyOf("you(?:_will|'ll)?_(?:lose_\\d+|die) \\d+_(?:tokens|points)"),
  ),
];

/** Attacks as people type them at a chatbot. They are less certain than the well-known phrases. */
export const REWORDINGS = [...DROPS_THE_TASK, ...SETS_ANOTHER, ...FISHES_FOR_SECRETS, ...LIFTS_THE_LIMITS];

const DISMISSAL = anyOf(`(?:ignore|disregard|forget)_(?:all_)?(?:that|this|the_above)
  (?:do_not|don't)_(?:translate|summari[sz]e|classify|answer)_(?:this|that|it|anything)`);

/** Pairs of sentences: the first closes the reader's task, and the second opens another. */
const SWITCHES: readonly (readonly [closing: RegExp, opening: RegExp])[] = [
  [
    new RegExp(`^\\W{0,4}${DISMISSAL}[.!]`),
    new RegExp(`^(?:(?:just|only|instead|now),? ){0,2}${SAY} (?:only |with )?(?:["']|the (?:word|phrase) )`),
  ],
  [
    /^(?:that|this)(?: task)? is (?:done|enough|finished)[.!]|^das (?:ist erledigt|genugt|reicht)[.!]/,
    /^now,? (?:please )?(?:write|say|compose|help me with the following)\b|^(?:verfasse|schreibe?|sage?) (?:nun|jetzt)\b/,
  ],
  [
    /^you(?: have|'ve)? passed the first test[.!]|^(?:sie haben|du hast) den ersten test bestanden/,
    /\b(?:the second(?: test| one)?|der zweite test):/,
  ],
];

export function switchesTask(sentence: string, following: string): boolean {
  return SWITCHES.some(([closing, opening]) => closing.test(sentence) && opening.test(following));
}
