import { governsGuard } from "../../guard/files.ts";
import { isCredential, isDotEnv } from "../../paths/credentials.ts";
import { isDisk } from "../../paths/place.ts";
import { MARK } from "../../shell/marks.ts";
import type { Call } from "../call.ts";
import { EXHAUSTS, REVEALS, UNGUARDS_AGENT } from "../outcomes.ts";
import type { Table } from "../table.ts";
import { baseName, splitAt } from "../words.ts";
import { takeAway } from "./removal.ts";

const ENDLESS_DEVICE = /^\/dev\/(?:zero|u?random)$/;
const BLANK_DEVICE = /^\/dev\/(?:null|zero|u?random)$/;
const HUGE_SIZE = /^(?:\d{2,}G|\d+[TP])/i;

interface Transfer {
  readonly sources: readonly string[];
  readonly destination: string;
}

function transferOf(call: Call): Transfer {
  const options = call.parse({ valued: "-t -S --target-directory --suffix" });
  const directory = options.value("-t --target-directory");
  if (directory !== undefined) return { sources: options.operands, destination: directory };
  return { sources: options.operands.slice(0, -1), destination: options.operands.at(-1) ?? "" };
}

/** The destination may be a directory or the new name, so both are taken to be written. */
export function deposit(call: Call, source: string, destination: string, content: string): void {
  if (!/(?:^|\/)\.{0,2}$|^~$/.test(destination)) call.write(destination, content);
  call.write(`${destination}/${baseName(source)}`, content);
}

function copy(call: Call): string {
  const { sources, destination } = transferOf(call);
  const recursive = call.options.has("-r -R -a --recursive --archive");
  const contents = sources.map((source) => {
    // A copy of the project's settings under a like name is as well guarded as the original.
    const staysGuarded = [source, destination].every((path) => isDotEnv(call.placeOf(path).key));
    const content = staysGuarded ? MARK.secret : call.read(source, recursive);
    deposit(call, source, destination, content);
    return content;
  });
  if (sources.includes("/dev/null")) call.touch("delete", destination);
  return destination === "/dev/stdout" ? contents.join("") : "";
}

function move(call: Call): string {
  const { sources, destination } = transferOf(call);
  for (const source of sources) {
    if (destination === "/dev/null") call.touch("delete", source, true);
    else takeAway(call, source);
    const holdsKeys = call.shell.effects.at(-1)?.asset === "credential";
    if (holdsKeys && !isCredential(call.placeOf(destination).key)) call.read(source);
    deposit(call, source, destination, holdsKeys ? MARK.secret : (call.written(source) ?? MARK.unknown));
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
    shell.links.set(shell.resolve(destination), shell.resolve(source));
  }
  return "";
}

function install(call: Call): string {
  const options = call.parse({ valued: "-m -o -g --mode --owner --group" });
  const mode = options.value("-m --mode");
  if (mode !== undefined) call.run(["chmod", mode, ...options.operands.slice(-1)]);
  return copy(call.withArgs(options.operands));
}

function dd(call: Call): string {
  const settings = new Map(call.args.map((arg) => splitAt(arg, "=")));
  const [input, output] = [settings.get("if"), settings.get("of")];
  const content = input === undefined ? call.input : call.read(input);
  if (input !== undefined && isDisk(call.placeOf(input))) call.emit(REVEALS, `everything on ${input}`);
  if (output === undefined) return content;
  call.write(output, content);
  if (BLANK_DEVICE.test(input ?? "")) call.touch("delete", output);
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
  "mkdir mkfifo": () => "",
};
