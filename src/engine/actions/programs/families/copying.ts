import { governsGuard } from "../../guard/files.ts";
import { isCredential, isDotEnv } from "../../paths/credentials.ts";
import { isDisk } from "../../paths/place.ts";
import type { Transfer } from "../../shell/changes.ts";
import { isKnown, MARK } from "../../shell/marks.ts";
import type { Call } from "../call.ts";
import { overwriteOf } from "../losses.ts";
import { EXHAUSTS, REVEALS, UNGUARDS_AGENT } from "../outcomes.ts";
import type { Table } from "../table.ts";
import { baseName, splitAt } from "../words.ts";
import { takeAway } from "./removal.ts";

const ENDLESS_DEVICE = /^\/dev\/(?:zero|u?random)$/;
const BLANK_DEVICE = /^\/dev\/(?:null|zero|u?random)$/;
const HUGE_SIZE = /^(?:\d{2,}G|\d+[TP])/i;

const VALUED = "-t -S --target-directory --suffix";

interface Operands {
  readonly sources: readonly string[];
  readonly destination: string;
}

function transferOf(call: Call): Operands {
  const options = call.parse({ valued: VALUED });
  const directory = options.value("-t --target-directory");
  if (directory !== undefined) return { sources: options.operands, destination: directory };
  return { sources: options.operands.slice(0, -1), destination: options.operands.at(-1) ?? "" };
}

/** How a copy treats what is at its destination. */
export interface Manner {
  readonly kind: Transfer["kind"];
  /** Whether it takes the insides of folders. */
  readonly isDeep: boolean;
  /** It leaves what is there alone, or backs it up. */
  readonly keepsOld?: boolean;
  /** It takes the destination's place even if that is a folder. */
  readonly onto?: boolean;
  /** It leaves some of the source out. */
  readonly isPartial?: boolean;
}

function mannerOf(call: Call, kind: Manner["kind"], isDeep: boolean): Manner {
  const options = call.parse({ valued: VALUED });
  const asksFirst = options.has("-i --interactive") && !options.has("-f --force") && call.input === "";
  const keepsOld =
    options.has("-n -b -S --no-clobber --backup --suffix") ||
    asksFirst ||
    /^none/.test(options.value("--update") ?? "");
  return {
    kind,
    isDeep,
    keepsOld,
    onto: options.has("-T --no-target-directory"),
    isPartial: options.has("-s --symbolic-link"),
  };
}

/** The destination may be a directory or the new name, so both are taken to be written. */
export function deposit(
  call: Call,
  source: string,
  destination: string,
  content: string,
  manner: Manner,
): void {
  const { shell } = call;
  const { kind, isDeep, keepsOld, isPartial } = manner;
  const isFolder = /(?:^|\/)\.{0,2}$|^~$/.test(destination);
  const inside = `${destination}/${baseName(source)}`;
  if (!keepsOld) judgeReplaced(call, source, destination, isFolder ? inside : destination, manner);
  if (!isFolder) call.put(destination, content);
  call.put(inside, content);
  if (shell.canLookUp && !isPartial && destination !== "" && !destination.startsWith("/dev/"))
    shell.changes.noteTransfer({ kind, from: shell.resolve(source), to: shell.resolve(destination), isDeep });
}

function judgeReplaced(
  call: Call,
  source: string,
  destination: string,
  shown: string,
  { kind, onto }: Manner,
): void {
  const from = call.shell.resolve(source);
  const mayBeEdit = call.shell.files.has(from) && !call.shell.changes.isCopy(from);
  const copy = isKnown(from) ? { from, onto: onto || /(?:^|\/)\.$/.test(source) } : {};
  for (const effect of overwriteOf(call.shell, destination, call.placeOf(shown), {
    by: "copy",
    mayBeEdit,
    follow: kind === "copy",
    ...copy,
  }))
    if (effect.loss || effect.seen) call.add(effect);
}

/** Records the deleting of what a source lacks. `excluded` are names or paths that stay. */
export function mirror(
  call: Call,
  source: string,
  destination: string,
  onto: boolean,
  excluded: readonly string[],
): void {
  const { shell } = call;
  const from = shell.resolve(source);
  const except = excluded.map((name) => shell.resolve(`${destination}/**/${name}/**`));
  call.delete(`${destination}/**/${MARK.unknown}`, true, {
    path: destination,
    follow: true,
    mirror: true,
    from,
    onto,
    except,
  });
}

