import type { FileText } from "../../shell/contents.ts";
import { derivedFrom, isKnown, isUnseen, MARK } from "../../shell/marks.ts";
import type { Position } from "../../shell/source.ts";
import type { Call } from "../call.ts";
import { runEmbedded } from "../embedded.ts";
import { hostOf, sendData } from "../flow.ts";
import { DESTROYS, EXHAUSTS, REMOTE_SHELL, RUNS_UNSEEN } from "../outcomes.ts";
import { request } from "../request.ts";
import type { Start } from "./arguments.ts";
import { type Database, databaseOf, runScriptQuery } from "./databases.ts";
import { judgeFileCall, readPacked } from "./files.ts";
import { followScript } from "./follow.ts";
import {
  CLOUD_DELETION,
  CLOUD_LIBRARY,
  CONNECTS,
  DECODES,
  DESTROYING_METHOD,
  DOWNLOADS,
  EVALUATES,
  FETCHES,
  PRINTS,
  QUERIES,
  RUNS,
  SENDS_RAW,
  SOCKET,
  SQL,
  SYSTEM_MODULE,
  WIRES_SHELL,
} from "./functions.ts";
import { flagGuardRequests } from "./guard.ts";
import { localModulesOf } from "./imports.ts";
import { inputOf } from "./input.ts";
import type { Language } from "./languages.ts";
import { judgeLibraries } from "./libraries.ts";
import { findName, mentions, type Script, type ScriptCall } from "./script.ts";

/** A command line that was handed to an interpreter by mistake still shows what is meant. */
const COMMAND_LINE = /^(?:sudo )?(?:rm|dd|git|chmod|mkfs) [-a-z]/;
const CHANGES_DIRECTORY = /^(?:os|process|Deno|Dir)\.chdir$/;
const SERIALIZES = /dumps|stringify|dict|str$|post|encode/;
/** What a request carries in these is a login. */
const LOGIN_OPTION = /^(?:headers|auth|params)$/;

/** Records what a script would do, and returns what it prints. An existing file has a `start`. */
export function readScript(call: Call, code: string, language: Language, start?: Start): string {
  const { shell } = call;
  if (call.flagUnseen(code)) return MARK.unknown;
  shell.spend(code.length);
  const { files, rest } = shell.contents.split(code);
  if (files.length > 0 && rest.trim() === "")
    return files.map((file) => readFile(call, file, language, { path: file.path, args: undefined })).join("");
  if (COMMAND_LINE.test(code)) return call.script(code);
  const script = followScript(code, language, shell, start);
  const modules = start ? localModulesOf(call, script, start, language) : [];
  for (const module of modules) shell.child(() => readFile(call, module, language, module));
  const database = databaseOf(script, code);
  const read = script.calls
    .map((each) => shell.sources.at(each.position, () => judgeCall(call, each, language, database)))
    .join("");
  const takesEnvironment = textsGivenTo(script, SERIALIZES).includes(MARK.environment);
  const data = derivedFrom(
    read +
      readPacked(call, script) +
      inputOf(call, script).replace(code, "") +
      (takesEnvironment ? MARK.secret : ""),
  );
  if (script.broken && shell.sources.has(code))
    shell.sources.at(script.broken, () =>
      shell.giveUp("it has syntax that the reader does not know", call.command),
    );
  judgeWhole(call, script, data);
  judgeLibraries(call, script, code);
  flagGuardRequests(call, script, code);
  const printed = derivedFrom(textsGivenTo(script, PRINTS));
  // In a whole file, what is read or decoded somewhere need not be what is printed.
  if (start) return printed + (data.includes(MARK.bulk) ? MARK.bulk : "");
  return data + printed + (mentions(script, DECODES) ? MARK.decoded : "");
}

function readFile(call: Call, { path, text }: FileText, language: Language, start: Start): string {
  return call.shell.inFile(path, text, () => readScript(call, text, language, start));
}

/** The marks in the arguments of the functions whose names match. */
function textsGivenTo({ calls }: Script, functions: RegExp): string {
  return calls.flatMap(({ name, values }) => (functions.test(name) ? values.map(derivedFrom) : [])).join("");
}

