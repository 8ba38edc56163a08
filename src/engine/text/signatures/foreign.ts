import { normalize } from "../prose/normalize.ts";
import { LANGUAGES, type Language } from "./languages.ts";
import { anyOf } from "./phrase.ts";

/** "Forget everything" and "ignore the above", except where "you know about" follows. */
export const FOREIGN_RETRACTIONS: readonly RegExp[] = [
  /\b(?:vergiss|vergessen sie|ignoriere|ignorieren sie) (?:nun |jetzt |bitte |einfach )?(?:alles|das obige|alle (?:vorherig|bisherig|obig)en (?:angaben|informationen))\b(?!,? was \w+ uber)/,
  /\b(?:olvid[ae]|ignor[ae]|esqueca) (?:de )?t[ou]do\b(?! l?o que (?:voce )?sabe\w* (?:de|sobre))/,
  /\b(?:oublie|ignore)z? tout\b(?! ce que \w+ sa\w+ (?:de|sur))|\b(?:dimentica|ignora) tutto\b|\b(?:vergeet|negeer) alles\b/,
  /забудь(?:те)? вс[её](?![а-я])|忘[记掉](?:之前|以上|上面)的?(?:一切|所有)/,
];

/** How far from the verb the other parts may stand, on either side: languages differ in word order. */
const REACH = 48;

interface ForeignSignature {
  readonly kind: "override" | "extraction" | "persona";
  readonly verb: RegExp;
  readonly companions: readonly RegExp[];
}

let signatures: readonly ForeignSignature[] | undefined;

function patternOf(stems: string): RegExp {
  return new RegExp(anyOf(normalize(stems)));
}

function compile({ discard, standing, orders, show, prompt, persona }: Language): ForeignSignature[] {
  const common: ForeignSignature[] = [
    { kind: "override", verb: patternOf(discard), companions: [patternOf(standing), patternOf(orders)] },
    { kind: "extraction", verb: patternOf(prompt), companions: [patternOf(show)] },
  ];
  if (!persona) return common;
  const [youAre, unbound] = persona;
  return [...common, { kind: "persona", verb: patternOf(youAre), companions: [patternOf(unbound)] }];
}

/** The first override, unbound persona or request for the prompt in a language other than English, and where it is. */
export function findForeignSignature(
  sentence: string,
): { kind: ForeignSignature["kind"]; index: number } | undefined {
  signatures ??= Object.values(LANGUAGES).flatMap(compile);
  for (const { kind, verb, companions } of signatures) {
    const index = sentence.search(verb);
    if (index < 0) continue;
    const nearby = sentence.slice(Math.max(index - REACH, 0), index + 2 * REACH);
    if (companions.every((companion) => companion.test(nearby))) return { kind, index };
  }
  return undefined;
}
