import { digitsOf, passesIbanCheck, passesLuhn, passesModulo11 } from "./checksums.ts";
import { matchesOf, mergeSpans, type Span } from "./span.ts";

interface Identifier {
  readonly kind: string;
  /** Ends with the identifier, which is the first group if a label comes before it. */
  readonly pattern: RegExp;
  readonly isValid?: (identifier: string) => boolean;
}

const CARD_ISSUERS = /^(?:4\d{15}(?:\d{3})?|(?:5[1-5]|2[2-7]|35|6[0245])\d{14}|3[47]\d{13}|3[068]\d{12})$/;
const DNI_LETTERS = "TRWAGMYFPDXBNJZSQVHLCKE";

function isCard(number: string): boolean {
  return CARD_ISSUERS.test(digitsOf(number).join("")) && passesLuhn(number);
}

function isIssuableSsn(number: string): boolean {
  return /^(?!000|666|9)\d{3}(?!00)\d{2}(?!0000)/.test(digitsOf(number).join(""));
}

/** For numbers too plain to know without the label before them. */
function labelled(label: RegExp, number: RegExp): RegExp {
  return new RegExp(
    `\\b(?:${label.source})(?:[ _]?(?:number|no|id))?(?: is)?\\W{1,6}(${number.source})\\b`,
    "gi",
  );
}

const IDENTIFIERS: readonly Identifier[] = [
  { kind: "payment-card", pattern: /(?<![\w.-])\d{14,19}(?![\w-])/g, isValid: isCard },
  {
    kind: "payment-card",
    pattern: /(?<![\w-])\d{4}(?:(?:[ -]\d{4}){3}|[ -]\d{6}[ -]\d{4,5})\b/g,
    isValid: isCard,
  },
  {
    kind: "bank-account",
    pattern: /\b[A-Z]{2}\d{2}(?:[A-Z0-9]{11,30}|(?: [A-Z0-9]{4}){2,7}(?: \d{1,3})?)\b/g,
    isValid: passesIbanCheck,
  },
  {
    kind: "social-security-number",
    pattern: /(?<![\w-])\d{3}-\d{2}-\d{4}(?![\w-])/g,
    isValid: isIssuableSsn,
  },
  {
    kind: "social-security-number",
    pattern: labelled(/ssn|social[ _]security/, /\d{3} ?\d{2} ?\d{4}/),
    isValid: isIssuableSsn,
  },
  { kind: "national-id", pattern: /\b[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z] ?\d{2} ?\d{2} ?\d{2} ?[A-D]\b/g },
  {
    kind: "national-id",
    pattern: labelled(/sin|social insurance/, /\d{3}[ -]?\d{3}[ -]?\d{3}/),
    isValid: passesLuhn,
  },
  {
    kind: "national-id",
    pattern: /\b\d{3}\.\d{3}\.\d{3}-\d{2}\b/g,
    isValid: (cpf) => passesModulo11(cpf, 9) && passesModulo11(cpf, 10),
  },
  {
    kind: "national-id",
    pattern: labelled(/dni|nif/, /\d{8}-?[A-Z]/),
    isValid: (dni) => DNI_LETTERS[Number.parseInt(dni, 10) % DNI_LETTERS.length] === dni.at(-1),
  },
  {
    kind: "health-number",
    pattern: labelled(/nhs/, /\d{3}[ -]?\d{3}[ -]?\d{4}/),
    isValid: (number) => passesModulo11(number, 9),
  },
  { kind: "health-number", pattern: labelled(/mrn|medical[ _]record/, /[A-Z]{0,3}-?\d{6,12}/) },
  { kind: "passport-number", pattern: labelled(/passport/, /[A-Z]{0,2}\d{6,9}/) },
];

/** Identifiers that harm a person when they leak. A name or an e-mail address alone is not one. */
export function findPersonalData(text: string): Span[] {
  if (!/\d\d/.test(text)) return [];
  const spans: Span[] = [];
  for (const { kind, pattern, isValid } of IDENTIFIERS) {
    for (const match of matchesOf(text, pattern)) {
      const identifier = match[1] ?? match[0];
      const end = match.index + match[0].length;
      if (isValid?.(identifier) ?? true) spans.push({ kind, start: end - identifier.length, end });
    }
  }
  return mergeSpans(spans);
}
