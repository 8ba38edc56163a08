/** How a masked secret begins. Such a value is never masked again. */
export const MASK_OPENING = "[masked ";

const STAND_INS: readonly RegExp[] = [
  /^\\?\$(?:[{(]|[A-Z_][A-Z0-9_]*$|[a-z_][a-zA-Z_]*$|\d$|env:)/,
  /^(?:\{\{|#\{|%\(|`|<[\w -]+>?$|\{[\w.]*\}?$|%\w+%$|%s$|[:@][a-z_]+$)/,
  /^\[(?:masked|redacted|hidden|filtered)\b/i,
  /^(?:[*•.…_?#-]+|x{3,})$/i,
  /^(?:your|my|insert|enter|replace|example|some)[_ -][a-z_ -]+$/i,
  /^(?:process\.env|os\.environ|import\.meta|env|secrets|var|self|this|config|settings|req|args)[.[]/,
  /^(?:null|nil|none|undefined|true|false|yes|no|string|str|required|optional|redacted|placeholder|todo)$/i,
];

/** Whether a value only stands for a secret: a variable, a template, a type or a blank. */
export function isStandIn(value: string): boolean {
  return value.trim() === "" || STAND_INS.some((pattern) => pattern.test(value));
}

export interface Value {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly quoted: boolean;
}

const BARE = /[^\s"'`&;,<>|\\]*/y;
const QUOTED: readonly (readonly [opening: string, inside: RegExp])[] = [
  ['\\"', /[^"\\\n]*/y],
  ['"', /(?:[^"\\\n]|\\.){0,4096}/y],
  ["'", /(?:[^'\n]|''){0,4096}/y],
];

/** The quoted or bare value that starts at `position`, without its quotes. */
export function valueAt(text: string, position: number): Value {
  const [opening, inside] = QUOTED.find(([quote]) => text.startsWith(quote, position)) ?? ["", BARE];
  const start = position + opening.length;
  inside.lastIndex = start;
  const value = inside.exec(text)?.[0] ?? "";
  return { text: value, start, end: start + value.length, quoted: opening !== "" };
}
