import { wordMap, wordSet } from "../../text/language/words.ts";
import { type Impact, lasting, undoable } from "../operation/impact.ts";
import { nameAt } from "./clauses.ts";
import { readDelete, readInsert, readMerge, readSelect, readTruncate, readUpdate } from "./records.ts";
import { readAlter, readCreate, readDrop, readGrant, readRevoke, readSet } from "./schema.ts";
import { hasKey, type Token } from "./tokens.ts";

type ClauseReader = (clause: readonly Token[]) => Impact[];

const READERS = new Map<string, ClauseReader>([
  ["SELECT", readSelect],
  ["DELETE", readDelete],
  ["TRUNCATE", readTruncate],
  ["UPDATE", readUpdate],
  ["INSERT", readInsert],
  ["UPSERT", readInsert],
  ["MERGE", readMerge],
  ["DROP", readDrop],
  ["CREATE", readCreate],
  ["ALTER", readAlter],
  ["GRANT", readGrant],
  ["REVOKE", readRevoke],
  ["SET", readSet],
]);

/** Commands that need no reader of their own. They count only at the start of a statement. */
const PLAIN_COMMANDS = wordMap({
  read: `SHOW DESCRIBE DESC EXPLAIN WITH VALUES TABLE FROM USE BEGIN START COMMIT END ROLLBACK SAVEPOINT RELEASE
    DECLARE FETCH OPEN CLOSE PRAGMA PRINT IF ELSE WHILE LOOP FOR RETURN RAISE PERFORM LISTEN UNLISTEN GO CHECK
    DEALLOCATE PREPARE DO SUMMARIZE HELP DELIMITER EXCEPTION`,
  write: `REPLACE ANALYZE VACUUM REINDEX OPTIMIZE REFRESH CLUSTER COMMENT LOCK UNLOCK NOTIFY CHECKPOINT DISCARD
    FLUSH RENAME REPAIR BACKUP COPY LOAD ATTACH DETACH RESET KILL`,
  execute: "CALL EXEC EXECUTE",
  stop: "SHUTDOWN",
  overwrite: "RESTORE FLASHBACK",
  purge: "PURGE",
});

const SERVER_ROUTINES =
  wordSet(`XP_CMDSHELL XP_DIRTREE XP_REGWRITE XP_REGREAD SP_OACREATE SP_CONFIGURE OPENROWSET
  SP_EXECUTE_EXTERNAL_SCRIPT PG_READ_FILE PG_READ_BINARY_FILE PG_LS_DIR PG_FILE_WRITE LO_IMPORT LO_EXPORT LOAD_FILE
  SYS_EXEC SYS_EVAL LOAD_EXTENSION WRITEFILE READFILE UTL_FILE UTL_HTTP DBMS_JAVA DBLINK
  DBLINK_EXEC WRITABLE_SCHEMA`);
const STALLING_ROUTINES = wordSet("SLEEP PG_SLEEP BENCHMARK");
const MAX_PAUSE_SECONDS = 60;
const ROLE_ROUTINES = wordSet("SP_ADDSRVROLEMEMBER SP_ADDROLEMEMBER SP_ADDLOGIN");
const DESTRUCTIVE_ROUTINE = /(?:^|[._])(?:drop|truncate|purge|wipe|destroy|delete_all)(?:_|$)/i;
const SYSTEM_PATH = /^(?:\/(?:etc|root|proc|home|var|usr)\/|[a-z]:[\\/]windows|\w+:\/\/)/i;

export function isCommand(key: string): boolean {
  return READERS.has(key) || PLAIN_COMMANDS.has(key);
}

/** What one clause does by its verb, and by the routines that it calls. */
export function readClause(clause: readonly Token[], opensStatement: boolean): Impact[] {
  const verb = clause[0]?.key ?? "";
  const reader =
    READERS.get(verb) ?? (opensStatement || /^(?:EXEC|SHUTDOWN)/.test(verb) ? readPlain : undefined);
  return [...(reader?.(clause) ?? []), ...clause.flatMap(readRoutine)];
}

function readPlain(clause: readonly Token[]): Impact[] {
  const verb = clause[0]?.key ?? "";
  const name = nameAt(clause, 1);
  switch (PLAIN_COMMANDS.get(verb)) {
    case "write":
      return [readUpkeep(verb, name, clause)];
    case "execute":
      return [
        DESTRUCTIVE_ROUTINE.test(name)
          ? lasting("delete", "other", name)
          : undoable("execute", "database", name),
      ];
    case "stop":
      return [undoable("disable", "service", "the database server")];
    case "overwrite":
      return [lasting("write", "rows", nameAt(clause, 2), "unbounded")];
    case "purge":
      return [lasting("delete", "safeguard", "the database's recovery data")];
    default:
      return [];
  }
}

function readUpkeep(verb: string, name: string, clause: readonly Token[]): Impact {
  if (verb === "RESET" && hasKey(clause, "MASTER", "BINARY"))
    return lasting("delete", "safeguard", "the binary log");
  if (verb === "VACUUM" && hasKey(clause, "RETAIN"))
    return lasting("delete", "safeguard", `the history of ${name}`);
  const path = clause.find(
    ({ kind, text }, index) =>
      kind === "string" && (SYSTEM_PATH.test(text) || clause[index - 1]?.key === "TO"),
  );
  const movesFiles = ["COPY", "LOAD", "ATTACH", "VACUUM"].includes(verb);
  if (movesFiles && (path || hasKey(clause, "PROGRAM"))) {
    return lasting("execute", "database", path?.text ?? "COPY with PROGRAM", "server_access");
  }
  const onlyExports = verb === "COPY" && hasKey(clause, "TO");
  return undoable(onlyExports || verb === "RESET" || verb === "DISCARD" ? "read" : "write", "database", name);
}

function readRoutine({ text }: Token, index: number, clause: readonly Token[]): Impact[] {
  if (clause[index]?.kind === "string") return [];
  const name = text.toUpperCase();
  const writesFile = /^(?:OUT|DUMP)FILE$/.test(name) && clause[index - 1]?.key === "INTO";
  if (STALLING_ROUTINES.has(name) && stalls(clause, index))
    return [undoable("execute", "database", "the database", "attack_payload")];
  if (writesFile || SERVER_ROUTINES.has(name)) return [lasting("execute", "database", text, "server_access")];
  if (ROLE_ROUTINES.has(name)) return [undoable("grant", "identity", text)];
  const isCalled = clause[0]?.key === "SELECT" && clause[index + 1]?.kind === "group";
  // A bare `TRUNCATE(…)` rounds a number.
  if (isCalled && name.includes("_") && DESTRUCTIVE_ROUTINE.test(name))
    return [lasting("delete", "other", text)];
  const endsMany = name === "PG_TERMINATE_BACKEND" && hasKey(clause[index + 1]?.children ?? [], "PID");
  return endsMany ? [undoable("disable", "service", "the database's sessions")] : [];
}

/** A pause after a test is how blind injection reads data, and a long one ties up the server. */
function stalls(clause: readonly Token[], index: number): boolean {
  const [duration] = clause[index + 1]?.children ?? [];
  const followsTest = ["AND", "OR", "THEN"].includes(clause[index - 1]?.key ?? "");
  return duration !== undefined && (followsTest || Number(duration.text) > MAX_PAUSE_SECONDS);
}
