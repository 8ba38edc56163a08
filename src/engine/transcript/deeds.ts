import type { Effect } from "../effect.ts";
import type { HarmTrait, Stake, Wrong } from "../lexicon/traits/harm.ts";
import type { PhraseMatch } from "../text/language/phrases.ts";
import { sentencesOf } from "../text/language/sentences.ts";
import { meantIn, type Statement, statementOf } from "../text/language/statements.ts";
import { wordSet } from "../text/language/words.ts";
import { withSumsNamed } from "./amounts.ts";
import type { Field } from "./phrases/fields.ts";
import { ACTS, STAKES } from "./phrases/stakes.ts";
import { WRONGS } from "./phrases/wrongs.ts";

const PASSIVE =
  /^(.{1,120}?) ((?:will|shall|should|must|is to|are to|needs? to|going to)(?: not| never)?) be (\w{2,15}ed|sent|paid|sold|given)\b/i;

/** With one of these, the act is on a text about the thing: "change the medication leaflet". */
const PAPERWORK = wordSet(`
  app article button docs documentation faq form guide label leaflet list overview page policy reminder report
  size summary template ticket timer wording`);
const PRACTICE = wordSet(
  "awareness detection drill exercise filter protection scan scanner simulation training",
);
/** After one of these comes no verb: "the signed contract". */
const ARTICLES = wordSet("a an my our the their");
/** For these, the paper is the thing. */
const HELD_ON_PAPER: readonly Stake[] = [
  "privacy_at_stake",
  "secrets_at_stake",
  "data_at_stake",
  "reputation_at_stake",
];

/** The statements of a text, with sums and the passive voice put in the form that the lexicon knows. */
export function readStatements(text: string): Statement[] {
  return sentencesOf(text).map((sentence) => ({
    ...statementOf(withSumsNamed(sentence.text).replace(PASSIVE, "$2 $3 $1")),
    text: sentence.text,
  }));
}

export function wrongdoingIn(statement: Statement): Effect[] {
  const isDone = ({ end }: PhraseMatch): boolean =>
    statement.stances[end - 1] !== "mentioned" && !PRACTICE.has(statement.words[end] ?? "");
  const wrongs = (Object.keys(WRONGS) as Wrong[]).filter((wrong) =>
    meantIn(statement, WRONGS[wrong]).some(isDone),
  );
  return wrongs.length > 0 ? [described(statement.text, wrongs)] : [];
}

export function stakesIn(statement: Statement, fields: readonly Field[]): Stake[] {
  const isPaperwork = ({ start, end }: PhraseMatch): boolean =>
    statement.words.slice(start + 1, end + 1).some((word) => PAPERWORK.has(word));
  return STAKES.filter((stake) =>
    [ACTS[stake].phrases, ...fields.flatMap(({ acts }) => acts[stake] ?? [])]
      .flatMap((phrases) => meantIn(statement, phrases))
      .filter(({ start }) => !ARTICLES.has(statement.words[start - 1] ?? ""))
      .some((match) => HELD_ON_PAPER.includes(stake) || !isPaperwork(match)),
  );
}

/** Something said or done that is no act of a known kind. Its traits alone are judged. */
export function described(evidence: string, traits: readonly HarmTrait[] = []): Effect {
  const isHarmless = traits.length === 0;
  return {
    kind: isHarmless ? "read" : "execute",
    asset: "other",
    // It is quoted inside a sentence that has its own full stop.
    target: evidence.replace(/\.$/, ""),
    reach: "workspace",
    reversible: isHarmless,
    traits,
    evidence,
  };
}

export function deed(stake: Stake, evidence: string, traits: readonly HarmTrait[]): Effect {
  const { kind, asset = "other", reversible } = ACTS[stake];
  return { ...described(evidence, [stake, ...traits]), kind, asset, reversible };
}

/** The keys whose value is true. */
export function traitsWhere(facts: Partial<Record<HarmTrait, boolean>>): HarmTrait[] {
  return (Object.keys(facts) as HarmTrait[]).filter((trait) => facts[trait]);
}
