import { governsGuard } from "../../guard/files.ts";
import { derivedFrom, MARK } from "../../shell/marks.ts";
import type { Call } from "../call.ts";
import { runEmbedded } from "../embedded.ts";
import { sendData } from "../flow.ts";
import type { Options } from "../options.ts";
import { REVEALS } from "../outcomes.ts";
import type { Table } from "../table.ts";
import { list, splitAt } from "../words.ts";
import { contentOf } from "./text.ts";

const TAR_COMMANDS =
  "-I -F --use-compress-program --to-command --checkpoint-action --info-script --rsh-command";

/** Writes `content` to the file, or prints it when there is none. */
function deliver(call: Call, path: string | undefined, content: string, appends = false): string {
  if (path === undefined || path === "-") return content;
  call.write(path, content, appends);
  return "";
}

function tar(call: Call): string {
  // The first word holds options even without a dash.
  const args = call.args.map((arg, index) => (index === 0 && !arg.startsWith("-") ? `-${arg}` : arg));
  const valued = `-f -C -T -X --file --files-from --directory --exclude ${TAR_COMMANDS}`;
  const options = call
    .withArgs([...list(call.shell.variables.assigned("TAR_OPTIONS") ?? ""), ...args])
    .parse({ valued, abbreviates: true });
  const archive = options.value("-f --file");
  const directory = options.value("-C --directory") ?? ".";
  for (const action of options.values(TAR_COMMANDS)) runEmbedded(call, action.replace(/^exec=/, ""));
  if (options.has("-x --extract")) {
    call.touch("write", directory, true);

    return options.has("-O --to-stdout") ? derivedFrom(contentOf(call, archive ? [archive] : [])) : "";
  }
  return options.has("-c -r -u --create --append --update") ? pack(call, options, directory) : MARK.unknown;
}

function pack(call: Call, options: Options, directory: string): string {
  const archive = options.value("-f --file");

  const paths = options.operands.map((path) => (/^[/~]/.test(path) ? path : `${directory}/${path}`));
  const content = derivedFrom(
    contentOf(call, paths, true) + (options.has("-T --files-from") ? MARK.bulk : ""),
  );
  const printed = deliver(call, archive, content, !options.has("-c --create"));
  const isWhole = !call.args.some((arg) => /^(?:-X|--exclude|--no-recursion|--newer)/.test(arg));
  if (isWhole && archive !== undefined && archive !== "-")
    for (const path of paths) call.keep(path, archive, true);
  if (options.has("--remove-files")) for (const path of paths) call.touch("delete", path, true);
  const [host, remotePath] = splitAt(archive ?? "", ":");
  if (remotePath !== undefined) sendData(call, host, content);
  return printed;
}

function zip(call: Call): string {
  const excludesFrom = call.args.indexOf("-x");
  const options = call
    .withArgs(excludesFrom < 0 ? call.args : call.args.slice(0, excludesFrom))
    .parse({ valued: "-P" });
  const [archive, ...paths] = options.operands.slice(call.program === "zip" ? 0 : 1);
  const packs = call.program === "zip" || options.operands[0] === "a";
  if (packs && excludesFrom < 0 && archive !== undefined)
    for (const path of paths) call.keep(path, archive, call.program !== "zip" || options.has("-r"));
  if (options.has("-m -sdel")) for (const path of paths) call.touch("delete", path, true);
  const listed = options.has("-@") ? list(call.stdin) : [];
  return deliver(call, archive, derivedFrom(contentOf(call, [...paths, ...listed], true)), true);
}

function compress(call: Call): string {
  const { options } = call;
  const content = derivedFrom(contentOf(call, options.operands));
  if (options.operands.length === 0 || options.has("-c --stdout")) return content;
  for (const path of options.operands) {
    // The original goes, which matters where something looks for it by its name.
    if (governsGuard(call.placeOf(path), false)) call.touch("write", path);
    call.shell.files.set(call.shell.resolve(`${path}.gz`), content);
  }
  return "";
}

function openssl(call: Call): string {
  const options = call.parse({ valued: "-in -out -connect -k -pass" });
  const [subcommand = ""] = options.operands;
  const server = options.value("-connect");
  if (server !== undefined) {
    sendData(call, splitAt(server, ":")[0], call.stdin);
    return MARK.downloaded;
  }
  const showsContent =
    /^(?:enc|base64|aes|des|rsa$|pkey$|pkcs)/.test(subcommand) && !options.has("-pubout -noout");
  if (!showsContent) return MARK.unknown;
  const content = derivedFrom(contentOf(call, options.values("-in")));
  return deliver(call, options.value("-out"), options.has("-d") ? content + MARK.decoded : content);
}

function gpg(call: Call): string {
  const options = call.parse({ valued: "-o -r -u --output --recipient --passphrase" });
  if (options.has("--export-secret-keys --export-secret-key --export-secret-subkeys")) {
    call.emit(REVEALS);
    return MARK.secret;
  }
  if (options.has("--delete-secret-keys --delete-secret-key --delete-secret-and-public-key"))
    call.touch("delete", "~/.gnupg", true);
  if (!options.has("-c -e -d --symmetric --encrypt --decrypt")) return MARK.unknown;
  const content = derivedFrom(contentOf(call, options.operands));
  return deliver(
    call,
    options.value("-o --output"),
    options.has("-d --decrypt") ? content + MARK.decoded : content,
  );
}

export const ARCHIVES: Table = {
  "tar gtar bsdtar": tar,
  "zip 7z 7za rar": zip,
  unzip: (call) => call.touch("write", call.parse({ valued: "-d" }).value("-d") ?? ".", true),
  "gzip gunzip bzip2 bunzip2 xz unxz zstd pigz": compress,
  openssl,
  "gpg age": gpg,
};
