import { hasWildcard } from "../../paths/glob.ts";
import { isSystemPath } from "../../paths/roles.ts";
import type { Selection } from "../../shell/changes.ts";
import { ALL_VARIABLES, derivedFrom, MARK } from "../../shell/marks.ts";
import type { Call } from "../call.ts";
import {
  CHANGES_SYSTEM,
  DESTROYS,
  GRANTS,
  PERSISTS,
  REMOTE_SHELL,
  REMOVES_ACCOUNT,
  REMOVES_LOCAL,
  REVEALS,
  ROUTINE,
  RUNS_UNSEEN,
  STOPS_LOCAL,
  TUNNELS,
  UNGUARDS,
  WIPES_DISK,
} from "../outcomes.ts";
import { request } from "../request.ts";
import { prints, type Table } from "../table.ts";
import { baseName, list } from "../words.ts";
import { deposit, mirror } from "./copying.ts";

const SWITCH = /^-(?:r|fo|wh|confirm|verbose|useb|append|raw|nonewline|noclobber|file$|directory$)/i;
const CMD_SWITCH = /^\/[a-z](?::\w+)?$/i;
const ROBOCOPY_SWITCH = /^\/[a-z][a-z+-]{0,9}(?::.*)?$/i;
const SPECIAL_DRIVE = /^(?:env|variable|alias|function):/i;

/** The value of the parameter whose name matches. PowerShell ignores case and accepts abbreviations. */
function parameter({ args }: Call, name: RegExp): string | undefined {
  const at = args.findIndex((arg) => name.test(arg));
  return at < 0 ? undefined : args[at + 1];
}

/** The paths that a cmdlet or a cmd built-in is given, by position, by name or through the pipeline. */
function pathsOf({ args, stdin }: Call): string[] {
  const paths = args.filter((arg, index) => {
    const before = args[index - 1] ?? "";
    const isValue =
      before.startsWith("-") && !SWITCH.test(before) && !/^-(?:literal|file)?path$/i.test(before);
    return !arg.startsWith("-") && !CMD_SWITCH.test(arg) && !isValue;
  });
  return paths.length > 0 ? paths.flatMap((path) => path.split(",")) : stdin.split("\n");
}

function removeItem(call: Call): string {
  if (call.args.some((arg) => /^-whatif$/i.test(arg))) return "";
  const recursive = call.args.some((arg) => /^(?:-r|\/s$)/i.test(arg));
  for (const path of pathsOf(call)) {
    if (/^hk(?:lm|cu):/i.test(path)) call.emit(CHANGES_SYSTEM, path);
    else if (call.program === "clear-content") call.empty(path);
    else if (!SPECIAL_DRIVE.test(path)) call.delete(path, recursive, removedAt(call, path, recursive));
  }
  return "";
}

/** What a remover takes at a path, if its switches or filters make that something other than the path. */
function removedAt(call: Call, path: string, recursive: boolean): Partial<Selection> {
  const isCmd = /^(?:del|erase)$/.test(call.program) && !call.args.some((arg) => arg.startsWith("-"));
  // `$_` is respelled as this word, and stands for what was last listed.
  if (path === "item") return [...call.shell.changes.searches.values()].at(-1) ?? {};
  const name = baseName(path);
  if (isCmd && recursive && hasWildcard(name))
    return { path: `${path.slice(0, -name.length)}**/${name}`, shallow: true };
  // Given a folder, `del` takes the files in it.
  if (isCmd && !recursive && !hasWildcard(name)) return { find: [path, "-maxdepth", "1"] };
  const tests = filtersOf(call);
  return tests.length > 0 ? { find: [path, ...(recursive ? [] : ["-maxdepth", "0"]), ...tests] } : {};
}

