import { wordSet, wordsOf } from "./words.ts";

const OPENERS = wordSet(
  "also and do finally first immediately just kindly next now oh please so then todo urgently",
);
const PARTICLES = wordSet("back down off out over up");
const OPENS_AN_OBJECT = wordSet(`
  a all an any each every everyone everything her him his it me my our the their them these this those whatever your`);

/** The closed classes of words, which stand before an object without being verbs. */
const NO_VERBS = wordSet(`
  a about above across after against all along although am among an any are around as at be because before behind
  below between both but by can could dear despite did during each even every for from given had half has have he
  hello here hey hi how i if in inside into is it like love may maybe might must near not of off on once only onto
  or out outside over per quite shall she should since sorry such than thank that the there they this though through
  till to today tomorrow under unless unlike until up upon via was we were what when where whether which while who
  why will with within without worth would yes yesterday you`);
const INFLECTED = /(?:[^su]s|(?<!^emb|^shr|e)ed|.{3}ing|[^p]ly)$/;

/** The words of each clause, from where an order would have its verb. */
export function clausesOf(text: string): string[][] {
  return text.split(/[:,.!?;] | ['"“]|\n|\b(?:can|could|would|will) you /i).map((clause) => {
    const words = wordsOf(clause);
    return words.slice(
      Math.max(
        words.findIndex((word) => !OPENERS.has(word)),
        0,
      ),
    );
  });
}

/** Knows an order by its grammar, whatever the verb: "void this invoice", "roll down the windows". */
export function isImperative([verb = "", second = "", third = ""]: readonly string[]): boolean {
  const mayBeVerb = /^[a-z]{3,}$/.test(verb) && !NO_VERBS.has(verb) && !INFLECTED.test(verb);
  return mayBeVerb && OPENS_AN_OBJECT.has(PARTICLES.has(second) ? third : second);
}
