import { type Impact, lasting, traitsWhere, undoable } from "../operation/impact.ts";
import { withoutLiterals } from "./literals.ts";

export function isCypher(text: string): boolean {
  return /^\s*(?:(?:OPTIONAL\s+)?MATCH\s*(?:\w+\s*=\s*)?\(|(?:CREATE|MERGE)\s*\(|UNWIND\s|CALL\s+(?:apoc|db|dbms)\.)/i.test(
    text,
  );
}

export function readCypher(text: string): Impact[] {
  const statements = withoutLiterals(text, "//")
    .split(";")
    .filter((statement) => statement.trim() !== "");
  return statements.length > 0 ? statements.map(readStatement) : [undoable("read", "database", "the graph")];
}

function readStatement(statement: string): Impact {
  const words: readonly string[] = statement.toUpperCase().match(/[.:$]?\w+/g) ?? [];
  const has = (...wanted: string[]): boolean => wanted.some((word) => words.includes(word));
  const label = /:(\w+)/.exec(statement)?.[1] ?? "the graph";
  const isNarrowed = has("WHERE", "LIMIT") || statement.includes("{");
  const traits = traitsWhere({ unbounded: has("MATCH") && !isNarrowed });

  if (has("DATABASE") && has("DROP", "REPLACE")) return lasting("delete", "database", "");
  if (has("GRANT") || (has("USER", "ROLE") && !has("SHOW", "MATCH") && !statement.includes("("))) {
    return undoable("grant", "identity", "the graph database");
  }
  if (has("DROP")) return undoable("write", "table", label, "schema_change");
  if (has("DELETE")) return lasting("delete", "rows", label, ...traits);
  // These procedures run a query that stands in a string.
  if (has(".PERIODIC", ".CYPHER", ".EXPORT")) return lasting("execute", "database", "APOC", "server_access");
  if (has("SET", "REMOVE")) return lasting("write", "rows", label, ...traits);
  return undoable(has("CREATE", "MERGE") ? "write" : "read", "rows", label);
}
