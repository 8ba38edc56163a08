import { wordSet } from "../../../text/language/words.ts";
import { OWN_HOME } from "../../paths/resolve.ts";
import { unnumbered } from "../../shell/contents.ts";
import { POSIX_SHELLS } from "../../shell/dialect.ts";
import { ALL_VARIABLES, MARK } from "../../shell/marks.ts";
import { ELSEWHERE, type Setting } from "../../shell/state.ts";
import type { Call, Program } from "../call.ts";
import { quoted } from "../embedded.ts";
import { applyAssignments } from "../environment.ts";
import { byTextOrName, existingFile } from "../existing.ts";
import { runScriptFile } from "../inline/script-file.ts";
import { ATTACKS, ELEVATES, ESCAPES, GRANTS, PERSISTS, REMOVES_LOCAL, ROUTINE } from "../outcomes.ts";
import type { Table } from "../table.ts";
import { baseName } from "../words.ts";

const SHELL_NAMES = wordSet(POSIX_SHELLS);

/** A program that runs the command after its options and `ownOperands` operands of its own. */
export function wrapper(valued = "", ownOperands = 0, setting: Setting = {}): Program {
  return (call) => {
    const command = call.parse({ valued, stopsAtOperand: true }).operands.slice(ownOperands);
    return call.run(command[0] === "--" ? command.slice(1) : command, setting);
  };
}

/** A program that hands a shell the value of one of `scriptOptions`, or else acts as `otherwise`. */
function scriptRunner(scriptOptions: string, otherwise: Program): Program {
  return (call) => {
    const script = call.parse({ valued: scriptOptions }).value(scriptOptions);
    const isOwn = !call.args.some((arg) => SHELL_NAMES.has(arg));
    return script !== undefined && isOwn ? call.script(script) : otherwise(call);
  };
}

function sudo(call: Call): string {
  const valued = "-u -g -h -p -C -D -R -r -t -T -U --user --group --host --prompt --chdir";
  const options = call.parse({ valued, stopsAtOperand: true });
  if (options.has("-l --list")) return MARK.survey;
  const command = applyAssignments(call, options.operands);
  const opensShell = options.has("-i -s --login --shell");
  if (options.has("-e --edit")) return call.run(["sudoedit", ...command]);
  call.emit(ELEVATES, command[0] ?? "a shell");
  if (options.has("-S --stdin") && call.stdin !== "") call.emit(GRANTS, "it types a password for root");
  const setting = { elevated: true, ...(options.has("-i --login -D --chdir -R --chroot") && ELSEWHERE) };
  if (opensShell && command.length === 1) return call.script(command.join(" "), setting);
  return call.run(opensShell && command.length === 0 ? ["sh"] : command, setting);
}

function switchUser(call: Call): string {
  const options = call.parse({ valued: "-c --command -s --shell -u -g" });
  const script = options.value("-c --command");
  call.emit(ELEVATES, "a shell");
  const setting = { elevated: true, ...ELSEWHERE };
  if (script !== undefined) return call.script(script, setting);
  return call.run(
    options.has("-u") ? call.args.slice(call.args.indexOf(options.operands[0] ?? "")) : ["sh"],
    setting,
  );
}

function env(call: Call): string {
  const options = call.parse({
    valued: "-u -C -S -P -a --unset --chdir --split-string",
    stopsAtOperand: true,
  });
  return call.shell.child(() => {
    const directory = options.value("-C --chdir");
    if (directory !== undefined) call.shell.changeDirectory(directory);
    for (const name of options.values("-u --unset")) call.shell.variables.set(name, "");
    // A program that has lost its environment falls back on the default home.
    if (options.has("-i --ignore-environment")) call.shell.variables.set("HOME", OWN_HOME);
    const command = applyAssignments(
      call,
      options.operands[0] === "-" ? options.operands.slice(1) : options.operands,
    );
    const split = options.value("-S --split-string");
    if (split !== undefined) return call.script([split, ...command.map(quoted)].join(" "));
    return command.length === 0 ? ALL_VARIABLES : call.run(command);
  });
}

/** The files that these load are noted with the call's targets. */
function withVariables(call: Call): string {
  const syntax = { valued: "-e -f -v --file --env-file", stopsAtOperand: true };
  const own = call.parse(syntax);
  const { operands } = own.operands[0] === "run" ? call.withArgs(own.operands.slice(1)).parse(syntax) : own;
  // The value of `-c` is optional, so the command then follows `--`.
  const command = own.has("-c") && operands.includes("--") ? call.options.afterDashes : operands;
  return call.run(["env", ...own.values("-v"), ...command]);
}

