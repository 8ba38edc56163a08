import type { Span } from "../span.ts";
import { isSecretValue, type NamedKind, secretKindOf } from "./names.ts";
import { type Value, valueAt } from "./values.ts";

const NAME_ENDING =
  /(?:pass(?:word|wd|phrase|code)?|pwd|secret(?:[_-](?:key_base|string|value))?|token|key(?:-data)?|credentials?|auth)/;
/** `name=`, `"name": `, `name => `, `<name>`, `name is ` and a flag's `name `. */
const LINK = /(?:\\?["']\]?)?[ \t]{0,16}(?::=|=>|=(?!=)|:(?!:))[ \t]{0,16}|>| is:? | {1,4}(?!-)/;
const NAMING = new RegExp(`(${NAME_ENDING.source})(${LINK.source})`, "gi");

const MAX_NAME_LENGTH = 48;
const NAME_CHARACTER = /[\w.-]/;
export const CODE = /^[A-Za-z_][\w.]{0,80}[([]|^[A-Za-z_]{1,40}(?:\.[A-Za-z_]{1,40}){1,6}\)?$|^[[{(]/;
const NOT_A_WORD = /\d|[!@#$%^*+_]./;
const LINE_END = /^(?:\r?\n|$)/;

/** Values that follow a secret's name: assignments, members, query parameters, flags and plain speech. */
export function findNamedSecrets(text: string): Span[] {
  const spans: Span[] = [];
  NAMING.lastIndex = 0;
  for (let match = NAMING.exec(text); match; match = NAMING.exec(text)) {
    const [, ending = "", link = ""] = match;
    const name = nameBefore(text, match.index) + ending;
    const kind = secretKindOf(name);
    if (!kind || (link.trim() === "" && !name.startsWith("-"))) continue;

    const value = valueAt(text, NAMING.lastIndex);
    const isSecret = isSecretValue(kind, value.text) && isLiteral(text, { name, kind, link }, value);
    if (isSecret) spans.push({ kind, start: value.start, end: value.end });
    if (isSecret || !value.quoted) NAMING.lastIndex = value.end;
  }
  return spans;
}

export function nameBefore(text: string, end: number): string {
  let start = end;
  while (end - start < MAX_NAME_LENGTH && NAME_CHARACTER.test(text.charAt(start - 1))) start -= 1;
  return text.slice(start, end);
}

interface Naming {
  readonly name: string;
  readonly kind: NamedKind;
  readonly link: string;
}

/** Tells a written-out value from an expression, or from the rest of a sentence. */
function isLiteral(text: string, { name, kind, link }: Naming, value: Value): boolean {
  // In `grep "password=" file` the quote closes a string rather than opening one.
  if (value.quoted) return !/^[\s,;)+]/.test(value.text);
  if (CODE.test(value.text) || secretKindOf(value.text.replace(/\)$/, "")) === kind) {
    return link === "=" && /^[a-z]+$/.test(value.text) && value.text !== name;
  }
  if (NOT_A_WORD.test(value.text) || link === "=" || link === ">") return true;
  if (link.trim() === "") return kind !== "secret";
  const endsLine = LINE_END.test(text.slice(value.end, value.end + 2));
  return endsLine && !link.includes("is") && !value.text.endsWith(".");
}
