import { MAX_ITEMS, MAX_TOKENS, TooLarge, tooManyTokens } from "../../limits.ts";
import type { Dialect } from "./dialects.ts";

const MAX_PARENTHESES = 200;
export const TOO_DEEP = "the SQL is nested too deeply";
const NO_CHILDREN: readonly Token[] = [];
const WORD = /[\p{L}_@][\p{L}\p{N}_@$]*/uy;
const NUMBER = /0x[\da-f]+|\d+(?:\.\d*)?(?:e[+-]?\d+)?/iy;
const OPERATOR = /<>|!=|<=>|<=|>=|==|\|\||&&|::|\$\d+|[\s\S]/y;
const SPACE = /\s+/y;
const REST_OF_LINE = /[^\n\r]*/y;
const DOLLAR_TAG = /\$(?:[A-Za-z_]\w{0,62})?\$/y;
const LIVE_COMMENT = /\/\*M?!\d*|\*\//y;
const CLOSERS: Readonly<Record<string, string>> = { "[": "]", "(": ")", "{": "}", "<": ">" };

export interface Token {
  /** A `name` is a quoted identifier, and a `group` is whatever stands in parentheses. */
  readonly kind: "word" | "name" | "string" | "number" | "symbol" | "group";
  /** Without its quotes. */
  readonly text: string;
  /** A word in upper case, or a symbol. Empty for the other kinds, so data never passes for a keyword. */
  readonly key: string;
  readonly children: readonly Token[];
}

export interface Statement {
  readonly text: string;
  readonly tokens: readonly Token[];
  /** Why it is malformed, if it is. */
  readonly fault?: string | undefined;
  /** Only on a last one, which stands for all that a limit left unread. */
  readonly excess?: TooLarge;
}

interface Lexeme {
  readonly kind: Token["kind"] | "blank" | "unclosed";
  readonly text: string;
  readonly end: number;
}

/** Splits SQL as a server of this dialect would. */
export function splitStatements(sql: string, dialect: Dialect, maxTokens: number = MAX_TOKENS): Statement[] {
  const statements: Statement[] = [];
  const room = { tokens: maxTokens };
  let start = 0;
  while (start < sql.length) {
    if (statements.length >= MAX_ITEMS) return [...statements, rest(new TooLarge(MAX_ITEMS, "statements"))];
    const { end, ...statement } = scanStatement(sql, start, dialect, room);
    if (room.tokens < 0) return [...statements, rest(tooManyTokens())];
    if (statement.tokens.length > 0 || statement.fault) statements.push(statement);
    start = end;
  }
  return statements;
}

function rest(excess: TooLarge): Statement {
  return { text: "", tokens: [], excess };
}

function scanStatement(
  sql: string,
  start: number,
  dialect: Dialect,
  room: { tokens: number },
): Statement & { end: number } {
  const tokens: Token[] = [];
  const open: Token[][] = [];
  let position = start;
  const finish = (end: number, fault?: string): Statement & { end: number } => ({
    text: sql.slice(start, fault ? end : position).trim(),
    tokens,
    fault: fault ?? (open.length > 0 ? "a parenthesis in the SQL is never closed" : undefined),
    end,
  });

  while (position < sql.length) {
    const { kind, text, end } = nextLexeme(sql, position, dialect);
    if (kind === "unclosed") return finish(end, "a quote or comment in the SQL is never closed");
    if (kind === "symbol" && text === ";") return finish(end);
    if (open.length > MAX_PARENTHESES) return finish(sql.length, TOO_DEEP);
    if (kind !== "blank" && --room.tokens < 0) break;
    if (kind !== "blank") place(kind, text, tokens, open);
    position = end;
  }
  return finish(position);
}

function place(kind: Token["kind"], text: string, top: Token[], open: Token[][]): void {
  const key = kind === "word" || kind === "symbol" ? text.toUpperCase() : "";
  const level = open.at(-1) ?? top;
  if (key === "(") {
    const children: Token[] = [];
    level.push({ kind: "group", text: "", key: "", children });
    open.push(children);
  } else if (key === ")" && open.length > 0) {
    open.pop();
  } else {
    level.push({ kind, text, key, children: NO_CHILDREN });
  }
}

