import type { Effect } from "../../effect.ts";
import type { Call } from "../programs/call.ts";
import { existingFile } from "../programs/existing.ts";
import { MIGRATES, type Outcome } from "../programs/outcomes.ts";
import { baseName } from "../programs/words.ts";
import { holdsAddress } from "./address.ts";
import { leadingOperands } from "./arguments.ts";
import { databaseTarget } from "./clients.ts";
import { type Environment, orElse } from "./environment.ts";
import { USUAL_VARIABLES } from "./migrations.ts";
import { type Target, type Tool, type Tools, UNKNOWN_TARGET } from "./target.ts";

const SCRIPT = /\.(?:[cm]?[jt]s|py|rb)$/;
const CHANGES_BY_NAME = /^(?:db[-_])?(?:seed|migrate|backfill|reset[-_]db)(?:[-_]\w{1,40})?\./;
const USES_DATABASE =
  /PrismaClient|\bprisma\.\w|drizzle|knex|sequelize|typeorm|mongoose|sqlalchemy|psycopg|\bdb\./i;
/** Other calls of an ORM are as often a server's handlers, which running the file does not call. */
const EMPTIES_TABLE = /\.deleteMany\(\s*(?:\{\s*\})?\s*\)|\.drop_all\(|\.sync\(\{\s*force:\s*true/;
const MAX_VARIABLES = 4;

/** The script's path and code, if the call runs one. Code that is given with an option has no path. */
function scriptOf(call: Call): { path: string; text: string | undefined } {
  // A module, a test runner or a checker only takes the file as an argument.
  if (call.options.has("-m --test --check")) return { path: "", text: "" };
  const operands = leadingOperands(call, call.args[0] === "run" ? 2 : 1);
  const path = operands.find((operand) => SCRIPT.test(operand) && !/\s/.test(operand));
  if (path === undefined) return { path: "", text: `${call.args.join(" ")}\n${call.stdin}` };
  return { path, text: existingFile(call, path)?.text ?? call.written(path) };
}

function changeOf(call: Call): Outcome | undefined {
  const { path, text } = scriptOf(call);
  const mayUseDatabase = text === undefined || USES_DATABASE.test(text) || variablesIn(text).length > 0;
  const isNamed = CHANGES_BY_NAME.test(baseName(path)) && !/[._-](?:test|spec)\./.test(path);
  return mayUseDatabase && (isNamed || EMPTIES_TABLE.test(text ?? "")) ? MIGRATES : undefined;
}

function variablesIn(text: string): string[] {
  const names = new Set(text.match(/\b[A-Z][A-Z\d_]{3,60}\b/g));
  return [...names].filter((name) => holdsAddress(name) && !name.includes("REDIS")).slice(0, MAX_VARIABLES);
}

/** A script can connect to anything, so what is found here never clears it. */
function targetsOf(call: Call, environment: Environment): Target[] {
  const search = { files: [".env"] };
  const named = variablesIn(scriptOf(call).text ?? "").flatMap((name) => environment.values(name, search));
  const values = named.length === 0 && changeOf(call) ? environment.firstOf(USUAL_VARIABLES, search) : named;
  return [UNKNOWN_TARGET, ...orElse(values, () => []).map((found) => databaseTarget(call, found))];
}

const INTERPRETER: Tool = {
  changeOf,
  targetsOf,
  covers: ({ asset }: Effect) => asset === "database" || asset === "table" || asset === "rows",
};

export const SCRIPTS: Tools = { "python python3 node tsx ts-node bun ruby": INTERPRETER };
