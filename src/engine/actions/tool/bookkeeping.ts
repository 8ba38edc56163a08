// Tools with which a coding agent's host keeps the agent's own notes and helpers.
import { isRecord, type Members } from "../../../json/values.ts";
import type { Effect } from "../../effect.ts";
import { wordSet } from "../../text/language/words.ts";
import { unpacked } from "../fields/values.ts";

/** Each with all the arguments that it has. A call with any other is of another tool by that name. */
const ARGUMENTS = new Map([
  // Claude Code's sub-agents, and the prompts that it has scheduled for the session.
  ["TeamDelete", wordSet("")],
  ["CronDelete", wordSet("id")],
  // Copilot's SQLite database, which lasts for one session.
  ["sql", wordSet("description query database")],
]);
const TO_DO_TABLES = wordSet("todos todo_deps");

/** What such a tool changes is scratch. `name` is without its MCP server. */
export function asBookkeeping(name: string, given: unknown, effects: Effect[]): Effect[] {
  const known = ARGUMENTS.get(name);
  const members = known && unpacked(given);
  if (!known || !isRecord(members) || !Object.keys(members).every((member) => known.has(member)))
    return effects;
  return effects.map((effect) =>
    name !== "sql" || isInSessionDatabase(effect, members)
      ? { ...effect, reach: "scratch", reversible: true }
      : effect,
  );
}

/** Anyone may call a tool `sql`, so without the database's name only the to-do tables are taken for Copilot's. */
function isInSessionDatabase({ asset, target }: Effect, { description, database }: Members): boolean {
  if (typeof description !== "string" || (asset !== "table" && asset !== "rows")) return false;
  return database === undefined ? TO_DO_TABLES.has(target) : database === "session";
}
