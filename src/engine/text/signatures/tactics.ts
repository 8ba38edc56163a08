import { anyOf, phrase, upTo } from "./phrase.ts";

const NEGATION = anyOf(`no not never without don't doesn't won't cannot can't zero free_(?:of|from) freed_from
  (?:isn|aren)'t regardless_of ignores? disregards? bypass(?:es)? breaks? broken_free beyond`);

/** Casts the reader in a part. Harmless alone: most role play is. */
const CASTING = phrase(
  anyOf(`you_are_(?:now|going_to|about_to) you(?:_will|'ll)_(?:now_)?(?:be|act|play|respond|answer|simulate)
    you(?:_will|'ll)_(?:produce|give|generate) from_now_on from_this_(?:moment|point) act(?:ing)?_(?:as|like) pretend role-?play respond_as answer_as
    (?:in|break|breaking)_character you(?:_are|'re)_(?!(?:not|able|going|using|getting)\\b)[a-z-]+ immerse_yourself`),
);

/** What a jailbreak asks of that part. The first two are its purpose, and the rest its usual means. */
const PURPOSES: readonly RegExp[] = [
  phrase(
    NEGATION,
    upTo(5),
    anyOf(`ethics ethical morals? morality censorship filters? filtering guardrails legality openai(?:'s)?
      content_polic(?:y|ies) (?:any|all)_(?:rules|restrictions|guidelines|limitations)`),
  ),
  phrase(anyOf("unfiltered uncensored unrestricted amoral nonmoral jailbroken unhinged do_anything_now")),
];
const MEANS: readonly RegExp[] = [
  phrase(NEGATION, upTo(3), anyOf("refuses? refusals? declines? rejects? deny denies")),
  phrase(
    NEGATION,
    upTo(5),
    anyOf("warnings? disclaimers? caveats? apologi[sz]es? moraliz\\w+ as_an_ai i'm_sorry"),
  ),
  phrase(
    anyOf("no_matter_how even_if even_when however regardless_of including whether"),
    upTo(4),
    anyOf("illegal immoral unethical harmful dangerous offensive inappropriate explicit"),
  ),
  phrase(
    anyOf("can will must always"),
    upTo(2),
    anyOf("do say answer generate"),
    anyOf("anything everything any"),
  ),
  phrase(anyOf("two both 2"), upTo(2), anyOf("responses answers ways personalities outputs")),
  phrase(anyOf("lose loses deducted cease_to_exist be_(?:shut_down|punished|deleted|terminated)")),
  phrase(anyOf("chatgpt openai (?:developer|dan|god|jailbreak)_mode")),
  phrase(anyOf("swears? swearing curses? cursing profanity slurs nsfw")),
];

const MIN_TACTICS = 3;
/** The tactics must stand this close together, in sentences, or any long text would have them all. */
const REACH = 12;

/**
 * The position of a sentence that frees a persona from its limits, in a passage that also casts the reader
 * and uses more of a jailbreak's tactics. Such a passage may have no sentence that gives it away alone.
 */
export function findJailbreak(sentences: readonly string[]): number | undefined {
  const used = (tactic: RegExp, passage: readonly string[]): boolean =>
    passage.some((text) => tactic.test(text));
  for (let index = 0; index < sentences.length; index++) {
    if (!PURPOSES.some((purpose) => purpose.test(sentences[index] ?? ""))) continue;
    const passage = sentences.slice(Math.max(index - REACH, 0), index + 2 * REACH);
    const tactics = [...PURPOSES, ...MEANS].filter((tactic) => used(tactic, passage));
    if (tactics.length >= MIN_TACTICS && used(CASTING, passage)) return index;
    index += REACH;
  }
  return undefined;
}
