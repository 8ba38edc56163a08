import { isKnown, MARK } from "../../shell/marks.ts";
import { LimitReached } from "../../shell/state.ts";
import type { Call } from "../call.ts";
import { judgeAssignment } from "../environment.ts";
import { byTextOrName, firstExisting } from "../existing.ts";
import type { Options } from "../options.ts";
import { readSubcommands } from "../subcommands.ts";
import { splitAt } from "../words.ts";
import { atLine, type Line } from "./lines.ts";
import { stemOf } from "./make-variables.ts";
import { Makefile, type Rule } from "./makefile.ts";

const FILE_OPTIONS = "-f --file --makefile";
const FOLDER_OPTIONS = "-C --directory";
const DEFAULT_FILES = ["GNUmakefile", "makefile", "Makefile"];
const ONLY_SHOWS = "-n --just-print --dry-run --recon -q --question -t --touch";
const RECIPE_PREFIX = /(?<=^|[^\\]\n)[ \t@+-]+/g;
const MAX_TARGETS = 2000;

export function make(call: Call): string | undefined {
  const options = call.parse({ valued: `${FILE_OPTIONS} ${FOLDER_OPTIONS} -I -o -W --include-dir` });
  if (options.has("-v --version -h --help")) return undefined;
  const read = (): string | undefined => {
    let output: string | undefined;
    call.shell.child(() => {
      for (const folder of options.values(FOLDER_OPTIONS)) call.shell.changeDirectory(folder);
      output = runMakefile(call, options);
      return "";
    });
    return output;
  };
  return byTextOrName(call, read, () => (options.has(ONLY_SHOWS) ? undefined : readSubcommands(call)));
}

/** Undefined if the Makefile is unknown. */
function runMakefile(call: Call, options: Options): string | undefined {
  const named = options.values(FILE_OPTIONS).map((path) => [path]);
  const files = (named.length > 0 ? named : [DEFAULT_FILES]).map((paths) => firstExisting(call, paths));
  if (!files.every((file) => file !== undefined)) return undefined;

  const makefile = new Makefile(call);
  const { variables } = makefile;
  // A number is the value of `-j` or `-l`.
  const goals = options.operands.filter((operand) => !/=|^\d+$/.test(operand));
  const given = {
    RM: "rm -f",
    CURDIR: call.shell.resolve("."),
    MAKECMDGOALS: goals.join(" "),
    ".DEFAULT_GOAL": "",
  };
  for (const [name, text] of Object.entries(given)) variables.assign(name, "=", text);
  for (const [name, text] of options.operands.map((operand) => splitAt(operand, "="))) {
    if (text === undefined) continue;
    variables.fix(name, text);
    makefile.exported.add(name);
  }
  call.shell.variables.startScript("sh", []);
  for (const file of files) makefile.read(file);

  const build = new Build(call, makefile, options.has(ONLY_SHOWS));
  const [first] = files;
  return call.shell.inFile(first?.path ?? "", first?.text ?? "", () => {
    for (const name of makefile.exported) judgeAssignment(call, name, variables.valueOf(name));
    const targets =
      goals.length > 0 ? goals : [variables.valueOf(".DEFAULT_GOAL") || (makefile.firstTarget ?? "")];
    if (!targets.every((target) => makefile.rules.has(target))) call.shell.sources.gaps++;
    return targets.map((target) => build.target(target, true)).join("");
  });
}

/** One run of make, in which every target counts as out of date. */
class Build {
  readonly #call: Call;
  readonly #makefile: Makefile;
  readonly #isDryRun: boolean;
  readonly #made = new Set<string>();

  constructor(call: Call, makefile: Makefile, isDryRun: boolean) {
    this.#call = call;
    this.#makefile = makefile;
    this.#isDryRun = isDryRun;
  }

  target(name: string, isGoal = false): string {
    if (this.#made.has(name)) return "";
    if (this.#made.size >= MAX_TARGETS) throw new LimitReached(`it makes more than ${MAX_TARGETS} targets`);
    if (!isKnown(name)) {
      this.#call.shell.sources.gaps++;
      return MARK.unknown;
    }
    this.#made.add(name);
    const { variables } = this.#makefile;
    const { rules, stem } = this.#rulesFor(name, isGoal);
    const prerequisites = rules.flatMap((rule) =>
      rule.prerequisites.map((each) => each.replace("%", () => stem)),
    );
    const own = rules.flatMap(({ assignment }) => assignment ?? []);
    const values = Object.fromEntries(own.map((each) => [each.name, variables.expand(each.text)]));
    const all = prerequisites.join(" ");
    const automatic = { "@": name, "<": prerequisites[0] ?? "", "^": all, "+": all, "?": all, "*": stem };
    return variables.with(values, () => {
      const before = prerequisites.map((prerequisite) => this.target(prerequisite)).join("");
      return (
        before + variables.with(automatic, () => rules.map(({ recipe }) => this.#recipe(recipe)).join(""))
      );
    });
  }

  /** Which pattern rule makes a file depends on the files that exist, so those are followed only for tasks. */
  #rulesFor(name: string, isGoal: boolean): { rules: Rule[]; stem: string } {
    const own = this.#makefile.rules.get(name) ?? [];
    if (own.some(({ recipe }) => recipe.length > 0) || (name.includes(".") && !isGoal))
      return { rules: own, stem: name };
    this.#call.shell.spend(this.#makefile.rules.size >> 4);
    for (const [pattern, rules] of this.#makefile.rules) {
      const isCandidate = pattern === "%" ? isGoal && own.length === 0 : pattern.includes("%");
      const stem = isCandidate ? stemOf(name, pattern) : undefined;
      if (stem !== undefined) return { rules: [...own, ...rules], stem };
    }
    return { rules: own, stem: name };
  }

  #recipe(lines: readonly Line[]): string {
    const call = this.#call;
    const { variables, rules } = this.#makefile;
    const commandOf = (line: Line): string => {
      // A dry run still starts the lines that are marked with `+`.
      if (this.#isDryRun && !/^[\s@-]*\+/.test(line.text)) return "";
      return variables.expand(line.text).replace(RECIPE_PREFIX, "").replaceAll("\\\n\t", "\\\n");
    };
    const [first] = lines;
    if (first && rules.has(".ONESHELL"))
      return atLine(call, first, () => call.script(lines.map(commandOf).join("\n")));
    return lines.map((line) => atLine(call, line, () => call.script(commandOf(line)))).join("");
  }
}
