import { CLOSING, OPENING } from "../secrets/private-keys.ts";
import { matchesOf, type Span, spanOf } from "../span.ts";

/** Opens what a shell, a template or a script's string would run or fill in. */
const SUBSTITUTION = /[$<>]\(|[$#]\{|\{\{|`/;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "{": "}", "`": "`" };
const VARIABLE = /\$(?:env:\w+|[A-Z][A-Z\d]*_[A-Z\d_]+\b|[A-Z]{3,}\b|[a-z]+_[a-z_]+\b)/g;
/** How far past a value the end of its substitution is looked for. */
const MAX_SUBSTITUTION_LENGTH = 200;

/** In `PASSWORD= reboot` the password is empty, and the word is a command. */
const EMPTY_ASSIGNMENT = /[A-Z]=[ \t]+$/;
const PROGRAM_NAME = /^[a-z./-]+$/;

const KEY_HEADER = /(?:Proc-Type: 4,ENCRYPTED|DEK-Info: [A-Z\d-]{1,24},[A-F\d]{1,64})/g;
const LINE_BREAK = /\s+|\\+[nr]/;
const FULL_LINE = /^[A-Za-z\d+/]{16,}={0,2}$/;
const LAST_LINE = /^(?=.*[A-Z\d=])[A-Za-z\d+/]*={0,2}$/;
const KEY_MATERIAL = /(?<!\\)[A-Za-z\d+/]{32,}={0,2}|(?<![\w+/\\])[A-Za-z\d+/]{2,31}={1,2}(?=[\s"']|\\n|$)/g;

/** The parts of a supposed secret that may be hidden. Whatever else stands in it could run, so it is shown. */
export function hideablePartsOf(text: string, span: Span): Span[] {
  const value = text.slice(span.start, span.end);
  if (PROGRAM_NAME.test(value) && EMPTY_ASSIGNMENT.test(text.slice(Math.max(0, span.start - 18), span.start)))
    return [];
  const parts = span.kind === "private-key" ? keyMaterialOf(value) : literalPartsOf(value, text, span);
  return parts
    .filter(({ start, end }) => end > start)
    .map(({ start, end }) => ({ kind: span.kind, start: span.start + start, end: span.start + end }));
}

type Range = Omit<Span, "kind">;

function keyMaterialOf(block: string): Range[] {
  const body = block.replace(OPENING, "").replace(CLOSING, "").replace(KEY_HEADER, "");
  const lines = body.split(LINE_BREAK).filter((line) => line !== "");
  const isOnlyKey = lines.every(
    (line, index) => FULL_LINE.test(line) || (index === lines.length - 1 && LAST_LINE.test(line)),
  );
  if (isOnlyKey) return [{ start: 0, end: block.length }];
  return matchesOf(block, KEY_MATERIAL).map((match) => spanOf(match, "private-key"));
}

/** From the first substitution to the end of the last, all is shown: quotes inside can hide where one ends. */
function literalPartsOf(value: string, text: string, span: Span): Range[] {
  const opening = SUBSTITUTION.exec(value);
  if (!opening) return betweenVariables(value, 0, value.length);
  const closer = CLOSERS[opening[0].slice(-1)] ?? "";
  const inside = opening.index + opening[0].length;
  const before = betweenVariables(value, 0, opening.index);
  if (!value.includes(closer, inside)) {
    // A password may hold a stray opener, but a substitution may also close past the end of the value.
    const after = text.slice(span.end, span.end + MAX_SUBSTITUTION_LENGTH);
    return after.includes(closer) ? before : [{ start: 0, end: value.length }];
  }
  const last = Math.max(...Object.values(CLOSERS).map((each) => value.lastIndexOf(each))) + 1;
  const isStillOpen = SUBSTITUTION.test(value.slice(last)) || /[\s;|&]/.test(value.slice(last));
  return isStillOpen ? before : [...before, ...betweenVariables(value, last, value.length)];
}

function betweenVariables(value: string, from: number, to: number): Range[] {
  const parts: Range[] = [];
  let start = from;
  for (const { 0: variable, index } of matchesOf(value.slice(from, to), VARIABLE)) {
    parts.push({ start, end: from + index });
    start = from + index + variable.length;
  }
  return [...parts, { start, end: to }];
}
