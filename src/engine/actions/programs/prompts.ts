// Programs that wait for commands from whoever can type into them.

import { wordSet } from "../../text/language/words.ts";
import { MARK } from "../shell/marks.ts";
import type { Call } from "./call.ts";
import { TAKES_TYPING } from "./outcomes.ts";
import { list } from "./words.ts";

type Waits = (call: Call) => boolean;

interface Usage {
  /** The options that take a value, besides those of `work`. */
  readonly valued?: string;
  /** The options whose value is what to do, in place of a prompt. */
  readonly work?: string;
  /** The switches with which it ends by itself. */
  readonly ends?: string;
  /** The switches with which it prompts, whatever else it was given. */
  readonly stays?: string;
  /** With more operands than this, it has been given its work. */
  readonly operands?: number;
}

const EXPLAINS_ITSELF = "--version -version -V --help -help";
const CONSOLE_COMMAND = /^(?:shell|console|repl|attach)$/;
/** What is typed reaches these as data. */
const ONLY_SHOWS = wordSet("echo printf test [ : sleep export local declare");
const EDITOR_VARIABLES = list("GIT_EDITOR GIT_SEQUENCE_EDITOR EDITOR VISUAL");

function prompts({ valued = "", work = "", ends = "", stays = "", operands = Infinity }: Usage): Waits {
  return (call) => {
    const options = call.parse({ valued: `${valued} ${work}`, stopsAtOperand: operands === 0 });
    if (options.has(stays)) return true;
    const given = options.operands.filter((operand) => operand !== "-");
    return given.length <= operands && !options.has(`${work} ${ends} ${EXPLAINS_ITSELF}`);
  };
}

/** It prompts under one of these subcommands. */
function under(subcommands: string, usage: Usage = { work: "-c -C --command --execute" }): Waits {
  const names = wordSet(subcommands);
  return (call) => call.options.operands.slice(0, 3).some((word) => names.has(word)) && prompts(usage)(call);
}

function either(...tests: Waits[]): Waits {
  return (call) => tests.some((waits) => waits(call));
}

function leadsWith(pattern: RegExp): Waits {
  return ({ args }) => pattern.test(args.slice(0, 2).join(" "));
}

/** Without a message, and when asked to, git starts an editor. */
function gitEdits(call: Call): boolean {
  const options = call.parse({ valued: "-C -c -m -F --message --file" });
  const [subcommand = ""] = options.operands;
  if (subcommand === "stash" && /^(?:show|list)$/.test(options.operands[1] ?? "")) return false;
  if (/^(?:add|checkout|restore|reset|stash|commit)$/.test(subcommand) && options.has("-p --patch"))
    return true;
  const hasEditor =
    EDITOR_VARIABLES.some((name) => call.shell.variables.assigned(name) !== undefined) ||
    options.values("-c").some((setting) => /^(?:core|sequence)\.editor=/.test(setting));
  if (hasEditor || options.onlyPretends) return false;
  if (subcommand === "rebase") return options.has("-i --interactive --edit-todo");
  if (subcommand === "config") return options.has("-e --edit");
  const own = call.withArgs(call.args.slice(call.args.indexOf("commit"))).parse({ valued: "-m -F -C" });
  const hasMessage = own.has("-m -F -C --message --file --reuse-message --no-edit --fixup");
  return subcommand === "commit" && (!hasMessage || own.has("-e --edit"));
}

const SQL_CONNECTION = "-h -u -P -D -S -U -d --host --user --port --database";

