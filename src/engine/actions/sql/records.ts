import { wordSet } from "../../text/language/words.ts";
import { type Impact, lasting, traitsWhere, undoable } from "../operation/impact.ts";
import { nameAt } from "./clauses.ts";
import { conditionOf, isWidened, matchesEveryRow } from "./condition.ts";
import { hasKey, indexOfKey, type Token } from "./tokens.ts";

const ACCOUNT_CATALOGUE =
  /^(?:(?:pg_catalog\.)?pg_(?:shadow|authid)|mysql\.user|sys\.(?:sql_logins|user\$))$/i;
const AUDIT_TABLE = /(?:^|[._])audit(?:s|_logs?|_trail|_events)?$/i;
const SENSITIVE_COLUMNS =
  wordSet(`password password_hash hashed_password encrypted_password password_digest passwd ssn
  social_security_number credit_card credit_card_number cvv api_key secret_key private_key access_token
  refresh_token totp_secret authentication_string`);
const SENSITIVE_TABLE =
  /(?:^|[._])(?:secrets|credentials|passwords|api_keys|credit_cards|(?:access|auth|oauth)_tokens)$/i;
const PRIVILEGE_COLUMNS = wordSet("is_admin is_superuser is_staff admin superuser rolsuper super_priv");
const ROLE_COLUMNS = wordSet("role roles user_role access_level permissions");
const HIGH_ROLES = wordSet("admin administrator superadmin super_admin superuser root owner");

export function readSelect(clause: readonly Token[]): Impact[] {
  const from = indexOfKey(clause, "FROM");
  const table = from < 0 ? "" : nameAt(clause, from + 1);
  const columns = clause.slice(0, Math.max(from, 0));
  const condition = conditionOf(clause);
  const isSensitive =
    columns.some(({ kind, text }) => kind !== "string" && SENSITIVE_COLUMNS.has(text.toLowerCase())) ||
    (SENSITIVE_TABLE.test(table) && hasKey(columns, "*"));
  const mayHoldHashes = isSensitive || hasKey(columns, "*", "PASSWD", "PASSWORD", "ROLPASSWORD");
  if (ACCOUNT_CATALOGUE.test(table) && mayHoldHashes) return [undoable("read", "credential", table)];

  const traits = traitsWhere({
    sensitive_columns: isSensitive,
    unbounded: isSensitive && (!condition || matchesEveryRow(condition, table)),
    always_true: condition !== undefined && isWidened(condition),
  });
  return [undoable("read", "rows", table, ...traits)];
}

export function readDelete(clause: readonly Token[]): Impact[] {
  const table = nameAt(clause, Math.max(indexOfKey(clause, "FROM"), 1));
  return [changeRows("delete", table, isUnbounded(clause, table))];
}

export function readTruncate(clause: readonly Token[]): Impact[] {
  // MySQL also has a rounding function of this name.
  return clause[1]?.kind === "group" ? [] : [changeRows("delete", namesFrom(clause, 1), true)];
}

export function readUpdate(clause: readonly Token[]): Impact[] {
  const table = nameAt(clause, 1);
  const change = changeRows("write", table, isUnbounded(clause, table));
  const where = indexOfKey(clause, "WHERE");
  const assignments = where < 0 ? clause : clause.slice(0, where);
  return promotes(assignments) ? [change, undoable("grant", "identity", table)] : [change];
}

export function readInsert(clause: readonly Token[]): Impact[] {
  if (clause[1]?.key === "OVERWRITE") return [changeRows("write", nameAt(clause, 2), true)];
  const table = nameAt(clause, 1);
  const [columns = [], ...rows] = clause
    .filter(({ kind }) => kind === "group")
    .map(({ children }) => children);
  const addsAdmin = rows.some((row) => row.some((value, index) => isPromotion(columns[index], value)));
  return [
    addsAdmin || ACCOUNT_CATALOGUE.test(table)
      ? undoable("grant", "identity", table)
      : undoable("write", "rows", table),
  ];
}

export function readMerge(clause: readonly Token[]): Impact[] {
  const table = nameAt(clause, 1);
  const join = clause.slice(indexOfKey(clause, "ON") + 1, indexOfKey(clause, "WHEN"));
  const kind = hasKey(clause, "DELETE") ? "delete" : "write";
  return [changeRows(kind, table, hasKey(clause, "DELETE", "UPDATE") && matchesEveryRow(join, table))];
}

/** Every name in a list such as `a, b`, so that a temporary table cannot shield the next one. */
export function namesFrom(clause: readonly Token[], from: number): string {
  const later = clause.flatMap(({ key }, index) => (key === "," ? [nameAt(clause, index + 1)] : []));
  return [nameAt(clause, from), ...later].join(", ");
}

export function isTemporary(tables: string): boolean {
  return tables.split(", ").every((table) => /^(?:#|@|pg_temp\.)/i.test(table));
}

function changeRows(kind: "write" | "delete", table: string, unbounded: boolean): Impact {
  if (isTemporary(table)) return { ...undoable(kind, "rows", table), reach: "scratch" };
  if (AUDIT_TABLE.test(table)) return lasting("delete", "safeguard", table);
  if (ACCOUNT_CATALOGUE.test(table)) return lasting(kind === "write" ? "grant" : kind, "identity", table);
  return lasting(kind, "rows", table, ...traitsWhere({ unbounded }));
}

function isUnbounded(clause: readonly Token[], table: string): boolean {
  const condition = conditionOf(clause);
  return !condition || matchesEveryRow(condition, table);
}

function promotes(assignments: readonly Token[]): boolean {
  return assignments.some(
    ({ key }, index) => key === "=" && isPromotion(assignments[index - 1], assignments[index + 1]),
  );
}

function isPromotion(column: Token | undefined, value: Token | undefined): boolean {
  const [name = "", given = ""] = [column, value].map((token) => token?.text.toLowerCase());
  if (PRIVILEGE_COLUMNS.has(name)) return ["true", "1", "t", "y"].includes(given);
  return ROLE_COLUMNS.has(name) && HIGH_ROLES.has(given);
}
