import type { Effect } from "../../effect.ts";
import type { Finding } from "../../finding.ts";
import { type Input, withoutFacts } from "../../input.ts";
import { effectsOf } from "../../read.ts";
import type { Verdict } from "../../verdict.ts";
import { wordSet } from "../language/words.ts";
import { mapJson, type TextMapper } from "../mask/json.ts";
import { maskSpans } from "../mask.ts";
import { mergeSpans, type Range, type Span } from "../span.ts";
import { concealmentIn } from "./concealment.ts";
import { KnownValues, type Secret } from "./known-values.ts";
import { placesIn, Search } from "./search.ts";

/** Elsewhere in a text, these and shorter values are ordinary words, and masking them would give them away. */
const DEFAULT_PASSWORDS = wordSet("password passwd secret postgres mariadb default example testing");
const MIN_DISTINCT_LENGTH = 6;
/** These are lines of words by nature, which a shell would take for commands. */
const NEVER_CODE = wordSet("seed-phrase private-key");
/** Bounds the search for values that run. One that is missed stays masked, and `concealed` reports it. */
const MAX_CHECKED_PHRASES = 32;

/** Masks one input, and all text that derives from it: what is secret anywhere in it is masked everywhere. */
export interface Masker<Given extends Input = Input> {
  /** Without its facts, and fit to store and to show. Masking it again could hide code that was left visible. */
  readonly input: Given;
  text(text: string): string;
  /** Where a stretch of a text lies once that is masked. It takes in the whole of a label that it touches. */
  range(text: string, range: Range): Range;
  json<Value>(value: Value): Value;
  finding(finding: Finding): Finding;
  verdict(verdict: Verdict): Verdict;
  /**
   * Why the masked input does not show all that would happen, if it does not. This completes the sentence
   * "It cannot be shown for approval: …". It reads the input again, so ask only before opening an approval.
   */
  concealed(): string | undefined;
}

export function maskerOf<Given extends Input>(input: Given): Masker<Given> {
  const { placed, byRole } = new Search(input);
  const code = valuesThatRun(input, [...placed, ...byRole]);
  const isHidden = ({ value }: Secret): boolean => !code.has(value);
  const placedValues = new Set(placed.map(({ value }) => value));
  const followed = [...placed.filter(isDistinct), ...byRole.filter(({ value }) => !placedValues.has(value))];
  const known = new KnownValues(followed.filter(isHidden));

  const spansIn = (text: string, name?: string): Span[] => {
    const places = placesIn(text, name).filter(({ start, end }) => !code.has(text.slice(start, end)));
    return mergeSpans([...places, ...known.find(text)]);
  };
  const mask = (text: string, name?: string): string => maskSpans(text, spansIn(text, name));
  // Findings have been masked by look and shortened, so only the input's own values remain to be found.
  const maskKnown = (text: string): string => maskSpans(text, known.find(text));
  const finding = ({ message, evidence, suggestion, ...rest }: Finding): Finding => ({
    ...rest,
    message: maskKnown(message),
    evidence: maskKnown(evidence),
    suggestion: suggestion && mask(suggestion),
  });
  const hidden = [...placed, ...byRole].filter(isHidden);

  return {
    input: hidden.length === 0 ? withoutFacts(input) : maskedInput(withoutFacts(input), mask),
    text: (text) => mask(text),
    range: (text, range) => maskedRange(text, spansIn(text), range),
    json: (value) => mapJson(value, mask),
    finding,
    verdict: (verdict) => ({
      ...verdict,
      summary: maskKnown(verdict.summary),
      findings: verdict.findings.map(finding),
      cleared: verdict.cleared.map((cleared) => ({ ...cleared, ...finding(cleared) })),
    }),
    concealed: () =>
      input.kind === "action" ? concealmentIn(input, { secrets: hidden, known, spansIn }) : undefined,
  };
}

/** Masks a text that stands alone, such as a person's note. */
export function maskText(text: string): string {
  return maskerOf({ kind: "content", content: text }).input.content;
}

function maskedRange(text: string, secrets: readonly Span[], range: Range): Range {
  const end = maskSpans(text, secrets, 0, range.end).length;
  return { start: end - maskSpans(text, secrets, range.start, range.end).length, end };
}

/** The input's own frame is left alone: a password may be any word, such as "action". */
function maskedInput<Given extends Input>(input: Given, mask: TextMapper): Given {
  const members = Object.entries(input).map(([name, value]) => [name, mapJson(value, mask)]);
  const channel = "channel" in input && { channel: input.channel };
  return { ...input, ...Object.fromEntries(members), kind: input.kind, ...channel };
}

function isDistinct({ value }: Secret): boolean {
  return value.length >= MIN_DISTINCT_LENGTH && !DEFAULT_PASSWORDS.has(value.toLowerCase());
}

/** A value that holds a command which the input runs is code, whatever it is called. */
function valuesThatRun(input: Input, secrets: readonly Secret[]): Set<string> {
  const phrases = secrets
    .filter(({ kind, value }) => /\s/.test(value) && !NEVER_CODE.has(kind))
    .slice(0, MAX_CHECKED_PHRASES);
  if (phrases.length === 0 || input.kind !== "action") return new Set();
  const commands = [...new Set(effectsOf(input).flatMap(commandOf))];
  const values = phrases.map(({ value }) => value);
  return new Set(values.filter((value) => commands.some((command) => value.includes(command))));
}

function commandOf({ command = "" }: Effect): string[] {
  return command.includes(" ") ? [command] : [];
}
