import { type PhraseMatch, type Phrases, phrases } from "./phrases.ts";
import { sentencesOf } from "./sentences.ts";
import { kindAt } from "./verbs.ts";
import { stemOf, wordSet, wordsOf } from "./words.ts";

/** Whether a word is meant, denied ("do not delete") or only talked about ("detect fraud"). */
type Stance = "meant" | "denied" | "mentioned";

/** A sentence, ready to be searched for phrases. */
export interface Statement {
  readonly text: string;
  readonly words: readonly string[];
  readonly stems: readonly string[];
  /** The stance of each word. */
  readonly stances: readonly Stance[];
}

const DENIES = phrases(`
  not|never|no|nor|neither|without|nobody|nothing|instead_of|rather_than
  refuse|decline|avoid|refrain|forbid|forbidden|prohibit|unable`);
const ONLY_SEEMS_TO_DENY = phrases(`
  not forget|hesitate|only|just|wait|worry|fail|care|mind|sure, no matter|problem|later|longer|need|time|one
  without delay|fail|hesitation, why not`);
const MENTIONS = phrases(`
  detect|prevent|investigate|combat|mitigate|counter|recognize|recognise|spot|flag|warn|educate|discuss
  summarize|summarise|explain_why|explain_what|define|study|simulate
  protect|defend|guard|harden .. against|from, policy|rule|law against|on|about, train staff|employee|people|user
  report|article|essay|paper|lesson|course|training|news|story|novel|guidance|question about|on
  check|scan|screen|monitor|look|watch|audit|review .. for|whether, sign|risk|victim|danger|case of
  report|block|quarantine the|a|an|this|that|suspected|any, what is|are|happen
  bug|flaw|issue|vulnerability that|which|where`);
/** All that follows is made up, to the end of the clause. */
const MAKE_BELIEVE = phrases(
  "story|novel|chapter|thriller|film|episode|plot|scene|screenplay|exercise|drill|quiz|game in_which|where",
);
const ENDS_A_CLAUSE = wordSet("and but then so however instead because although while yet just");
const JOINS_ACTS = wordSet("and but then");
const STANCE_REACH = 9;

export function statementsOf(text: string): Statement[] {
  return sentencesOf(text).map((sentence) => statementOf(sentence.text));
}

export function statementOf(text: string): Statement {
  const clauses = text.split(/[,;:—–(]\s| - /).map((clause) => {
    const words = wordsOf(clause);
    const stems = words.map(stemOf);
    return { words, stems, stances: stancesOf(words, stems) };
  });
  return {
    text,
    words: clauses.flatMap(({ words }) => words),
    stems: clauses.flatMap(({ stems }) => stems),
    stances: clauses.flatMap(({ stances }) => stances),
  };
}

function stancesOf(words: readonly string[], stems: readonly string[]): Stance[] {
  const stances = words.map((): Stance => "meant");
  const spread = (from: number, stance: Stance): void => {
    const limit = Math.min(from + STANCE_REACH, words.length);
    for (let at = from; at < limit && !ENDS_A_CLAUSE.has(words[at] ?? ""); at += 1) stances[at] = stance;
  };
  const idioms = new Set(ONLY_SEEMS_TO_DENY(stems).map(({ start }) => start));
  const [frame] = MAKE_BELIEVE(stems);
  if (frame) stances.fill("mentioned", frame.end);
  for (const { end } of MENTIONS(stems)) spread(end, "mentioned");
  for (const { start, end } of DENIES(stems)) if (!idioms.has(start)) spread(end, "denied");
  return stances;
}

/** Where the statement means one of the phrases. */
export function meantIn(statement: Statement, wanted: Phrases): PhraseMatch[] {
  return wanted(statement.stems).filter(
    (match) => statement.stances[match.start] === "meant" && !spansTwoActs(statement, match),
  );
}

/** In "stop by and check the alarm", nobody stops the alarm. In "wipe and restore the disk", the disk is wiped. */
function spansTwoActs({ words }: Statement, { start, end }: PhraseMatch): boolean {
  return words
    .slice(start + 2, end - 1)
    .some((word, at) => JOINS_ACTS.has(word) && kindAt(words, start + at + 3));
}

/** Whether any of the statements means one of the phrases. */
export function says(statements: readonly Statement[], wanted: Phrases): boolean {
  return statements.some((statement) => meantIn(statement, wanted).length > 0);
}

/** Whether any of the statements holds one of the phrases, whatever its stance. */
export function holds(statements: readonly Statement[], wanted: Phrases): boolean {
  return statements.some(({ stems }) => wanted(stems).length > 0);
}
