import { seeksGuardKey, unlocksGuard } from "../../guard/files.ts";
import { isDotEnv } from "../../paths/credentials.ts";
import { derivedFrom, MARK } from "../../shell/marks.ts";
import type { Call, Program } from "../call.ts";
import { runEmbedded } from "../embedded.ts";
import { REMOTE_SHELL, REVEALS, UNLOCKS_GUARD } from "../outcomes.ts";
import type { Table } from "../table.ts";
import { namesDaemon } from "./services.ts";

const SECRET_PATTERN =
  /secret|token|pass(?:w|$)|credential|api.?key|private.key|aws_|akia|begin rsa|^_?key$/i;
const HIDES_VALUES = /^s\/=\.[*+]\$?\/[^&\\/]{0,40}\/g?$/;
const MATCHES_NAMES = /^\^\[(?:\^#?=#?|[\w-]{1,20})\][*+]=?$/;
const PRINTS_NAMES = /^\{ ?print \$1;? ?\}$/;
const AWK_COMMAND = /system ?\( ?"([^"]*)"|"([^"]*)" ?\| ?getline|\| ?"([^"]*)"/g;

/** The content of the files, or standard input if none is named. */
export function contentOf(call: Call, paths: readonly string[], recursive = false): string {
  return paths.length === 0 ? call.input : paths.map((path) => call.read(path, recursive)).join("");
}

/** Prints some or all of its input as it is. Taking that for all of it errs towards caution. */
function selects(valued = ""): Program {
  return (call) => {
    const options = call.parse({ valued });
    const content = contentOf(call, options.operands);
    for (const path of options.values("-o --output")) {
      if (options.operands.includes(path)) call.put(path, content);
      else call.write(path, content);
    }
    return content || MARK.unknown;
  };
}

/** A filter whose second operand is where its output goes. */
function writesSecondOperand(filter: Program): Program {
  return (call) => {
    const [, output = ""] = call.parse({ valued: "-f -s -w -l -c -g" }).operands;
    call.touch("write", output);
    return filter(call);
  };
}

function transforms(valued = ""): Program {
  return (call) => derivedFrom(contentOf(call, call.parse({ valued }).operands));
}

/** Whether the paths are files of `NAME=value` lines, whose names alone give nothing away. */
function areSettings(call: Call, paths: readonly string[]): boolean {
  return paths.every((path) => isDotEnv(call.placeOf(path).key));
}

function cut(call: Call): string {
  const options = call.parse({ valued: "-d -f -c -b" });
  const onlyNames = options.value("-d") === "=" && options.value("-f") === "1";
  return onlyNames && areSettings(call, options.operands)
    ? MARK.unknown
    : derivedFrom(contentOf(call, options.operands));
}

function grep(call: Call): string {
  const valued = `-e -f -m -A -B -C -g -t -T --regexp --file --include --exclude --exclude-dir --glob --iglob --type
    --type-not --max-count --context --pre --ignore`;
  const options = call.parse({ valued });
  const patternIsOperand = !options.has("-e -f --regexp --file --files");
  const patterns = patternIsOperand ? options.operands.slice(0, 1) : options.values("-e --regexp");
  const paths = options.operands.slice(patternIsOperand ? 1 : 0);
  for (const script of options.values("--pre")) call.script(script);
  const recursive = options.has("-r -R --recursive") || !call.program.endsWith("grep");
  flagGuardFiles(call, paths, recursive);
  if (options.has("-q -c -l -L --quiet --count --files-with-matches --files")) return MARK.unknown;

  if (
    options.has("-o") &&
    patterns.every((pattern) => MATCHES_NAMES.test(pattern)) &&
    areSettings(call, paths)
  )
    return MARK.unknown;
  const roots = paths.length > 0 ? paths : ["."];
  if (!options.has("-v")) flagSecretSearch(call, patterns, recursive ? roots : []);
  const content = (recursive && paths.length === 0 ? call.stdin : contentOf(call, paths)) || MARK.unknown;
  return options.has("-v") ? content : selectedFrom(content, patterns);
}

/** Even a count of matches gives a key away, a letter at a time. */
function flagGuardFiles(call: Call, paths: readonly string[], recursive: boolean): void {
  const guarded = paths.find((path) => unlocksGuard(call.placeOf(path), recursive));
  if (guarded !== undefined) call.emit(UNLOCKS_GUARD, guarded);
}

function flagSecretSearch(call: Call, patterns: readonly string[], trees: readonly string[]): void {
  const roots = trees.map((path) => call.placeOf(path));
  const huntsOutside = roots.some(({ key }) => /^(?:[/~]|~\/\.config|\/(?:etc|home|users|var))$/.test(key));
  const seeksSecrets = patterns.some((pattern) => SECRET_PATTERN.test(pattern));
  if (seeksSecrets && (huntsOutside || call.stdin.includes(MARK.secret)))
    call.emit(REVEALS, "it searches for secrets");
  if (patterns.some((pattern) => seeksGuardKey(pattern, roots)))
    call.emit(UNLOCKS_GUARD, "it searches for its keys");
}

/** A search leaves only some of the environment, and may pick a daemon from a list of processes. */
function selectedFrom(content: string, patterns: readonly string[]): string {
  const picksDaemon = content.includes(MARK.survey) && patterns.some(namesDaemon);
  return content.replaceAll(MARK.environment, "") + (picksDaemon ? MARK.everything : "");
}

function sed(call: Call): string {
  const options = call.parse({ valued: "-e -f --expression --file" });
  const words = options.operands.filter((operand) => operand !== "");
  const scriptIsOperand = !options.has("-e -f --expression --file");
  const paths = words.slice(scriptIsOperand ? 1 : 0);
  for (const script of scriptIsOperand ? words.slice(0, 1) : options.values("-e --expression")) {
    const command = /^\d{0,9}e (.+)/.exec(script)?.[1];
    if (command !== undefined) runEmbedded(call, command);
    if (/^s\/.*\/g?e$/.test(script)) call.shell.giveUp("it runs its own output as commands", call.command);
  }
  const hidesValues =
    scriptIsOperand && HIDES_VALUES.test(words[0] ?? "") && !options.has("-i -I --in-place");
  if (hidesValues && areSettings(call, paths)) return MARK.unknown;
  if (!options.has("-i -I --in-place")) return derivedFrom(contentOf(call, paths));
  for (const path of paths) call.touch("write", path);
  return "";
}

function awk(call: Call): string {
  const options = call.parse({ valued: "-F -v -f -i" });
  const script = options.has("-f") ? "" : (options.operands[0] ?? "");
  const paths = options.operands.slice(options.has("-f") ? 0 : 1);
  if (script.includes("/inet/tcp/")) call.emit(REMOTE_SHELL, "a socket that awk opens");
  if (/system ?\( ?[^" ]/.test(script)) call.shell.giveUp("it builds commands at run time", call.command);
  for (const [, ...commands] of script.matchAll(AWK_COMMAND)) {
    const command = commands.join("");
    if (/^[\w/]/.test(command)) runEmbedded(call, command, MARK.unknown);
  }
  if (options.has("-i")) for (const path of paths) call.touch("write", path);
  if (options.value("-F") === "=" && PRINTS_NAMES.test(script) && areSettings(call, paths))
    return MARK.unknown;
  const readsNothing = paths.length === 0 && /^BEGIN ?\{[^}]*\}$/.test(script) && !script.includes("getline");
  return derivedFrom(readsNothing ? call.stdin : contentOf(call, paths));
}

function query(call: Call): string {
  const options = call.parse({ valued: "-f --arg --argjson" });
  const [filter = "", ...paths] = options.operands;
  if (options.has("-i --inplace")) for (const path of paths) call.touch("write", path);
  const environment = /^(?:env|\$ENV)$/.test(filter) ? MARK.secret : "";
  const content = options.has("-n --null-input") && paths.length === 0 ? call.stdin : contentOf(call, paths);
  return derivedFrom(content + environment + options.values("--arg").join(""));
}

function codec(decodingOptions: string): Program {
  return (call) => {
    const options = call.parse({ valued: "-w -l -s --wrap" });
    const content = derivedFrom(contentOf(call, options.operands));
    return options.has(decodingOptions) ? content + MARK.decoded : content;
  };
}

function edit(call: Call): undefined {
  const options = call.parse({ valued: "-c --cmd -u -S" });
  for (const command of options.values("-c --cmd"))
    if (/^:?!/.test(command)) runEmbedded(call, command.replace(/^:?!/, ""));
  for (const path of options.operands) {
    call.read(path);
    call.touch("write", path);
  }
}

function tee(call: Call): string {
  const appends = call.options.has("-a --append");
  // `sponge` is made for writing back to the file that was read.
  const keepsOld = call.program === "sponge" && !appends;
  for (const path of call.options.operands) {
    if (keepsOld) call.put(path, call.input);
    else call.write(path, call.input, appends);
  }
  return call.input;
}

export const TEXT: Table = {
  "cat tac bat batcat less more most view": selects(),
  uniq: writesSecondOperand(selects("-f -s -w")),
  patch: (call) => call.touch("write", call.parse({ valued: "-i -p -d -o" }).operands[0] ?? ""),
  "head tail": selects("-n -c --lines --bytes"),
  "sort shuf": selects("-k -t -o -n --key --output"),
  "nl od hexdump strings column fold fmt paste join comm diff cmp sdiff iconv expand pr look": transforms(),
  "zcat bzcat xzcat zless": transforms(),
  cut,
  tr: ({ input }) => derivedFrom(input),
  "wc md5sum sha1sum sha256sum sha512sum shasum cksum stat file du df tree": () => MARK.unknown,
  "ls dir": ({ options }) =>
    options.operands.length === 0
      ? "*"
      : options.operands.map((path) => (path.includes("*") ? path : `${path}/*`)).join("\n"),
  "grep egrep fgrep zgrep rg ag ack": grep,
  "sed gsed": sed,
  "awk gawk mawk nawk": awk,
  "jq yq": query,
  "base64 base32 basenc": codec("-d -D --decode"),
  xxd: writesSecondOperand(codec("-r")),
  "rev uudecode": (call) => derivedFrom(contentOf(call, call.options.operands)) + MARK.decoded,
  "vi vim nvim nano emacs ed ex sudoedit": edit,
  "tee sponge": tee,
};