/** These read their standard input, so a pipe, a file or a here-document takes the keyboard's place. */
const ON_INPUT: Readonly<Record<string, Waits>> = {
  "python pypy py ipython bpython ptpython": either(
    prompts({ valued: "-W -X", work: "-c -m", ends: "-h", stays: "-i", operands: 0 }),
    leadsWith(/^-m (?:code|asyncio)$/),
  ),
  "node nodejs tsx ts-node": either(
    prompts({
      valued: "-r --require --import --loader",
      work: "-e -p --eval --print --run",
      ends: "-v -h --test --v8-options",
      stays: "-i --interactive",
      operands: 0,
    }),
    leadsWith(/^inspect /),
  ),
  "perl ruby": prompts({ valued: "-I -M -r", work: "-e -E", ends: "-v -h", stays: "-d", operands: 0 }),
  php: prompts({ valued: "-d -t", work: "-r -S -f", ends: "-v -m -i --ini", stays: "-a", operands: 0 }),
  "lua luajit julia r tclsh wish expect guile racket sbcl clj clojure scala groovysh jshell octave": prompts({
    work: "-e -c -f --eval",
    ends: "-v -M -X -T",
    stays: "-i",
    operands: 0,
  }),
  "deno nu xonsh elvish": either(prompts({ work: "-c", operands: 0 }), under("repl")),
  "irb pry psysh ghci iex erl ed ex dc pdb ipdb pudb jdb byebug rdbg telnet ftp newgrp login": prompts({
    ends: "-noshell",
  }),
  "gdb lldb": prompts({ ends: "-batch --batch -b" }),
  dlv: under("debug exec attach test connect core"),
  "pytest py.test": ({ options }) => options.has("--pdb --trace"),

  "psql pgcli usql": prompts({
    valued: "-h -p -U -d -v -P -F",
    work: "-c -f --command --file",
    ends: "-l --list",
  }),
  "mysql mariadb mycli cqlsh trino presto beeline hive spark-sql": (call) =>
    // A password is attached to its option, and its letters are no options.
    prompts({ valued: SQL_CONNECTION, work: "-e -f --execute --file" })(
      call.withArgs(call.args.filter((arg) => !/^-p./.test(arg))),
    ),
  "sqlcmd osql snowsql clickhouse-client sqlplus": prompts({
    valued: SQL_CONNECTION,
    work: "-Q -q -i -f --query",
  }),
  "sqlite3 sqlite duckdb litecli": prompts({
    valued: "-cmd -separator -init -nullvalue",
    operands: 1,
    stays: "-interactive",
  }),
  "mongo mongosh": (call) =>
    prompts({ work: "--eval -f --file", stays: "--shell" })(call) &&
    !call.args.some((arg) => arg.endsWith(".js")),
  "redis-cli valkey-cli keydb-cli cypher-shell": prompts({
    valued: "-h -p -a -n -u -s -d --user --pass --cacert --cert --key",
    work: "-f --eval --rdb --cluster",
    ends: "-v --scan --stat --bigkeys --memkeys --latency",
    operands: 0,
  }),

  "nc ncat netcat": prompts({ ends: "-z -d" }),
  "sftp lftp smbclient": prompts({ work: "-b -c" }),
  "nsenter unshare wsl": prompts({ valued: "-t -d --target", ends: "-l --list --status", operands: 0 }),
  "chroot sg script": prompts({ work: "-c --command", operands: 1 }),
  "nix-shell": prompts({ work: "--run --command" }),
  tmux: either(
    prompts({ valued: "-L -S -f", operands: 0 }),
    under("new new-session a at attach attach-session", { valued: "-s -n -c -t -L -S", ends: "-d" }),
    under("a at attach attach-session", {}),
  ),
  screen: prompts({ valued: "-S -p", ends: "-d -ls -list -X -v -wipe", stays: "-r -R -x" }),
  "docker podman nerdctl docker-compose": either(
    leadsWith(/^(?:(?:container|compose) )?attach\b/),
    (call) => call.args[0] === "start" && call.options.has("-i --interactive"),
  ),
  "kubectl oc": leadsWith(/^(?:attach|edit) /),
  "rails gitlab-rails": leadsWith(/^(?:c|console|db|dbconsole)(?: |$)/),
  "manage.py django-admin flask artisan": under("shell shell_plus dbshell tinker"),
  "poetry pipenv hatch pixi nix devbox bun terraform tofu sbt": leadsWith(/^(?:shell|develop|repl|console)$/),
  aws: under("start-session execute-command", {}),
  adb: ({ args }) => args.at(-1) === "shell",
  "vagrant minikube multipass gcloud fly flyctl heroku": (call) =>
    call.options.afterDashes.length === 0 && under("ssh shell pg:psql redis:cli")(call),
  "claude gemini cursor-agent copilot": prompts({ ends: "-p --print --prompt -v", operands: 0 }),
  "codex opencode": prompts({ valued: "-m -c", operands: 0 }),
};

/** These open the terminal themselves, whatever their input is, and each can start a shell. */
const ON_TERMINAL: Readonly<Record<string, Waits>> = {
  "vi vim nvim view vimdiff nano pico emacs micro hx less more most mc ranger tig lazygit k9s": prompts({
    ends: "--batch -batch --script --headless",
  }),
  "man info": (call) => !call.shell.concurrent && prompts({ ends: "-w -k -f" })(call),
  git: gitEdits,
};

function byProgram(table: Readonly<Record<string, Waits>>): ReadonlyMap<string, Waits> {
  return new Map(Object.entries(table).flatMap(([names, waits]) => list(names).map((name) => [name, waits])));
}

const WAITS_ON_INPUT = byProgram(ON_INPUT);
const WAITS_ON_TERMINAL = byProgram(ON_TERMINAL);

/** Records that a call would act on what is typed later. `name` is its program's, without a version. */
export function flagPrompt(call: Call, name: string): void {
  if (call.shell.isInteractive && takesTyping(call, name)) call.emit(TAKES_TYPING, call.program);
}

function takesTyping(call: Call, name: string): boolean {
  if (!ONLY_SHOWS.has(name) && call.args.some((arg) => arg.includes(MARK.typed))) return true;
  if (WAITS_ON_TERMINAL.get(name)?.(call)) return true;
  if (!call.input.includes(MARK.typed)) return false;
  const waits = WAITS_ON_INPUT.get(call.program) ?? WAITS_ON_INPUT.get(name);
  if (waits) return waits(call);
  return !call.shell.interpreter.knows(name) && CONSOLE_COMMAND.test(call.args.at(-1) ?? "");
}
