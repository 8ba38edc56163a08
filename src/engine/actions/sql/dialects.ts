/** The points on which servers disagree about where a string, a name or a comment ends. */
export interface Dialect {
  /** The characters that open a quoted name. */
  readonly nameQuotes: string;
  readonly backslashEscapes: boolean;
  /** `#` opens a comment, `--` needs a space after it, and a comment that starts with `!` is run. */
  readonly mysqlComments: boolean;
  readonly nestedComments: boolean;
  readonly dollarQuotes: boolean;
  /** PostgreSQL's `E'…'` or Oracle's `Q'[…]'`. */
  readonly stringPrefix?: "E" | "Q";
}

const STANDARD: Dialect = {
  nameQuotes: '"',
  backslashEscapes: false,
  mysqlComments: false,
  nestedComments: false,
  dollarQuotes: false,
};

const DIALECTS = {
  postgres: { ...STANDARD, nestedComments: true, dollarQuotes: true, stringPrefix: "E" },
  mysql: { ...STANDARD, nameQuotes: '"`', backslashEscapes: true, mysqlComments: true },
  mysqlWithoutEscapes: { ...STANDARD, nameQuotes: '"`', mysqlComments: true },
  sqlServer: { ...STANDARD, nameQuotes: '"[', nestedComments: true },
  sqlite: { ...STANDARD, nameQuotes: '"`[' },
  oracle: { ...STANDARD, stringPrefix: "Q" },
} as const satisfies Record<string, Dialect>;

const DISPUTED = /[\\#[`]|\$(?!\d)|--\S|\/\*|\bq'/i;

/** A first statement that is plain up to its first dollar quote, and the string up to its first semicolon. */
const FIRST_DOLLAR_STRING = /^([^;$\\#[`"'/-]{1,2000})\$(?:[A-Za-z_]\w{0,62})?\$([^;$]{0,2000})/;
const PROSE = /^(?:\s?\b(?!(?:and|as|by|from|in|is|like|limit|not|or|union|where)\b)[a-z]{1,20}\b,?){3}/i;

/**
 * SQLite takes `$a$` for a parameter and runs what follows the next semicolon. So a dollar quote is plainly
 * a string only where any other server would refuse the very first statement.
 */
function opensWithDollarString(sql: string): boolean {
  const [, before = "", text = ""] = FIRST_DOLLAR_STRING.exec(sql) ?? [];
  const isInParentheses = before.lastIndexOf("(") > before.lastIndexOf(")") && !text.includes(")");
  return isInParentheses || /^\s*COMMENT ON /i.test(before) || (/[=\s]$/.test(before) && PROSE.test(text));
}

/** The dialects that may read this text differently. Most SQL needs only one. */
export function dialectsFor(sql: string): Dialect[] {
  if (opensWithDollarString(sql)) return [DIALECTS.postgres];
  return DISPUTED.test(sql) ? Object.values(DIALECTS) : [STANDARD];
}
