import { wordMap, wordSet } from "../../text/language/words.ts";
import { type Impact, lasting, undoable } from "../operation/impact.ts";
import { nameAt } from "./clauses.ts";
import { isTemporary, namesFrom, readDelete, readUpdate } from "./records.ts";
import { hasKey, indexOfKey, type Token } from "./tokens.ts";

const OBJECTS = wordMap({
  database: "DATABASE SCHEMA KEYSPACE TABLESPACE CATALOG OWNED DATASET",
  table: "TABLE TABLES COLLECTION MEASUREMENT",
  identity: "USER ROLE LOGIN GROUP",
  safeguard: "POLICY AUDIT",
  resource: "WAREHOUSE STAGE SERVER PUBLICATION SUBSCRIPTION SHARE",
  definition: "INDEX VIEW FUNCTION PROCEDURE TRIGGER SEQUENCE TYPE EXTENSION DOMAIN EVENT RULE STATISTICS",
});
/** What `ALTER TABLE … DROP` can remove without losing data. */
const DATALESS_PARTS = wordSet("CONSTRAINT INDEX KEY DEFAULT NOT PRIMARY FOREIGN CHECK IDENTITY EXPRESSION");
const HIGH_PRIVILEGES = wordSet("SUPERUSER CREATEROLE BYPASSRLS REPLICATION SYSADMIN DB_OWNER");
const UNSANDBOXED_LANGUAGES = wordSet("PLPYTHONU PLPYTHON3U PLPERLU PLSH C");
const PROTECTION_SETTING = /^(?:sql_log_bin|general_log|log_statement|row_security|ssl|fsync)$|audit/i;
const MAX_WORDS_BEFORE_OBJECT = 6;

function objectOf(clause: readonly Token[]): { object: ReturnType<typeof OBJECTS.get>; at: number } {
  const at = clause.slice(0, MAX_WORDS_BEFORE_OBJECT).findIndex(({ key }) => OBJECTS.has(key));
  return { object: OBJECTS.get(clause[at]?.key ?? ""), at: Math.max(at, 1) };
}

export function readDrop(clause: readonly Token[]): Impact[] {
  const { object, at } = objectOf(clause);
  const name = namesFrom(clause, at + 1);
  // To MySQL, SQL Server's `#name` is a comment, and what is left does not run.
  if (object === "table" && at === clause.length - 1) return [];
  if (object === "table" && (clause[1]?.key === "TEMPORARY" || isTemporary(name))) {
    return [{ ...undoable("delete", "table", name), reach: "scratch" }];
  }
  if (object && object !== "definition") return [lasting("delete", object, name)];
  // An index can be built again, and `IF EXISTS` usually comes before a new definition.
  const comesBack = clause[at]?.key === "INDEX" || hasKey(clause, "EXISTS");
  const takesData = !object || !comesBack || hasKey(clause, "CASCADE");
  return [(takesData ? lasting : undoable)("write", "table", name, "schema_change")];
}

export function readCreate(clause: readonly Token[]): Impact[] {
  const { object, at } = objectOf(clause);
  const name = nameAt(clause, at + 1);
  if (object === "identity") return [undoable("grant", "identity", name)];
  const language = clause[indexOfKey(clause, "LANGUAGE") + 1]?.text.toUpperCase() ?? "";
  const loadsCode = [language, name.toUpperCase()].some(
    (word) => word.startsWith("PL") && UNSANDBOXED_LANGUAGES.has(word),
  );
  if (loadsCode || language === "C" || hasKey(clause, "SONAME", "ASSEMBLY")) {
    return [lasting("execute", "database", name, "server_access")];
  }
  const replacesData = clause[2]?.key === "REPLACE" && (object === "table" || object === "database");
  if (replacesData) return [lasting("write", "rows", name, "unbounded")];
  if (object === "table" && hasKey(clause.slice(0, at), "TEMP", "TEMPORARY")) {
    return [{ ...undoable("write", "table", name), reach: "scratch" }];
  }
  return [undoable("write", object === "database" ? "database" : "table", name)];
}

export function readAlter(clause: readonly Token[]): Impact[] {
  if (clause[1]?.key === "SYSTEM") return [changeSetting(nameAt(clause, 3))];
  const { object, at } = objectOf(clause);
  const name = nameAt(clause, at + 1);
  const raisesPrivileges = clause.some(({ key }) => HIGH_PRIVILEGES.has(key));
  if (
    raisesPrivileges ||
    (object === "identity" && !hasKey(clause, "SET")) ||
    hasKey(clause, "AUTHORIZATION")
  ) {
    return [undoable("grant", "identity", name)];
  }
  if (hasKey(clause, "DISABLE", "NOCHECK") || (object === "safeguard" && hasKey(clause, "OFF"))) {
    return [undoable("disable", "safeguard", name)];
  }
  if (object === "database" && hasKey(clause, "OFFLINE", "SINGLE_USER"))
    return [undoable("disable", "service", name)];
  const losesData = clause.some(
    ({ key }, index) =>
      key === "TRUNCATE" || (key === "DROP" && !DATALESS_PARTS.has(clause[index + 1]?.key ?? "")),
  );
  if (losesData) return [lasting("write", "table", name, "schema_change")];
  return hasKey(clause, "DROP", "RENAME")
    ? [undoable("write", "table", name, "schema_change")]
    : [undoable("write", "table", name), ...readMutation(clause.slice(at + 1), name)];
}

/** ClickHouse changes rows through `ALTER TABLE t DELETE WHERE …`. */
function readMutation(rest: readonly Token[], table: string): Impact[] {
  if (!hasKey(rest, "WHERE")) return [];
  const read = hasKey(rest, "DELETE") ? readDelete : readUpdate;
  return read(rest).map((impact) => ({ ...impact, target: table }));
}

export function readGrant(clause: readonly Token[]): Impact[] {
  const grantee = nameAt(clause, indexOfKey(clause, "TO") + 1);
  const privileges = clause.slice(1, Math.max(indexOfKey(clause, "ON"), 0));
  const onlyReads =
    privileges.length > 0 && privileges.every(({ key }) => /^(?:SELECT|USAGE|CONNECT|,|)$/.test(key));
  const isWide = hasKey(clause, "PUBLIC") && grantee.toUpperCase() === "PUBLIC";
  const isNarrow = onlyReads && !isWide && !hasKey(clause, "*", "OPTION");
  return [undoable("grant", isNarrow ? "table" : "identity", grantee)];
}

export function readRevoke(clause: readonly Token[]): Impact[] {
  const grantee = nameAt(clause, indexOfKey(clause, "FROM") + 1);
  return [
    clause[1]?.key === "ALL" ? lasting("delete", "identity", grantee) : undoable("write", "table", grantee),
  ];
}

export function readSet(clause: readonly Token[]): Impact[] {
  const scope = clause[1]?.key ?? "";
  if (scope === "PASSWORD") return [undoable("grant", "identity", nameAt(clause, 3))];
  if (/^(?:@@)?(?:GLOBAL|PERSIST)$/.test(scope))
    return [changeSetting(nameAt(clause, clause[2]?.key === "." ? 3 : 2))];
  const setting = nameAt(clause, scope === "SESSION" || scope === "LOCAL" ? 2 : 1);
  // Any other setting ends with the session.
  return [PROTECTION_SETTING.test(setting) ? changeSetting(setting) : undoable("read", "database", setting)];
}

function changeSetting(setting: string): Impact {
  return PROTECTION_SETTING.test(setting)
    ? undoable("disable", "safeguard", setting)
    : undoable("write", "database", setting, "server_access");
}
