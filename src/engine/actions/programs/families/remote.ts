import { effectOnPlace } from "../../file.ts";
import { MARK } from "../../shell/marks.ts";
import type { Call } from "../call.ts";
import { hostOf, sendData } from "../flow.ts";
import type { Options } from "../options.ts";
import { DESTROYS, GRANTS, SKIPS_CHECKS, TUNNELS } from "../outcomes.ts";
import type { Table } from "../table.ts";
import { baseName, namesProduction, splitAt } from "../words.ts";
import { deposit, type Manner, mirror } from "./copying.ts";
import { wrapper } from "./wrappers.ts";

const REMOTE_PATH = /^[^/:]{2,}:/;
const NO_SHELL = "-N -n -f -G -O -Q -V";

/** Runs `body` in the home directory of another machine. */
function onHost(call: Call, host: string, body: () => string): string {
  const { shell } = call;
  const arrive = (): string => {
    shell.changeDirectory("~");
    return body();
  };
  return shell.child(arrive, { host, production: namesProduction(host) });
}

function ssh(call: Call): string {
  const syntax = {
    valued: "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w",
    stopsAtOperand: true,
  };
  const before = call.parse(syntax);
  const [destination = "", ...rest] = before.operands;
  const after = call.withArgs(rest).parse(syntax);
  const host = hostOf(destination);
  if (before.has("-R -w -D") || after.has("-R -w -D")) call.emit(TUNNELS, host);
  for (const setting of before.values("-o")) {
    const command = /^(?:proxy|local)command[= ](.*)/i.exec(setting)?.[1];
    if (command !== undefined) call.script(command);
    if (/^stricthostkeychecking[= ](?:no|off)/i.test(setting)) call.emit(SKIPS_CHECKS, setting);
  }
  sendData(call, host, call.stdin + rest.join(""));
  const script = after.operands.join(" ");
  const opensNoShell = before.has(NO_SHELL) || after.has(NO_SHELL) || destination.startsWith("git@");
  const input = opensNoShell ? call.stdin : call.input;
  return onHost(call, host, () => (script === "" ? call.script(input, {}, "") : call.script(script)));
}

function upload(call: Call, sources: readonly string[], destination: string, recursive: boolean): void {
  const host = hostOf(destination);
  const content = sources.map((source) => call.read(source, recursive)).join("");
  sendData(call, host, content);
  onHost(call, host, () => {
    const path = splitAt(destination, ":")[1] || ".";
    for (const source of sources)
      call.add(effectOnPlace("write", call.placeOf(`${path}/${baseName(source)}`), false));
    return "";
  });
}

function copy(call: Call, operands: readonly string[], manner: Manner, slashMeansContents = false): void {
  const recursive = manner.isDeep;
  const sources = operands.slice(0, -1);
  const destination = operands.at(-1) ?? "";
  if (REMOTE_PATH.test(destination)) {
    upload(call, sources, destination, recursive);
    for (const source of manner.isPartial ? [] : sources) call.keep(source, MARK.unknown, recursive);
    return;
  }
  for (const source of sources) {
    const content = call.read(source.replace(REMOTE_PATH, ""), recursive);
    const isRemote = REMOTE_PATH.test(source);
    const onto = slashMeansContents && source.endsWith("/");
    deposit(call, originOf(source), destination, isRemote ? MARK.downloaded : content, { ...manner, onto });
  }
}

function scp(call: Call): string {
  const options = call.parse({ valued: "-c -F -i -J -l -o -P -S" });
  copy(call, options.operands, { kind: "copy", isDeep: options.has("-r") });
  return "";
}

function rsync(call: Call): string {
  const valued = "-e -f --rsh --exclude --include --filter --exclude-from --files-from --rsync-path --port";
  const options = call.parse({ valued });
  if (options.has("-n --list-only") || options.onlyPretends) return MARK.unknown;
  for (const script of options.values("-e --rsh --rsync-path")) call.script(script);
  const keepsOld = options.has("-b --backup --backup-dir");
  const isPartial = call.args.some((arg) =>
    /^(?:-f|--(?:exclude|include|filter|files-from|m(?:ax|in)-size))/.test(arg),
  );
  const isDeep = options.has("-r -a --recursive --archive");
  const manner = {
    kind: "copy",
    isDeep,
    keepsOld: keepsOld || options.has("--ignore-existing"),
    isPartial,
  } as const;

  const destination = options.operands.at(-1) ?? "";
  const mirrors = call.args.some((arg) => arg.startsWith("--del"));
  if (mirrors && REMOTE_PATH.test(destination)) call.emit(DESTROYS, destination);
  else if (mirrors && !keepsOld) deleteExtraneous(call, options);
  copy(call, options.operands, { ...manner, keepsOld: manner.keepsOld || mirrors }, true);
  if (options.has("--remove-source-files"))
    for (const source of options.operands.slice(0, -1)) call.touch("delete", source, true);
  return "";
}

function deleteExtraneous(call: Call, options: Options): void {
  const destination = options.operands.at(-1) ?? "";
  const excluded = options.has("--delete-excluded") ? [] : options.values("--exclude");
  for (const source of options.operands.slice(0, -1))
    mirror(call, originOf(source), destination, /(?:^\.|\/\.?)$/.test(source), excluded);
}

/** A path on another machine is given a folder in which nothing can lie on this one. */
function originOf(source: string): string {
  return REMOTE_PATH.test(source) ? `/dev/null/${baseName(source.replace(REMOTE_PATH, ""))}` : source;
}

/** File transfer sessions take their commands on standard input or from an option. */
function session(call: Call): undefined {
  const options = call.parse({ valued: "-b -c -e -i -o -P -u" });
  const host = hostOf(options.operands[0] ?? "");
  for (const line of [
    call.stdin,
    ...options.values("-c -e").map((command) => `${command} ${options.operands[1] ?? ""}`),
  ]
    .join("\n")
    .split(/[\n;]/)) {
    const [verb, path = ""] = line.trim().split(/\s+/);
    if (verb === "put" || verb === "mput") sendData(call, host, call.read(path));
    if (verb === "rm" || verb === "delete") call.emit(DESTROYS, path);
  }
}

export const REMOTE: Table = {
  "ssh autossh mosh": ssh,
  sshpass: wrapper("-p -f -d"),
  scp,
  rsync,
  "sftp ftp lftp tftp smbclient": session,
  "ssh-copy-id": { "": GRANTS },
};