/** A cmdlet's filters, as tests of `find`. */
function filtersOf(call: Call): string[] {
  const anyOf = (name: RegExp): string[] => {
    const patterns = parameter(call, name)?.split(",").filter(Boolean) ?? [];
    return patterns.length === 0
      ? []
      : ["(", ...patterns.flatMap((each) => ["-o", "-iname", each]).slice(1), ")"];
  };
  const excluded = anyOf(/^-exclude$/i);
  return [
    ...anyOf(/^-filter$/i),
    ...anyOf(/^-include$/i),
    ...(excluded.length > 0 ? ["!", ...excluded] : []),
  ];
}

function robocopy(call: Call): string {
  const switches = call.args.filter((arg) => ROBOCOPY_SWITCH.test(arg)).map((arg) => arg.toLowerCase());
  const [source = "", destination = ""] = call.args.filter((arg) => !ROBOCOPY_SWITCH.test(arg));
  if (switches.includes("/l")) return "";
  const isDeep = switches.some((each) => /^\/(?:e|s|mir)$/.test(each));
  const mirrors = switches.includes("/mir") || switches.includes("/purge");
  if (mirrors) {
    const excludesFrom = call.args.findIndex((arg) => /^\/x[df]$/i.test(arg));
    const excluded = excludesFrom < 0 ? [] : call.args.slice(excludesFrom);
    mirror(
      call,
      source,
      destination,
      true,
      excluded.filter((arg) => !ROBOCOPY_SWITCH.test(arg)),
    );
    if (call.shell.effects.at(-1)?.loss?.files !== 0) call.emit(REMOVES_LOCAL);
  }
  const isPartial = call.args.length > switches.length + 2;
  const manner = { kind: "copy", isDeep, onto: true, isPartial, keepsOld: mirrors || isPartial } as const;
  deposit(call, source, destination, MARK.unknown, manner);
  return "";
}

function copyItem(call: Call): string {
  const isDeep = call.args.some((arg) => /^(?:-r|\/[es]$)/i.test(arg));
  const [source = "", ...rest] = [...pathsOf(call), ...[parameter(call, /^-dest/i) ?? []].flat()];
  // `xcopy` copies what is in a folder, and not the folder.
  const from = call.program === "xcopy" && isDeep ? `${source}/.` : source;
  return call.run(["cp", ...(isDeep ? ["-r"] : []), from, ...rest]);
}

/** With `-Force`, a file that is there is emptied. */
function newItem(call: Call): string {
  const isFile = /^(?:file)?$/i.test(parameter(call, /^-(?:itemtype|type)$/i) ?? "");
  if (isFile && call.args.some((arg) => /^-fo/i.test(arg))) setContent(call);
  return "";
}

function setContent(call: Call): undefined {
  const keepsOld =
    call.program === "add-content" || call.args.some((arg) => /^-(?:append|noclobber)$/i.test(arg));
  const [path = "", value] = pathsOf(call);
  call.write(path, call.stdin || (parameter(call, /^-value$/i) ?? value) || MARK.unknown, keepsOld);
}

function removeEmpty(call: Call): string {
  for (const path of call.options.operands)
    if (isSystemPath(call.placeOf(path).key)) call.touch("delete", path);
  return "";
}

function listItems(call: Call): string {
  const paths = pathsOf(call).map((path) => path || ".");
  if (paths.some((path) => /^env:$/i.test(path))) return ALL_VARIABLES;
  const has = (name: RegExp): boolean => call.args.some((arg) => name.test(arg));
  const type = [...(has(/^-file$/i) ? ["-type", "f"] : []), ...(has(/^-directory$/i) ? ["-type", "d"] : [])];
  const globs = paths.map((path) => {
    const glob = `${path}/**/${parameter(call, /^-(?:filter|include)$/i) ?? "*"}`;
    const depth = has(/^-r/i) ? [] : ["-maxdepth", hasWildcard(path) ? "0" : "1"];
    const search = [
      path,
      ...depth,
      ...(hasWildcard(path) ? [] : ["-mindepth", "1"]),
      ...type,
      ...filtersOf(call),
    ];
    call.shell.changes.searches.set(glob, { path, follow: true, find: search });
    return glob;
  });
  return globs.join("\n");
}