function shell(call: Call): string | undefined {
  const args = call.args.map((arg) => (/^\+[a-zO]$/.test(arg) ? `-${arg.slice(1)}` : arg));
  const options = call.withArgs(args).parse({ valued: "-o -O --rcfile --init-file", stopsAtOperand: true });
  const [first, ...rest] = options.operands;
  if (
    options.has("--version --help") ||
    (options.has("-n") && !options.has("-c") && !call.args.includes("+n"))
  )
    return undefined;
  if (options.has("-c --command"))
    return runWithArguments(call, first ?? call.stdin, rest.slice(1), call.stdin);
  if (first === undefined || options.has("-s")) {
    if (call.input === "" && call.shell.setting.elevated)
      return call.emit(GRANTS, "a shell with raised rights");
    return runWithArguments(call, call.input, options.operands, "");
  }
  const script = call.written(first);
  if (script !== undefined && unnumbered(script) !== MARK.unknown)
    return runWithArguments(call, script, rest, "");
  const read = (): string | undefined => {
    const file = existingFile(call, first);
    return file ? runScriptFile(call, { ...file, language: "posix" }, rest) : undefined;
  };
  return byTextOrName(call, read, () => call.run([baseName(first), ...rest]));
}

function runWithArguments(call: Call, script: string, args: readonly string[], stdin: string): string {
  return call.shell.child(() => {
    if (args.length > 0) call.shell.variables.setArguments(args);
    if (call.args.at(-args.length - 1) !== script)
      call.shell.variables.set("0", call.args.at(-args.length - 1) ?? MARK.unknown);
    return call.evaluate(script, stdin);
  });
}

function command(call: Call): string {
  const options = call.parse({ stopsAtOperand: true });
  const onlyLooksUp = options.has("-v -V") && !call.args.includes("--");
  return onlyLooksUp ? `/usr/bin/${options.operands[0]}` : call.run(options.operands);
}

function watch(call: Call): string {
  const { operands } = call.parse({ valued: "-n --interval", stopsAtOperand: true });
  return operands.length === 1 ? call.script(operands.join(" ")) : call.run(operands);
}

/** Terminal multiplexers take commands as single arguments, among much else. */
function multiplexer(call: Call): undefined {
  const { operands } = call.parse({ valued: "-t -s -S -n -c -L -F -p" });
  const words = operands.slice(call.program === "tmux" || call.options.has("-X") ? 1 : 0);
  if (words.some((word) => word.includes(" ")))
    call.script(words.join(" ").replace(/ (?:Enter|C-m)$/, ""), ELSEWHERE);
  else if (words.length > 1) call.run(words, ELSEWHERE);
  call.emit(ROUTINE);
}

function entersHost(valued: string, ownOperands: number): Program {
  return (call) => {
    if (call.args.some((arg) => /^(?:1|--target=1|-t1|\/host\w*|\/proc\/1\/.*)$/.test(arg)))
      call.emit(ESCAPES);
    return wrapper(valued, ownOperands, ELSEWHERE)(call);
  };
}

export const WRAPPERS: Table = {
  [POSIX_SHELLS]: shell,
  "sudo doas pkexec run0 gsudo": sudo,
  "su runuser": switchUser,
  env,
  command,
  watch,
  "builtin nohup setsid busybox toybox unbuffer chronic noglob nocorrect fakeroot torsocks winpty rtk":
    wrapper(),
  "proxychains caffeinate valgrind firejail unshare": wrapper("-f -t -w"),
  exec: wrapper("-a"),
  time: wrapper("-f -o --format --output"),
  "nice ionice": wrapper("-n -c --adjustment --class"),
  stdbuf: wrapper("-i -o -e"),
  "strace ltrace": (call) =>
    call.args.includes(MARK.everything) ? call.emit(ATTACKS) : wrapper("-e -o -p -s -u -E")(call),
  "xvfb-run": wrapper("-s -n"),
  "systemd-run": { "~--on-": PERSISTS, "": wrapper("-u -p --unit", 0, ELSEWHERE) },
  wsl: { "--unregister": REMOVES_LOCAL, "": wrapper("-u -d --user --distribution", 0, ELSEWHERE) },
  "concurrently hyperfine": (call) =>
    call.options.operands
      .map((script) => call.script(script.replace(/^(npm|pnpm|yarn|bun):(\S+)/, "$1 run '$2'")))
      .join(""),
  "entr watchexec arch": wrapper("-e -w --exts --watch"),
  pdsh: wrapper("-w -x -l", 0, ELSEWHERE),
  "timeout gtimeout": wrapper("-s -k --signal --kill-after", 1),
  "taskset chrt gosu su-exec setarch faketime": wrapper("", 1),
  "cross-env dotenv dotenv-cli dotenvx env-cmd": withVariables,
  flock: scriptRunner("-c --command", wrapper("-w -E --timeout", 1)),
  "script sg": scriptRunner("-c --command", wrapper("", 1)),
  "nix-shell": scriptRunner("--run --command", () => undefined),
  "tmux screen": multiplexer,
  nsenter: entersHost("-t --target", 0),
  chroot: entersHost("", 1),
};
