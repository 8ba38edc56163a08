// The scripts in a package.json, and the commands that run them.
import type { Package } from "../../../facts/programs.ts";
import { wordSet } from "../../../text/language/words.ts";
import { fitsGlob } from "../../paths/glob.ts";
import { MARK } from "../../shell/marks.ts";
import type { Call, Program } from "../call.ts";
import { quoted } from "../embedded.ts";
import { byTextOrName } from "../existing.ts";
import { list } from "../words.ts";

const FOLDER_OPTIONS = "--prefix -C --dir --cwd";
const MEMBER_OPTIONS = "--workspace --filter -F --scope";
const OTHER_VALUED =
  "--loglevel --script-shell --registry --reporter --workspace-concurrency --concurrency --env-file";
const RUNS = /^(?:run|run-script|rum|urn)$/;
const INSTALLS = /^(?:install|i|ci|clean-install)$/;
const NPM_SHORTCUTS = new Map(
  Object.entries({ test: "test", t: "test", tst: "test", start: "start", stop: "stop", restart: "restart" }),
);
/** Besides these, pnpm, Yarn and Bun take a subcommand for the name of a script. */
const OWN_SUBCOMMANDS = wordSet(`
  add audit bin cache config create dedupe dlx exec explain help import info init licenses link list login logout ls npm
  outdated owner pack patch pkg plugin pm prune publish rebuild remove rm set store uninstall unlink unpublish up update
  upgrade version view why workspaces x
`);

interface Invocation {
  readonly folder: string;
  /** Which members of the workspace it runs in. Without any, it runs in the nearest package. */
  readonly selectors: readonly string[];
  readonly operands: readonly string[];
  readonly skipsHooks: boolean;
}

/** A package manager, which `byName` describes as far as its own arguments tell. */
export function runningScripts(byName: Program): Program {
  return (call) => {
    if (/^(?:-v|-h|--version|--help)$/.test(call.args[0] ?? "")) return byName(call);
    const invocation = invocationOf(call);
    const [first = call.program === "yarn" ? "install" : "", ...rest] = invocation.operands;
    if (INSTALLS.test(first) && rest.length === 0) runInstallScripts(call, invocation);
    const name = RUNS.test(first) ? rest.shift() : scriptNamedBy(call, first);
    if (name === undefined) return byName(call);
    const read = (): string | undefined =>
      runScripts(call, invocation, [name], rest) ?? runBinary(call, invocation, [name, ...rest]);
    return byTextOrName(call, read, () => byName(call));
  };
}

function runInstallScripts(call: Call, invocation: Invocation): void {
  if (!invocation.skipsHooks && !call.options.onlyPretends)
    runScripts(call, invocation, ["install", "prepare"], []);
}

function scriptNamedBy({ program }: Call, subcommand: string): string | undefined {
  if (program === "npm") return NPM_SHORTCUTS.get(subcommand);
  if (INSTALLS.test(subcommand)) return undefined;
  const isOwn = OWN_SUBCOMMANDS.has(subcommand) || (program === "bun" && /^(?:test|build)$/.test(subcommand));
  return isOwn || subcommand === "" ? undefined : subcommand;
}

function invocationOf(call: Call): Invocation {
  const isNpm = call.program === "npm";
  const members = isNpm ? `${MEMBER_OPTIONS} -w` : MEMBER_OPTIONS;
  // npm takes its own options anywhere before `--`. The others hand on all that follows the script's name.
  const syntax = { valued: `${FOLDER_OPTIONS} ${members} ${OTHER_VALUED}`, stopsAtOperand: !isNpm };
  const levels = [call.parse(syntax)];
  const selectors: string[] = [];
  let operands = levels[0]?.operands ?? [];
  const descend = (skipped: number): string[] => {
    const options = call.withArgs(operands.slice(skipped)).parse(syntax);
    levels.push(options);
    return options.operands;
  };
  if (operands[0] === "workspace" || operands[0] === "workspaces") {
    selectors.push(operands[0] === "workspace" ? (operands[1] ?? "") : "*");
    operands = descend(operands[1] === "run" ? 1 : 2);
  }
  const [first = ""] = operands;
  if (!isNpm && (RUNS.test(first) || INSTALLS.test(first))) operands = [first, ...descend(1)];

  selectors.push(...levels.flatMap((options) => options.values(members)));
  const takesAll = levels.some((options) => options.has("-r --recursive --workspaces -ws"));
  return {
    folder: levels.flatMap((options) => options.values(FOLDER_OPTIONS)).at(-1) ?? ".",
    selectors: takesAll && selectors.length === 0 ? ["*"] : selectors,
    operands: operands.filter((operand) => operand !== "--"),
    skipsHooks: levels.some((options) => options.has("--ignore-scripts")),
  };
}

