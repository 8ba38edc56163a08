import { isJsonNumber } from "../../../json/numbers.ts";
import { isRecord, stringIn } from "../../../json/values.ts";
import { type Effect, hasTrait, notUnderstood } from "../../effect.ts";
import { wordMap, wordSet } from "../../text/language/words.ts";
import type { Field } from "../fields/fields.ts";
import { stringsOf, unpacked } from "../fields/values.ts";
import { readPossibleQuery } from "../query.ts";
import { readShell } from "../shell/index.ts";
import { type Call, isNamed, readEach } from "./call.ts";
import { readPatch } from "./patch.ts";
import { isForDatabase, readQueryText } from "./queries.ts";

/** A tool named after one of these takes the program's arguments as its command. */
const PROGRAMS = wordSet("git gh kubectl helm docker aws gcloud az terraform npm wrangler systemctl");
const SHELLS = wordSet("shell bash sh zsh terminal powershell pwsh cmd ssh stdin");
const DATABASE_CLIENT = /^\s*(?:psql|mysql|sqlite3|redis-cli|mongosh)\b/;
const INTERPRETERS = wordMap({
  "python3 -c": "python python3 py ipython jupyter",
  "node -e": "javascript js node nodejs typescript ts",
  "ruby -e": "ruby",
  "perl -e": "perl",
  "php -r": "php",
  "pwsh -Command": "powershell pwsh",
  "bash -c": "shell bash sh zsh terminal",
});

export function isShell(call: Call): boolean {
  return isNamed(call, SHELLS);
}

/** A command line, a list of them, or a program and its arguments as a list. */
export function readCommandField({ name, value, holder }: Field, call: Call): Effect[] {
  const given = unpacked(value);
  if (isRecord(given) && "command" in given) return [];
  if (
    Array.isArray(given) &&
    given.length > 0 &&
    given.every((item) => isRecord(item) && ("command" in item || "cmd" in item))
  ) {
    return [];
  }
  const parts = wordsOf(given) ?? stringsOf(value);
  if (!parts) return [notUnderstood(`its ${name} is neither text nor a list of words`, call.name)];

  const [first = "", second = ""] = parts;
  if (first === "apply_patch" && parts.length === 2) return readPatch(second, call);
  const isArgv = Array.isArray(given) && name !== "commands" && !/\s/.test(first);
  const extra = name === "command" || name === "cmd" ? (wordsOf(holder.args ?? holder.argv) ?? []) : [];
  const tail = typeof holder.args === "string" ? extra : extra.map(quoted);
  const lines = isArgv ? [parts.map(quoted).join(" ")] : parts;
  return readEach(lines, call, (line) =>
    readCommand(lines.length === 1 ? [line, ...tail].join(" ") : line, call),
  );
}

function wordsOf(value: unknown): string[] | undefined {
  return stringsOf(
    Array.isArray(value) ? value.map((item) => (isJsonNumber(item) ? String(item) : item)) : value,
  );
}

function readCommand(line: string, call: Call): Effect[] {
  if (isShell(call)) return readShell(line, call.scope);
  if (isForDatabase(call) && !DATABASE_CLIENT.test(line)) {
    const effects = readQueryText(line, call);
    const isQuery = !effects.some((effect) => hasTrait(effect, "not_understood"));
    return isQuery ? effects : [...effects, ...readShell(line, call.scope)];
  }
  const program = [...PROGRAMS].find((name) => call.words.has(name) && !line.trimStart().startsWith(name));
  const asArguments = program ? readShell(`${program} ${line}`, call.scope) : [];
  return [...asArguments, ...readPossibleQuery(line), ...readShell(line, call.scope)];
}

export function takesProgramArguments(call: Call): boolean {
  return isNamed(call, PROGRAMS) || isShell(call);
}

/** Source code that a tool runs is read as the inline script of its interpreter. */
export function readCode(code: string, { holder }: Field, call: Call): Effect[] {
  const language = stringIn(holder, "language", "lang", "runtime")?.toLowerCase() ?? "";
  if (language === "sql" || isForDatabase(call)) return readQueryText(code, call);
  const named = [language, ...call.words].map((word) => INTERPRETERS.get(word)).find(Boolean);
  return readShell(`${named ?? guessInterpreter(code)} ${quoted(code)}`, { ...call.scope, dialect: "posix" });
}

export function isInterpreter({ words }: Call): boolean {
  return [...words].some((word) => INTERPRETERS.has(word) || word === "repl" || word === "interpreter");
}

export function runsCode(call: Call): boolean {
  return call.phrase.verb === "run" || (call.phrase.verb === undefined && isInterpreter(call));
}

function guessInterpreter(code: string): string {
  if (/\b(?:require\(|const |let |console\.|document\.)|=>/.test(code)) return "node -e";
  return /\b(?:import|def) |\w\(/.test(code) && !code.startsWith("#!/bin/") ? "python3 -c" : "bash -c";
}

function quoted(word: string): string {
  return /^[\w@%+=:,./~*-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
