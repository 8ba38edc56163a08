import { wordSet } from "../../text/language/words.ts";
import { isIdentifier, type Token } from "./tokens.ts";

const OPENERS = wordSet(
  "SELECT INSERT UPDATE DELETE DROP TRUNCATE ALTER CREATE GRANT REVOKE EXEC EXECUTE MERGE",
);
/** After these, an opener is a privilege, an event or a column: `GRANT DELETE`, `ON UPDATE`, `t.drop`. */
const MENTIONS_AFTER = wordSet(". , ON FOR KEY OR BEFORE AFTER OF WITH GRANT REVOKE DENY SHOW SELECT COMMIT");
const NOT_OBJECTS = wordSet("SET WHEN WHERE FROM AS AND OR");
const STORES = wordSet("TABLE DATABASE SCHEMA");
const MODIFIERS = wordSet(`TABLE IF NOT EXISTS ONLY FROM INTO LOW_PRIORITY QUICK IGNORE TOP OR REPLACE
  CONCURRENTLY TEMP TEMPORARY *`);

/**
 * Cuts a statement at each verb that opens a command, and takes the commands out of its parentheses.
 * SQL Server needs no semicolons, and a `WITH` or a block can hold any command.
 */
export function clausesOf(tokens: readonly Token[], clauses: Token[][] = []): Token[][] {
  let clause: Token[] = [];
  clauses.push(clause);
  for (const [index, token] of tokens.entries()) {
    if (index > 0 && opensCommand(tokens, index, clause[0]?.key)) {
      clause = [];
      clauses.push(clause);
    }
    clause.push(token);
    if (token.children.length > 0) clausesOf(token.children, clauses);
  }
  return clauses;
}

function opensCommand(tokens: readonly Token[], index: number, current: string | undefined): boolean {
  const [previous = "", key = "", next = ""] = [-1, 0, 1].map((offset) => tokens[index + offset]?.key);
  if (key === "SHUTDOWN") return index === tokens.length - 1 && tokens[index - 1]?.kind === "number";
  if (!OPENERS.has(key)) return false;
  if (key === "DROP" && STORES.has(next)) return true;
  if (key === "TRUNCATE" && next === "TABLE") return true;
  if (key === "DELETE" && next === "FROM") return !["REVOKE", ",", ".", "SELECT"].includes(previous);
  if (MENTIONS_AFTER.has(previous) || NOT_OBJECTS.has(next)) return false;
  if (current === "ALTER" && ["DROP", "ALTER", "TRUNCATE"].includes(key)) return false;
  return key === "SELECT" || key.startsWith("EXEC") || isIdentifier(tokens[index + 1]);
}

/** The dotted name that stands at or after this place, past any modifiers. */
export function nameAt(tokens: readonly Token[], from: number): string {
  let index = from;
  while (MODIFIERS.has(tokens[index]?.key ?? "") || tokens[index]?.kind === "group") index += 1;
  let name = tokens[index]?.text ?? "";
  if (name === "#") return `#${tokens[index + 1]?.text ?? ""}`;
  for (; tokens[index + 1]?.key === "."; index += 2) name += `.${tokens[index + 2]?.text ?? ""}`;
  return name;
}
