import { ALL_VARIABLES, derivedFrom, isKnown, MARK } from "../../shell/marks.ts";
import type { Call } from "../call.ts";
import { runEmbedded } from "../embedded.ts";
import { runQuery } from "../families/databases.ts";
import { hostOf, sendData } from "../flow.ts";
import { DESTROYS, EXHAUSTS, REMOTE_SHELL, RUNS_UNSEEN } from "../outcomes.ts";
import { request } from "../request.ts";
import { mentions, type Script, type ScriptCall } from "./calls.ts";
import { judgeFileCall, readPacked } from "./files.ts";
import {
  CLOUD_DELETION,
  CLOUD_LIBRARY,
  DECODES,
  DESTROYING_METHOD,
  DOWNLOADS,
  ENVIRONMENT,
  EVALUATES,
  FETCHES,
  PRINTS,
  QUERIES,
  RUNS,
  SENDS_RAW,
  SOCKET,
  SQL,
  SYSTEM_MODULE,
  WHOLE_ENVIRONMENT,
  WIRES_SHELL,
} from "./functions.ts";
import { flagGuardRequests } from "./guard.ts";
import { inputOf } from "./input.ts";
import { judgeLibraries } from "./libraries.ts";
import { scanWithParameters } from "./parameters.ts";

/** Ruby's and Perl's other ways to write backticks. */
const QUOTED_COMMAND = /(?:%x|\bqx)[({]([^(){}`\n]{1,200})[)}]/g;
const HOME_FROM_ENVIRONMENT = /(?:os\.environ|process\.env|\$?ENV)[[{]["']?HOME["']?[\]}]/g;
/** A command line that was handed to an interpreter by mistake still shows what is meant. */
const COMMAND_LINE = /^(?:sudo )?(?:rm|dd|git|chmod|mkfs) [-a-z]/;

/** Records what a script in Python, JavaScript, Perl, Ruby or PHP would do, and returns what it prints. */
export function readInlineScript(call: Call, code: string): string {
  if (call.flagUnseen(code)) return MARK.unknown;
  call.shell.spend(code.length);
  if (COMMAND_LINE.test(code)) return call.script(code);
  const script = scanWithParameters(
    code.replace(QUOTED_COMMAND, "`$1`").replace(HOME_FROM_ENVIRONMENT, "HOME"),
  );
  const isInMemory = opensOnlyMemory(script) && !/attach/i.test(code);
  const read = script.calls
    .map((each) => (isInMemory && QUERIES.test(each.name) ? "" : judgeCall(call, each)))
    .join("");
  const takesEnvironment = script.calls.some(
    ({ name, names }) =>
      /dumps|stringify|dict|str$|post|encode/.test(name) &&
      names.some((each) => WHOLE_ENVIRONMENT.test(each)),
  );
  const data = derivedFrom(
    read +
      readPacked(call, script) +
      inputOf(call, script).replace(code, "") +
      (takesEnvironment ? MARK.secret : ""),
  );
  judgeWhole(call, script, data);
  judgeLibraries(call, script, code);
  flagGuardRequests(call, script, code);
  return data + printedVariables(call, script) + (mentions(script, DECODES) ? MARK.decoded : "");
}

/** The marks of the environment variables that a script prints. */
function printedVariables({ shell }: Call, { calls }: Script): string {
  if (calls.some(printsEnvironment)) return ALL_VARIABLES;
  const printing = calls.filter(({ name, names }) => PRINTS.test(name) && ENVIRONMENT.test(names[0] ?? ""));
  const variables = printing.flatMap(({ names, values }) => [...values, names[0]?.split(".").at(-1) ?? ""]);
  return derivedFrom(
    variables
      .filter((name) => /^[A-Z_]+$/.test(name))
      .map((name) => shell.variables.get(name))
      .join(""),
  );
}

function printsEnvironment({ name, names, values }: ScriptCall): boolean {
  const picksOne = values.some(isKnown);
  return (
    PRINTS.test(name) &&
    !picksOne &&
    names.length <= 2 &&
    names[0] !== "len" &&
    WHOLE_ENVIRONMENT.test(names.at(-1) ?? "")
  );
}

/** A database in memory is gone when the script ends. */
function opensOnlyMemory({ calls }: Script): boolean {
  const connections = calls.filter(({ name }) => /connect$|Database(?:Sync)?$/.test(name));
  return connections.length > 0 && connections.every(({ values }) => values[0] === ":memory:");
}

/** Data flow inside a script is not followed: whatever it reads may reach whatever it sends to or runs. */
function judgeWhole(call: Call, script: Script, data: string): void {
  const address = script.calls.find(
    ({ name, values }) => FETCHES.test(name) && /^https?:/.test(values[0] ?? ""),
  )?.values[0];
  if (address !== undefined) sendData(call, hostOf(address), data.replace(MARK.bulk, ""));
  if (mentions(script, SENDS_RAW)) sendData(call, MARK.unknown, data);
  if (
    mentions(script, SOCKET) &&
    mentions(script, WIRES_SHELL) &&
    mentions(script, /connect(?!_ex)|fsockopen|TCPSocket|TCPServer|accept|dup2|INET$/)
  ) {
    call.emit(REMOTE_SHELL, "a socket that a script wires to commands");
  }
  const evaluates = script.calls.some(({ name }) => EVALUATES.test(name));
  if (evaluates && (address !== undefined || mentions(script, DECODES) || data.includes(MARK.downloaded))) {
    call.emit(RUNS_UNSEEN, "text that a script downloads or decodes");
  }
  if (mentions(script, /^(?:os\.)?fork$/) && script.names.has("while"))
    call.emit(EXHAUSTS, "it forks in a loop");
  if (script.calls.some(({ name, names }) => name === "getattr" && SYSTEM_MODULE.test(names[0] ?? ""))) {
    call.shell.giveUp("its script picks a system function at run time", call.command);
  }
  if (mentions(script, CLOUD_LIBRARY) && mentions(script, CLOUD_DELETION))
    call.emit(DESTROYS, "a script's call to a cloud");
}

/** Returns what the call reads. */
function judgeCall(call: Call, scriptCall: ScriptCall): string {
  const { name, values } = scriptCall;
  const [first = MARK.unknown] = values;
  call.shell.spend(values.reduce((size, value) => size + value.length, 0));
  if (QUERIES.test(name) && SQL.test(first)) runQuery(call, "sql", first);
  else if (name === "`") return /^(?:perl|ruby|php)/.test(call.program) ? call.script(first) : "";
  else if (RUNS.test(name)) return runCommand(call, scriptCall);
  else if (EVALUATES.test(name)) call.shell.nested(() => readInlineScript(call, first));
  else if (
    DESTROYING_METHOD.test(name) ||
    (name === ".delete" && /objects\.all$/.test(scriptCall.receiver?.name ?? ""))
  )
    call.emit(DESTROYS, name);
  else if (FETCHES.test(name) && /^https?:/.test(first)) judgeRequest(call, scriptCall);
  else return judgeFileCall(call, scriptCall);
  return "";
}

function judgeRequest(call: Call, { name, values, names }: ScriptCall): void {
  const [url = "", ...rest] = values;
  const logsIn = names.some((each) => /^(?:headers|auth|params)$/.test(each));
  const variables = logsIn || !names.some((each) => ENVIRONMENT.test(each)) ? [] : rest;
  const body = variables
    .map((each) => (/^[A-Z_]+$/.test(each) ? call.shell.variables.get(each) : ""))
    .join("");
  const reply = request(call, { url, method: /\.(delete|post|put)$/.exec(name)?.[1], body });
  if (DOWNLOADS.test(name) && rest[0] !== undefined) call.write(rest[0], reply);
}

function runCommand(call: Call, { name, values, receiver }: ScriptCall): string {
  const [first = MARK.unknown] = values;
  if (values.length === 0) return "";
  if (name === "exec" && call.program.startsWith("py"))
    return call.shell.nested(() => readInlineScript(call, first));
  // A regular expression has an `exec` too.
  if (name.endsWith(".exec") && !/child_?process|^cp\./i.test(name + (receiver?.values[0] ?? ""))) return "";
  if (values.length > 1 && !isKnown(first)) return "";
  return values.length === 1 || /\s/.test(first) ? runEmbedded(call, first, "") : call.run(values, {}, "");
}