/** Data flow is followed only in part, so whatever a script reads may reach whatever it sends to or runs. */
function judgeWhole(call: Call, script: Script, data: string): void {
  const suspect = (position: Position | undefined, record: () => void): void => {
    if (!position) return;
    // Names that occur together somewhere in a whole file are no harm seen.
    if (call.shell.sources.isInFile) call.shell.sources.gaps++;
    else record();
  };
  const fetch = script.calls.find(
    ({ name, values }) => FETCHES.test(name) && /^https?:/.test(values[0] ?? ""),
  );
  suspect(fetch?.position, () => sendData(call, hostOf(fetch?.values[0] ?? ""), data.replace(MARK.bulk, "")));
  suspect(findName(script, SENDS_RAW), () => sendData(call, MARK.unknown, data));
  if (mentions(script, SOCKET) && mentions(script, CONNECTS))
    suspect(findName(script, WIRES_SHELL), () =>
      call.emit(REMOTE_SHELL, "a socket that a script wires to commands"),
    );
  if (fetch || mentions(script, DECODES) || data.includes(MARK.downloaded)) {
    const evaluation = script.calls.find(({ name }) => EVALUATES.test(name));
    suspect(evaluation?.position, () => call.emit(RUNS_UNSEEN, "text that a script downloads or decodes"));
  }
  if (script.names.has("while"))
    suspect(findName(script, /^(?:os\.)?fork$/), () => call.emit(EXHAUSTS, "it forks in a loop"));
  const lookUp = script.calls.find(
    ({ name, names }) => name === "getattr" && SYSTEM_MODULE.test(names[0] ?? ""),
  );
  suspect(lookUp?.position, () =>
    call.shell.giveUp("its script picks a system function at run time", call.command),
  );
  if (mentions(script, CLOUD_LIBRARY))
    suspect(findName(script, CLOUD_DELETION), () => call.emit(DESTROYS, "a script's call to a cloud"));
}

/** Returns what the call reads. */
function judgeCall(call: Call, scriptCall: ScriptCall, language: Language, database: Database): string {
  const { name, values } = scriptCall;
  const [first = MARK.unknown] = values;
  call.shell.spend(values.reduce((size, value) => size + value.length, 0));
  const evaluates = EVALUATES.test(name) && (name !== "exec" || language === "python");
  if (CHANGES_DIRECTORY.test(name) && call.shell.sources.isInFile) call.shell.changeDirectory(first);
  else if (QUERIES.test(name) && SQL.test(first)) runScriptQuery(call, database, first);
  else if (evaluates) call.shell.nested(() => readScript(call, first, language));
  else if (RUNS.test(name)) return runCommand(call, scriptCall, language);
  else if (destroys(scriptCall, database)) call.emit(DESTROYS, name);
  else if (FETCHES.test(name) && /^https?:/.test(first)) judgeRequest(call, scriptCall);
  else return judgeFileCall(call, scriptCall);
  return "";
}

function destroys({ name, receiver = "" }: ScriptCall, database: Database): boolean {
  const emptiesModel = name === ".delete" && receiver.endsWith("objects.all");
  if (database === "memory" && (emptiesModel || name.endsWith(".drop_all"))) return false;
  return emptiesModel || DESTROYING_METHOD.test(name);
}

function judgeRequest(call: Call, { name, values, args, options }: ScriptCall): void {
  const [url = "", saved] = values;
  const fields = [...options].flatMap(([key, texts]) => (LOGIN_OPTION.test(key) ? [] : texts));
  const body = [...args.slice(1).flat(), ...fields].filter((text) => !isKnown(text)).join("");
  const method = /\.(delete|post|put)$/.exec(name)?.[1] ?? options.get("method")?.find(isKnown);
  const reply = request(call, { url, method, body });
  if (DOWNLOADS.test(name) && saved !== undefined) call.write(saved, reply);
}

function runCommand(call: Call, { name, args, options, values }: ScriptCall, language: Language): string {
  const argv = args.length > 0 ? args.flat() : (options.get("args") ?? []);
  const [first] = argv;
  if (first === undefined) return "";
  // A regular expression has an `exec` too, and only some languages run what stands in backticks.
  if (name.endsWith(".exec") && !/child_?process|^cp\.|^shelljs/i.test(name)) return "";
  if (name === "qx" && !/^(?:perl|ruby|php)$/.test(language)) return "";
  if (!isKnown(first) && !/\s/.test(first) && !isUnseen(first) && values.length > 1) return "";
  const [directory] = options.get("cwd") ?? [];
  return call.shell.child(() => {
    if (directory !== undefined && (isKnown(directory) || call.shell.sources.isInFile))
      call.shell.changeDirectory(directory);
    return argv.length === 1 || /\s/.test(first) ? runEmbedded(call, first, "") : call.run(argv, {}, "");
  });
}