function packagesOf({ shell }: Call, { folder, selectors }: Invocation): Package[] | undefined {
  const names =
    selectors.length > 0 ? selectors.map((each) => each.replace(/^\.{3}|\.{3}$/g, "")) : [undefined];
  const found = names.map((name) => shell.lookUp("package_scripts", folder, name));
  return found.includes(undefined) ? undefined : found.flatMap((packages) => packages ?? []);
}

/** Runs the scripts that fit these names, each with its pre and post steps. Undefined if none is known. */
function runScripts(
  call: Call,
  invocation: Invocation,
  patterns: readonly string[],
  args: readonly string[],
): string | undefined {
  const { shell } = call;
  const outputs = (packagesOf(call, invocation) ?? []).flatMap(({ folder, scripts }) => {
    const manifest = shell.resolve(`${invocation.folder}/${folder}/package.json`);
    if (call.written(manifest) !== undefined) shell.sources.gaps++;
    shell.spend(scripts.length);
    const names = patterns.flatMap((pattern) =>
      pattern.includes("*")
        ? scripts.map(({ name }) => name).filter((name) => fitsGlob(name, pattern))
        : pattern,
    );
    const steps = names.flatMap((name) =>
      invocation.skipsHooks ? name : [`pre${name}`, name, `post${name}`],
    );
    return steps.flatMap((step) => {
      const script = scripts.find(({ name }) => name === step);
      return script ? runScript(call, manifest, script, names.includes(step) ? args : []) : [];
    });
  });
  return outputs.length > 0 ? outputs.join("") : undefined;
}

function runScript(
  call: Call,
  manifest: string,
  script: Package["scripts"][number],
  args: readonly string[],
): string {
  const { shell } = call;
  // The empty lines put the command on the line that it has in package.json.
  const text = "\n".repeat(script.line - 1) + [script.command, ...args.map(quoted)].join(" ");
  return shell.child(() => {
    shell.variables.set("INIT_CWD", shell.resolve("."));
    shell.variables.set("PWD", manifest.replace(/\/?package\.json$/, "") || ".");
    shell.variables.startScript("sh", []);
    return shell.inFile(manifest, text, () => call.evaluate(text));
  });
}

/** Without a script of that name, Bun runs a file, and all but npm run a package's program. */
function runBinary(call: Call, invocation: Invocation, argv: readonly string[]): string | undefined {
  const [name = ""] = argv;
  if (call.program === "npm") return undefined;
  const isFile = call.program === "bun" && /\/|\.[cm]?[jt]sx?$/.test(name);
  if (!isFile && !packagesOf(call, invocation)) return undefined;
  return call.shell.child(() => {
    call.shell.changeDirectory(invocation.folder);
    return call.run(isFile ? ["node", ...argv] : argv);
  });
}

/** Runs scripts of the nearest package. Each task is a name or a pattern, perhaps with arguments. */
export function runTasks(call: Call, tasks: readonly string[]): string {
  const outputs = tasks.map((task) => {
    const [name = "", ...args] = list(task).filter((word) => word !== "--");
    return call.run(["npm", "run", name, "--", ...args]);
  });
  return outputs.join("");
}

/** `turbo run build` and `lerna run build` run a script in each member of the workspace. */
export function runInMembers(call: Call): string {
  const options = call.parse({ valued: `${MEMBER_OPTIONS} ${OTHER_VALUED}` });
  const filters = options.values(MEMBER_OPTIONS);
  const invocation = {
    folder: ".",
    selectors: filters.length > 0 ? filters : ["*"],
    operands: [],
    skipsHooks: false,
  };
  const names = options.operands.filter((name) => name !== "run" && !options.afterDashes.includes(name));
  const output = options.onlyPretends ? "" : runScripts(call, invocation, names, options.afterDashes);
  return output ?? MARK.unknown;
}