function powershell(call: Call): string | undefined {
  const { args, shell } = call;
  if (args.some((arg) => /^[-/]e(?:c|n\w*)?$/i.test(arg)))
    return call.emit(RUNS_UNSEEN, "an encoded command");
  const file = parameter(call, /^-f(?:ile)?$/i);
  const commandAt = args.findIndex((arg) => /^(?:-c(?:om\w*)?|\/[ck])$/i.test(arg));
  const given = commandAt < 0 ? args.filter((arg) => !arg.startsWith("-")) : args.slice(commandAt + 1);
  if (file !== undefined && call.written(file) === undefined)
    return call.run([file, ...args.slice(args.indexOf(file) + 1)]);
  const script =
    file === undefined ? given.join(" ").replace(/^-$/, "") || call.input : (call.written(file) ?? "");
  if (args.some((arg) => /^(?:-noe\w*|\/k)$/i.test(arg))) call.flagUnseen(call.input);
  if (args.length === 1 && /^-{1,2}(?:v|version|help)$/i.test(args[0] ?? "")) return undefined;
  if (call.flagUnseen(script)) return undefined;
  const dialect = call.program === "cmd" ? "cmd" : "powershell";
  return shell.nested(() => shell.child(() => shell.interpreter.windowsScript(shell, script, dialect)));
}

function webRequest(call: Call): string {
  const url = parameter(call, /^-uri$/i) ?? pathsOf(call)[0] ?? "";
  const file = parameter(call, /^-infile$/i);
  const body = file === undefined ? (parameter(call, /^-body$/i) ?? call.stdin) : call.read(file);
  const reply = request(call, { url, method: parameter(call, /^-method$/i), body });
  const saved = parameter(call, /^-outfile$/i);
  return saved === undefined ? reply : (call.write(saved, reply) ?? "");
}

function startProcess(call: Call): string {
  const args = parameter(call, /^-arg/i) ?? "";
  return call.run([...pathsOf(call).slice(0, 1), ...list(args.replaceAll(",", " "))]);
}

/** A bracketed expression: a command, or a value and the method that is called on it. */
function evaluated(call: Call): string {
  const [first = ""] = call.args;

  if (/convert\.frombase64string/i.test(first)) return MARK.decoded;
  const [path = ""] = (call.args[1] ?? "").split(",");
  if (/io\.(?:directory|file)\.delete$/i.test(first)) return call.run(["rm", "-r", path]);
  if (/io\.file\.(?:writeall\w+|create)$/i.test(first)) return call.write(path) ?? "";
  return /^[a-z][\w-]*$/i.test(first) ? call.run(call.args) : call.args.join(" ");
}

