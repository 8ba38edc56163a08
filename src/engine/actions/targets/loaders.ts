import type { Call } from "../programs/call.ts";
import { wordsOf } from "../programs/words.ts";
import { isKnown, MARK } from "../shell/marks.ts";
import { isEnvFile } from "./address.ts";
import { changeEnvironment, EXPORTS_ALL, envFilesIn } from "./environment.ts";

/** These hand a command variables from a vault or a platform. */
const INJECTORS =
  "doppler infisical op chamber aws-vault direnv mise envchain sops teller vercel netlify railway";
const DOTENV_FILES = "-e -f --file --env-file";
const ENV_FILE_OPTIONS = "--env-file --env-file-if-exists";

/** `NAME=value` on its own stays in the shell. Before a command, or with `export`, it reaches programs. */
export function noteAssignment({ shell, program, args, command }: Call, name: string, value: string): void {
  if (!/[A-Z]|ur[li]|host|db/.test(name)) return;
  const isBare = program === "sh" && args.length === 0;
  const staysInShell =
    isBare || (wordsOf("local declare typeset readonly").has(program) && !args.includes("-x"));
  changeEnvironment(shell, { name, value, command }, !staysInShell);
}

/** Notes what a builtin loads into the shell itself, or exports from it. */
export function noteSourcing(call: Call): void {
  const { program, args, shell } = call;
  const [path = ""] = args;
  const allExport =
    program === "set" ? /(?:^| )([-+])(?:[a-z]{0,8}a|[a-z]{0,8}o allexport)/.exec(args.join(" ")) : null;
  if (allExport) shell.variables.set(EXPORTS_ALL, allExport[1] === "-" ? "on" : "off");
  if ((program === "source" || program === ".") && isEnvFile(path))
    changeEnvironment(shell, { file: shell.resolve(path), overrides: true }, false);
  for (const name of program === "export" ? args : []) {
    const value = shell.variables.assigned(name);
    if (value !== undefined) noteAssignment(call, name, value);
  }
  if ((program === "export" || program === "eval") && takesUnknownAssignments(call))
    load(call, filesOrUnknown(call), true);
}

/** Runs `body` with the variables that the call loads for the command that it starts. */
export function withLoadedFiles(call: Call, body: () => string): string {
  const loading = loadingOf(call);
  if (!loading) return body();
  return call.shell.child(() => {
    load(call, loading.files, loading.overrides);
    return body();
  });
}

/** Where files replace what is set, the last wins. Otherwise the first does. */
function loadingOf(call: Call): { files: string[]; overrides: boolean } | undefined {
  if (wordsOf("dotenv dotenv-cli dotenvx env-cmd").has(call.program)) {
    const options = call.parse({ valued: `${DOTENV_FILES} -v` });
    // These environments lie in a file of env-cmd's own, which is not read.
    if (call.program === "env-cmd" && options.has("-e --environments"))
      return { files: [MARK.unknown], overrides: true };
    const named = options.values(DOTENV_FILES).filter(isEnvFile);
    const files = (named.length > 0 ? named : [".env"]).flatMap((file) => cascadeOf(call, file));
    // Python's `dotenv run` replaces what is set, unless it is told not to.
    const byDefault =
      call.program === "env-cmd" || (call.program === "dotenv" && options.operands[0] === "run");
    const overrides = options.has("-o --override --overload") || (byDefault && !options.has("--no-override"));
    return { files, overrides };
  }
  if (wordsOf(INJECTORS).has(call.program)) return { files: [MARK.unknown], overrides: true };
  if (call.program === "env" && takesUnknownAssignments(call))
    return { files: filesOrUnknown(call), overrides: true };
  if (!call.args.some((arg) => arg.startsWith("--env-file"))) return undefined;
  // With Node and uv, the environment wins over every file, and a later file over an earlier one.
  return {
    files: call.parse({ valued: ENV_FILE_OPTIONS }).values(ENV_FILE_OPTIONS).reverse(),
    overrides: false,
  };
}

/** `dotenv -c test` loads four files in the place of one. */
function cascadeOf({ args }: Call, file: string): string[] {
  const own = args.slice(0, args.indexOf("--") + 1);
  if (!own.includes("-c")) return [file];
  const mode = own[own.indexOf("-c") + 1] ?? "-";
  return mode.startsWith("-") ? [`${file}.local`, file] : cascade(mode, file);
}

/** The files of one mode, the strongest first, as Rails, Next.js and dotenv-cli load them. */
export function cascade(mode: string, file = ".env"): string[] {
  return [`${file}.${mode}.local`, `${file}.local`, `${file}.${mode}`, file];
}

/** As in `export $(cat .env)`. */
function takesUnknownAssignments({ args: [first = ""] }: Call): boolean {
  return !isKnown(first.slice(0, 1));
}

function filesOrUnknown({ command }: Call): string[] {
  const files = envFilesIn(command);
  return files.length > 0 ? files : [MARK.unknown];
}

function load({ shell }: Call, files: readonly string[], overrides: boolean): void {
  for (const file of files) changeEnvironment(shell, { file: shell.resolve(file), overrides }, true);
}