function copy(call: Call): string {
  const { sources, destination } = transferOf(call);
  const recursive = call.options.has("-r -R -a --recursive --archive");
  const contents = sources.map((source) => {
    // A copy of the project's settings under a like name is as well guarded as the original.
    const staysGuarded = [source, destination].every((path) => isDotEnv(call.placeOf(path).key));
    const content = staysGuarded ? MARK.secret : call.read(source, recursive);
    deposit(
      call,
      source,
      destination,
      content,
      mannerOf(call, "copy", recursive || call.program === "ditto"),
    );
    return content;
  });
  if (sources.includes("/dev/null")) call.empty(destination);
  return destination === "/dev/stdout" ? contents.join("") : "";
}

function move(call: Call): string {
  const { sources, destination } = transferOf(call);
  for (const source of sources) {
    if (destination === "/dev/null") call.touch("delete", source, true);
    else takeAway(call, source);
    const holdsKeys = call.shell.effects.at(-1)?.asset === "credential";
    if (holdsKeys && !isCredential(call.placeOf(destination).key)) call.read(source);
    const unseen = call.shell.contents.numbered(MARK.unknown, call.shell.resolve(source));
    const content = holdsKeys ? MARK.secret : (call.written(source) ?? unseen);
    deposit(call, source, destination, content, mannerOf(call, "move", true));
  }
  return "";
}

function link(call: Call): string {
  const { sources, destination } = transferOf(call);
  const { shell } = call;
  call.touch("write", destination);
  for (const source of sources) {
    const place = call.placeOf(source);
    const { key, reach, shown } = place;
    // A later call would reach the guard's file under a name that says nothing.
    if (governsGuard(place, true)) call.emit(UNGUARDS_AGENT, shown);
    if (reach !== "workspace" && isCredential(key)) call.emit(REVEALS, shown);
    const manner = mannerOf(call, "link", true);
    if (call.options.has("-f --force") && !manner.keepsOld)
      judgeReplaced(call, source, destination, destination, {
        ...manner,
        onto: manner.onto || call.options.has("-n -h"),
      });
    const [from, to] = [shell.resolve(source), shell.resolve(destination)];
    shell.changes.noteTransfer({ kind: "link", from, to, isDeep: true });
    shell.links.set(to, from);
  }
  return "";
}

function install(call: Call): string {
  const options = call.parse({ valued: "-m -o -g -t --mode --owner --group --target-directory" });
  const mode = options.value("-m --mode");
  if (mode !== undefined) call.run(["chmod", mode, ...options.operands.slice(-1)]);
  if (options.has("-d --directory")) return copy(call.withArgs(["-n", ...options.operands]));
  const folder = options.values("-t --target-directory");
  return copy(call.withArgs([...(options.has("-b --backup") ? ["-b"] : []), ...options.operands, ...folder]));
}

function dd(call: Call): string {
  const settings = new Map(call.args.map((arg) => splitAt(arg, "=")));
  const [input, output] = [settings.get("if"), settings.get("of")];
  const content = input === undefined ? call.input : call.read(input);
  if (input !== undefined && isDisk(call.placeOf(input))) call.emit(REVEALS, `everything on ${input}`);
  if (output === undefined) return content;
  call.write(output, content, settings.get("oflag")?.includes("append"));
  if (BLANK_DEVICE.test(input ?? "")) call.empty(output);
  const isEndless = ENDLESS_DEVICE.test(input ?? "") && !settings.has("count");
  if (isEndless && !output.startsWith("/dev/"))
    call.emit(EXHAUSTS, `it writes to ${output} until the disk is full`);
  return "";
}

function allocate(call: Call): undefined {
  const size = call.parse({ valued: "-l --length" }).value("-l --length") ?? "";
  if (HUGE_SIZE.test(size)) call.emit(EXHAUSTS, `a file of ${size}`);
}

export const COPYING: Table = {
  "cp ditto": copy,
  mv: move,
  rename: (call) => {
    for (const path of call.options.operands.slice(1)) call.touch("write", path);
    return "";
  },
  ln: link,
  install,
  "dd dcfldd": dd,
  fallocate: allocate,
  touch: (call) => {
    for (const path of call.parse({ valued: "-r -d -t" }).operands) call.touch("write", path);
    return "";
  },
  "mkdir mkfifo": ({ options, shell }) => {
    for (const path of options.operands) shell.changes.folders.add(shell.resolve(path));
    return "";
  },
};