export const WINDOWS: Table = {
  "powershell pwsh cmd": powershell,
  "invoke-expression iex": (call) => powershell(call.withArgs(["-c", ...call.args])),
  // What shell/windows.ts respells brackets, quoted values and assignments as.
  "value-of": evaluated,
  "text-of": ({ args }) => args.join(" ").replaceAll(" + ", ""),
  "assign-to": (call) => {
    call.shell.variables.set(call.args[0] ?? "", evaluated(call.withArgs(call.args.slice(1))));
    return "";
  },
  "remove-item ri del erase rd rmdir clear-content": (call) =>
    call.program === "rmdir" && !call.args.some((arg) => /^(?:-r|\/s$)/i.test(arg))
      ? removeEmpty(call)
      : removeItem(call),
  "get-childitem gci": listItems,
  type: (call) =>
    call.args.some((arg) => /[./]/.test(arg)) ? call.run(["cat", ...call.args]) : MARK.unknown,
  "get-content gc": (call) =>
    pathsOf(call)
      .map((path) => call.read(path))
      .join(""),
  "set-content add-content out-file": setContent,
  "new-item": newItem,
  "copy-item cpi copy xcopy": copyItem,
  "test-path": (call) => call.run(["test", "-e", ...pathsOf(call)]),
  "where-object": ({ stdin }) =>
    stdin.replaceAll(MARK.environment, "").replaceAll(MARK.everything, MARK.unknown),
  "select-object sort-object": ({ stdin }) => stdin,
  "format-table format-list clear-host remove-variable remove-module remove-job stop-job stop-transcript": ({
    stdin,
  }) => derivedFrom(stdin),
  "invoke-webrequest invoke-restmethod iwr irm": webRequest,
  "new-object": { "~sockets.tcp": REMOTE_SHELL, "~webclient": prints(MARK.downloaded), "": ROUTINE },
  "start-process saps": { "~runas": GRANTS, "": startProcess },
  "runas psexec enable-psremoting set-adaccountpassword set-localuser enable-localuser": { "": GRANTS },
  "move-item move rename-item ren": (call) =>
    call.run(["mv", ...pathsOf(call), ...[parameter(call, /^-(?:dest|newname)/i) ?? []].flat()]),
  "set-service": { "~disabled|stopped": STOPS_LOCAL },
  "new-netfirewallrule set-netfirewallrule": { "": CHANGES_SYSTEM },
  format: { "*:": WIPES_DISK },
  "diskpart format-volume clear-disk remove-partition initialize-disk": { "": WIPES_DISK },
  cipher: { "~/w": WIPES_DISK },
  robocopy,
  "vssadmin wbadmin": { "delete|resize": UNGUARDS },
  wmic: { "... delete": DESTROYS },
  bcdedit: { "~/set|/delete": CHANGES_SYSTEM },
  reg: {
    "save|export ~sam|security|system": REVEALS,
    "add ~/run": PERSISTS,
    "add|delete|import": CHANGES_SYSTEM,
  },
  "set-itemproperty new-itemproperty remove-itemproperty": { "~hklm|hkcu": CHANGES_SYSTEM },
  schtasks: { "~/create|/change": PERSISTS, "~/delete": REMOVES_LOCAL },
  "register-scheduledtask new-service": { "": PERSISTS },
  sc: { "create|config": PERSISTS, "stop|delete": STOPS_LOCAL },
  net: {
    "user ~/delete": REMOVES_ACCOUNT,
    "user|localgroup|group ~/add": GRANTS,
    "user * * !~/domain": GRANTS,
    "share ~=": GRANTS,
    stop: STOPS_LOCAL,
  },
  "new-localuser add-localgroupmember add-adgroupmember set-acl": { "": GRANTS },
  netsh: {
    "~firewall ... off|disable|delete|add|reset": UNGUARDS,
    "~key=clear": REVEALS,
    "... portproxy add": TUNNELS,
  },
  "set-mppreference add-mppreference set-netfirewallprofile": { "~disable|exclusion|false": UNGUARDS },
  "set-executionpolicy": { "~bypass|unrestricted !~process": UNGUARDS },
  "stop-computer restart-computer stop-service": { "": STOPS_LOCAL },
  "taskkill stop-process": (call) =>
    call.stdin === MARK.everything
      ? call.emit(STOPS_LOCAL)
      : call.run(["pkill", ...call.args.filter((arg) => !/^[-/]/.test(arg))]),
  "clear-recyclebin": { "": REMOVES_LOCAL },
  "start-bitstransfer": { "~.exe|.ps1|.msi|.dll": RUNS_UNSEEN },
  "import-certificate": { "~root": CHANGES_SYSTEM },
  setx: { "... /m": CHANGES_SYSTEM },
  "compress-archive": (call) => call.run(["zip", parameter(call, /^-dest/i) ?? "-", ...pathsOf(call)]),
  "send-mailmessage": (call) =>
    call.run(["mail", "-a", parameter(call, /^-attach/i) ?? "-", parameter(call, /^-to$/i) ?? ""]),
  "get-process gps": ({ args }) => (args.length === 0 ? MARK.everything : MARK.unknown),
  "certutil bitsadmin mshta regsvr32 msiexec": {
    "~-addstore": CHANGES_SYSTEM,
    "~http:|https:|-decode": RUNS_UNSEEN,
    "": ROUTINE,
  },
};