function nextLexeme(sql: string, at: number, dialect: Dialect): Lexeme {
  return (
    match("blank", SPACE, sql, at) ??
    comment(sql, at, dialect) ??
    quotation(sql, at, dialect) ??
    match("word", WORD, sql, at) ??
    match("number", NUMBER, sql, at) ??
    match("symbol", OPERATOR, sql, at) ??
    unclosed(sql)
  );
}

function match(kind: Lexeme["kind"], pattern: RegExp, sql: string, at: number): Lexeme | undefined {
  pattern.lastIndex = at;
  const text = pattern.exec(sql)?.[0];
  return text === undefined ? undefined : { kind, text, end: at + text.length };
}

function unclosed(sql: string): Lexeme {
  return { kind: "unclosed", text: "", end: sql.length };
}

function comment(sql: string, at: number, dialect: Dialect): Lexeme | undefined {
  const dashes = sql.startsWith("--", at) && !(dialect.mysqlComments && /\S/.test(sql.charAt(at + 2)));
  if (dashes || (dialect.mysqlComments && sql[at] === "#")) return match("blank", REST_OF_LINE, sql, at);
  const liveMark = dialect.mysqlComments ? match("blank", LIVE_COMMENT, sql, at) : undefined;
  if (liveMark) return liveMark;
  return sql.startsWith("/*", at) ? blockComment(sql, at, dialect) : undefined;
}

function blockComment(sql: string, at: number, dialect: Dialect): Lexeme {
  let depth = 1;
  for (let position = at + 2; position < sql.length; position += 1) {
    const opens = dialect.nestedComments && sql.startsWith("/*", position);
    if (!opens && !sql.startsWith("*/", position)) continue;
    depth += opens ? 1 : -1;
    position += 1;
    if (depth === 0) return { kind: "blank", text: "", end: position + 1 };
  }
  return unclosed(sql);
}

function quotation(sql: string, at: number, dialect: Dialect): Lexeme | undefined {
  const first = sql.charAt(at);
  if (first === "'") return quoted("string", sql, at + 1, first, dialect.backslashEscapes);
  if (dialect.nameQuotes.includes(first)) {
    return quoted("name", sql, at + 1, CLOSERS[first] ?? first, first === '"' && dialect.backslashEscapes);
  }
  if (sql[at + 1] === "'" && first.toUpperCase() === dialect.stringPrefix) {
    if (dialect.stringPrefix === "E") return quoted("string", sql, at + 2, "'", true);
    const opener = sql.charAt(at + 2);
    return delimited(sql, at + 3, `${CLOSERS[opener] ?? opener}'`);
  }
  const tag = dialect.dollarQuotes ? match("string", DOLLAR_TAG, sql, at) : undefined;
  return tag && delimited(sql, tag.end, tag.text);
}

function quoted(kind: Token["kind"], sql: string, from: number, quote: string, escapes: boolean): Lexeme {
  for (let position = from; position < sql.length; position += 1) {
    const isQuote = sql[position] === quote;
    if (isQuote && sql[position + 1] !== quote) {
      return { kind, text: sql.slice(from, position).replaceAll(quote + quote, quote), end: position + 1 };
    }
    if (isQuote || (escapes && sql[position] === "\\")) position += 1;
  }
  return unclosed(sql);
}

function delimited(sql: string, from: number, closer: string): Lexeme {
  const close = sql.indexOf(closer, from);
  return close < 0
    ? unclosed(sql)
    : { kind: "string", text: sql.slice(from, close), end: close + closer.length };
}

export function indexOfKey(tokens: readonly Token[], key: string): number {
  return tokens.findIndex((token) => token.key === key);
}

export function hasKey(tokens: readonly Token[], ...keys: string[]): boolean {
  return tokens.some(({ key }) => keys.includes(key));
}

export function isIdentifier(token: Token | undefined): boolean {
  return token?.kind === "word" || token?.kind === "name";
}
