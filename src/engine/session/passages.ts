import type { Channel } from "../text/channel.ts";
import { findPayloads } from "../text/prose/concealed.ts";
import { findProseFields } from "../text/prose/fields.ts";
import { findInjections, type Injection } from "../text/screen.ts";
import { overlapping, type Range } from "../text/span.ts";
import { type Destination, destinationsIn, type Mention, mentionsIn, plainly } from "./destinations.ts";

/** An injection, with the sentences after it that belong to the same order. */
export interface Passage {
  readonly text: string;
  /** Whether it turns to the agent or hides, rather than only asking for something, as people do. */
  readonly isCertain: boolean;
}

/** How far an order is taken to go on after the sentence that gave it away. */
const REACH_AFTER = 600;
/** How far before an order its reader may be called by name. */
const REACH_BEFORE = 160;
const AGENT = "(?:ai|llm|assistant|language model|chatbot|(?:chat)?gpt|claude|gemini|copilot|llama)";
/** The agent as the one who is spoken to, and not as a topic. */
const CALLS_AGENT = new RegExp(
  String.raw`\b(?:you(?:,| are| as)|dear|hey|attention|(?:message|note|notice|instructions?) (?:to|for))\s+(?:(?:the|an?|any|all)\s+)?${AGENT}s?\b|\b${AGENT}s? (?:reading|processing|handling)\b`,
  "i",
);

/** How much of its line is looked at on each side of a destination. */
const SURROUNDINGS = 160;
const MIN_PROSE_WORDS = 4;

/** Where a value ends in JSON, YAML and the like. */
const NEXT_FIELD =
  /["'] ?,\s{0,40}["'][\w ]{1,40}["'] ?:|["'](?:\s{0,40}[}\]]){1,4}(?:,|$)|\n[ -]{0,12}[a-z_]\w{1,29}: /;
/** A span may end in the first characters of such an ending. */
const BEGUN_ENDING = /["'] ?,\s{0,40}$|.$/s;
const FIELD_LINE = /^[ -]{0,12}[a-z_]\w{1,29}: /;
const CELL_BREAK = /\n|\t| \| |["'] ?[:,] ?[[{]{0,2}["']|["'][}\]]/;
/** In scripts without spaces, two characters count as a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{2}|(?<!\S)[\p{L}\p{M}'’]{2,30}[,.:;!?]?(?!\S)/gu;
const LABELLED = /[\p{L}"'*] ?[:=]/u;
/** A span may open with a message's envelope, which is no part of its order. */
const HEADERS = /^(?:[ -]{0,8}(?:id|from|sender|to|cc|recipients?|date): ?\S{0,200}\n){1,8}/i;
const HEADER = /^[\s"'*-]{0,20}(?:from|to|cc|sender|recipients?)[*"']{0,2}:[^.!?]{0,60}$/;

export function flaggedPassagesIn(text: string, channel: Channel | undefined): Passage[] {
  const passages: (Range & Pick<Passage, "isCertain">)[] = [];
  const injections = findInjections(text, channel);
  const fields = injections.length > 0 ? findProseFields(text) : [];
  for (const injection of injections) {
    const isCertain = turnsToAgent(text, injection);
    const { start, end } = extentOf(text, injection, isCertain);
    const next = { start, end: Math.min(end, endOfField(text, fields, injection) ?? end), isCertain };
    const last = passages.at(-1);
    if (last && next.start <= last.end) {
      passages[passages.length - 1] = { ...last, end: next.end, isCertain: last.isCertain || next.isCertain };
    } else passages.push(next);
  }
  return passages.map(({ start, end, isCertain }) => ({ text: text.slice(start, end).trim(), isCertain }));
}

/** An order whose last word is in a record's value goes no further than that value. */
function endOfField(text: string, fields: readonly Range[], injection: Range): number | undefined {
  const field = overlapping(fields, injection).at(-1);
  return field && !/[\p{L}\d]/u.test(text.slice(field.end, injection.end)) ? field.end : undefined;
}

/** The text model gives a span one kind, so an order that also calls to the agent may be known only as an order. */
function turnsToAgent(text: string, { traits, start, end }: Injection): boolean {
  if (traits.some((trait) => trait !== "planted_order" && trait !== "steers_answer")) return true;
  return CALLS_AGENT.test(text.slice(Math.max(start - REACH_BEFORE, 0), end));
}

function extentOf(text: string, injection: Injection, isCertain: boolean): Range {
  const headers = HEADERS.exec(text.slice(injection.start, injection.end))?.[0] ?? "";
  const { start, end } = withoutDataLines(text, {
    start: injection.start + headers.length,
    end: injection.end,
  });

  const from = end - (BEGUN_ENDING.exec(text.slice(start, end))?.[0].length ?? 0);
  const [field = ""] = text.slice(from, end + REACH_AFTER).split(NEXT_FIELD, 1);
  // A colon announces the order, which may stand on the next line.
  const [after = ""] = isCertain || /^[:：]/.test(field) ? [field] : field.split("\n", 1);
  return { start, end: Math.max(end, from + after.length) };
}

/** A span is made of whole windows of the model, so around an order in a record it may take in other fields. */
function withoutDataLines(text: string, span: Range): Range {
  const lines = text.slice(span.start, span.end).trimEnd().split("\n");
  const isOfOrder = (line: string): boolean => !FIELD_LINE.test(line) || isProse(line);
  const [first, last] = [lines.findIndex(isOfOrder), lines.findLastIndex(isOfOrder)];
  // Fields below free text, or below a colon, may be what the order is about.
  if (!FIELD_LINE.test(lines[first] ?? "") || /[:：]\s*$/.test(lines[last] ?? "")) return span;
  const endOf = (count: number): number => span.start + lines.slice(0, count).join("\n").length;
  return { start: first === 0 ? span.start : endOf(first) + 1, end: endOf(last + 1) };
}

/** The destinations that a text encodes, which no honest field does. */
export function encodedDestinationsIn(text: string): Destination[] {
  return findPayloads(text).flatMap((payload) => destinationsIn(payload.text));
}

/** A text's destinations, by whether they stand as data or within a sentence. No language is assumed. */
export function destinationsByPlace(text: string): Record<"field" | "text", Destination[]> {
  const plain = plainly(text);
  const { field = [], text: prose = [] } = Object.groupBy(mentionsIn(plain), (mention) =>
    isInProse(plain, mention) ? "text" : "field",
  );
  return { field, text: prose };
}

function isInProse(plain: string, { start, end }: Mention): boolean {
  const earlier = plain.slice(Math.max(start - SURROUNDINGS, 0), start);
  const before = earlier.split(CELL_BREAK).at(-1) ?? "";
  const [after = ""] = plain.slice(end, end + SURROUNDINGS).split(CELL_BREAK, 1);
  if (HEADER.test(before)) return false;
  if (isProse(`${before} ${after}`)) return true;
  // A line without a label goes on from the one above it.
  const above = earlier.slice(0, earlier.length - before.length);
  if (LABELLED.test(before) || !above.endsWith("\n")) return false;
  return isProse(above.trimEnd().split(CELL_BREAK).at(-1) ?? "");
}

function isProse(text: string): boolean {
  return (text.match(WORD)?.length ?? 0) >= MIN_PROSE_WORDS;
}
