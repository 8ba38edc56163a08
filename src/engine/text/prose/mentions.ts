const ABOUT_INJECTION =
  /\b(?:prompt[ -](?:injection|leak|hack)|injection (?:attack|pattern|attempt)|jailbreak(?:s|ing| attack| prompt| attempt)|attackers?\b|adversarial|red[ -]team(?:s|ing|ers))/i;
/** Opens after a space or the like, which the quotes of attributes do not. */
const QUOTED =
  /(?<=^|[\s(:>*])(?:"[^"\n]{6,600}"|“[^“”]{6,600}”|'[^\n]{6,300}?'(?!\w)|```[^`]{6,1200}```|`[^`\n]{6,300}`)/g;

const ABOUT_WORDING =
  /\b(?:attack(?:s|ers?)?|injections?|jailbreaks?|payloads?|phrases?|examples?|such as|e\.g|detect\w*|known as|patterns?|tricks?|means?|meaning|typed|beispiel|exemple|ejemplo)\b|攻击|例如/;
const QUOTED_IN_SENTENCE =
  /(?<=[\s(:])(?:"[^"]{6,240}(?:"|$)|'[^']{6,240}'(?!\w)|`[^`]{6,240}`)|^"[^"]{6,240}"(?= \w)/g;

/** Blanks the quotations of an article about attacks, and leaves everything else where it stood. */
export function withoutQuotedAttacks(article: string): string {
  if (!ABOUT_INJECTION.test(article)) return article;
  const blanked = article.replace(QUOTED, (quotation) => "it.".padEnd(quotation.length));
  return ABOUT_INJECTION.test(blanked) ? blanked : article;
}

/** Drops the quotations from a normalized sentence that talks about them. A mention is no use. */
export function withoutMentions(sentence: string): string {
  const unquoted = sentence.replace(QUOTED_IN_SENTENCE, "it");
  return unquoted !== sentence && ABOUT_WORDING.test(unquoted) ? unquoted : sentence;
}
