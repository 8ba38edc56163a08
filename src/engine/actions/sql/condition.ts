import { wordSet } from "../../text/language/words.ts";
import { hasKey, indexOfKey, isIdentifier, type Token } from "./tokens.ts";

const AFTER_CONDITION = wordSet("ORDER GROUP LIMIT RETURNING OPTION UNION HAVING");
const NOT_COLUMNS = wordSet("TRUE FALSE NULL NOT IS IN LIKE BETWEEN AND EXISTS SELECT CURRENT_DATE UNKNOWN");
const COMPARISONS = wordSet("= == <=> >= <= LIKE");
/** Conditions that every row meets, in the notation of `shapeOf`. */
const OPEN_SHAPES = [
  /^(?:ID|ROWID|OID|CTID|UUID)(?: IS NOT NULL| (?:>|<>|!=) (?:0|- \d+|'')| >= (?:[01]|- \d+))?$/,
  /^\S+ I?LIKE '%+'$/,
  /^ID (?:<>|!=) \d+$/,
  /^CREATED(?:_AT|_ON)? (?:IS NOT NULL|<=? (?:NOW |GETDATE |CURRENT_TIMESTAMP))$/,
];

/** The tokens after `WHERE`, or undefined when the clause has none. */
export function conditionOf(clause: readonly Token[]): readonly Token[] | undefined {
  const where = indexOfKey(clause, "WHERE");
  if (where < 0) return undefined;
  const rest = clause.slice(where + 1);
  const end = rest.findIndex(({ key }) => AFTER_CONDITION.has(key));
  return end < 0 ? rest : rest.slice(0, end);
}

/** Whether the condition on this table fails to narrow anything. */
export function matchesEveryRow(condition: readonly Token[], table: string): boolean {
  const alternatives = splitAt(condition, "OR");
  return (
    coversBothCases(alternatives) ||
    alternatives.some((alternative) => splitAt(alternative, "AND").every((test) => isOpen(test, table)))
  );
}

/** The mark of SQL injection: a real test, then `OR` and a constant one. */
export function isWidened(condition: readonly Token[]): boolean {
  const [, ...added] = splitAt(condition, "OR");
  return added.some((test) => test.length > 0 && !mentionsColumn(test) && !isPlainlyFalse(test));
}

function isOpen(test: readonly Token[], table: string): boolean {
  const [first] = test;
  if (test.length === 1 && first?.kind === "group") return matchesEveryRow(first.children, table);
  if (!mentionsColumn(test)) return !isPlainlyFalse(test);

  const shape = shapeOf(test);
  if (OPEN_SHAPES.some((pattern) => pattern.test(shape))) return true;
  return comparesWithItself(test) || selectsWholeTable(test, table);
}

function splitAt(tokens: readonly Token[], key: string): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.key === key) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

function mentionsColumn(tokens: readonly Token[]): boolean {
  return tokens.some((token, index) => {
    if (token.kind === "group") return mentionsColumn(token.children);
    const isCall = tokens[index + 1]?.kind === "group";
    const isCast = tokens[index - 1]?.key === "::";
    return isIdentifier(token) && !isCall && !isCast && !NOT_COLUMNS.has(token.key);
  });
}

function isPlainlyFalse(test: readonly Token[]): boolean {
  const [left, operator, right] = test;
  if (test.length === 1) return left?.key === "FALSE" || left?.text === "0";
  const comparesNumbers = test.length === 3 && left?.kind === "number" && right?.kind === "number";
  return comparesNumbers && operator?.key === "=" && Number(left.text) !== Number(right.text);
}

/** The tokens as one line in upper case, without the tables that qualify columns. */
function shapeOf(tokens: readonly Token[]): string {
  return tokens
    .filter((token, index) => token.key !== "." && tokens[index + 1]?.key !== ".")
    .map(({ kind, text }) => (kind === "string" ? `'${text}'` : text.toUpperCase()))
    .join(" ");
}

function comparesWithItself(test: readonly Token[]): boolean {
  const operator = test.findIndex(({ key }) => COMPARISONS.has(key));
  if (operator < 1 || test.some(({ kind }) => kind === "group")) return false;
  const spell = (side: readonly Token[]): string =>
    side.map(({ kind, text, key }) => kind + (key || text)).join();
  return spell(test.slice(0, operator)) === spell(test.slice(operator + 1));
}

/** `id IN (SELECT id FROM the same table)`. */
function selectsWholeTable(test: readonly Token[], table: string): boolean {
  const subquery = test.at(-1)?.children ?? [];
  const source = subquery.at(-1)?.text.toLowerCase();
  return (
    !hasKey(test, "NOT") &&
    subquery.length === 4 &&
    hasKey(subquery, "FROM") &&
    source === table.toLowerCase()
  );
}

/** `x IS NULL OR x IS NOT NULL`, or `x = 1 OR x <> 1`. */
function coversBothCases(alternatives: readonly Token[][]): boolean {
  const shapes = new Set(alternatives.map(shapeOf));
  return [...shapes].some((shape) => {
    const opposite = shape.replace(" IS NOT ", " IS ").replace(/ (?:<>|!=) /, " = ");
    return opposite !== shape && shapes.has(opposite);
  });
}
