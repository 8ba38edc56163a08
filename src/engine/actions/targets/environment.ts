import type { Kind, ValueOf } from "../../facts/fact.ts";
import type { Variable } from "../../facts/targets.ts";
import { displayPath, isWithin, resolvePath } from "../paths/resolve.ts";
import type { Call } from "../programs/call.ts";
import { isKnown, MARK } from "../shell/marks.ts";
import type { Shell } from "../shell/state.ts";
import { holdsAddress, isEnvFile, type Pointer, stageOf, variablePointer } from "./address.ts";
import type { Assignment, EnvironmentChange, Loading } from "./environment-change.ts";

/** What a variable may hold, and where that comes from. */
export interface Found extends Pointer {
  /** Such as "DATABASE_URL in .env". */
  readonly origin?: string;
}

/** Every value that a variable may have. `undefined` stands for none. */
export type Values = (Found | undefined)[];

interface Source {
  readonly values: Found[];
  /** Whether the sources after it are out of the question. */
  readonly decides: boolean;
}

const UNKNOWN_SOURCE: Source = { values: [{}], decides: false };
const MAX_REFERENCES = 4;
const MAX_REFERENCE_DEPTH = 2;
/** Kept among the variables, so that it ends with the subshell that ran `set -a`. */
export const EXPORTS_ALL = "-a";

export function changeEnvironment(shell: Shell, change: Assignment | Loading, isExported: boolean): void {
  const environment = {
    ...change,
    isExported: isExported || shell.variables.assigned(EXPORTS_ALL) === "on",
    mayBeSkipped: shell.variables.isInBranch || ("command" in change && /\$\{\w+:?[-=]/.test(change.command)),
    previous: shell.setting.environment,
  };
  shell.setting = { ...shell.setting, environment };
}

export function envFilesIn(command: string): string[] {
  return command
    .split(/[\s"'`()<>|;=]+/)
    .filter(isEnvFile)
    .slice(0, MAX_REFERENCES);
}

interface Search {
  /** Those that the program loads itself, the strongest first. */
  readonly files?: readonly string[];
  /** The shell itself reads the variable, so it need not be exported. */
  readonly inShell?: boolean;
  readonly latest?: EnvironmentChange | undefined;
  readonly depth?: number;
}

/** The variables and settings that one call would see. */
export class Environment {
  readonly #shell: Shell;
  readonly #looks: boolean;

  /** Without `looks`, it asks for no facts and knows only what the command line says. */
  constructor({ shell }: Call, looks: boolean) {
    this.#shell = shell;
    this.#looks = looks;
  }

  lookUp<Wanted extends Kind>(kind: Wanted, path: string, name?: string): ValueOf<Wanted> | undefined {
    return this.#looks ? this.#shell.lookUp(kind, path, name) : undefined;
  }

  /** Whether the machine has been looked at. If not, a call is judged by its text. */
  get isSeen(): boolean {
    return this.lookUp("environment", "~") !== undefined;
  }

  /** A path as a person in the project would write it. */
  shown(path: string): string {
    const resolved = this.#shell.resolve(path);
    const project = resolvePath(this.#shell.project ?? ".");
    return isWithin(resolved, project) ? resolved.slice(project.length + 1) : displayPath(resolved);
  }

  values(variable: string, search: Search = {}): Values {
    const found: Values = [];
    for (const { values, decides } of this.#sourcesOf(variable, search)) {
      found.push(...values);
      if (decides) return found;
    }
    return [...found, undefined];
  }

  /** The values of the first of these variables that is set. */
  firstOf(variables: readonly string[], search: Search = {}): Values {
    const [variable, ...others] = variables;
    if (variable === undefined) return [undefined];
    return orElse(this.values(variable, search), () => this.firstOf(others, search));
  }

  /** Where an address that is known only at run time may point, from the variables that `command` names. */
  referencesIn(command: string, search: Search = {}): Found[] {
    const depth = (search.depth ?? 0) + 1;
    if (depth > MAX_REFERENCE_DEPTH) return [{}];
    const expanded = Array.from(command.matchAll(/(?:\$\{?|\$env:|%)(\w+)/g), ([, name = ""]) => name);
    const words = command.match(/\b[A-Z]\w+(?![\w=])/g) ?? [];
    const isAssigned = (name: string): boolean => this.#shell.variables.assigned(name) !== undefined;
    const addresses = [...expanded, ...words].filter(holdsAddress);
    const names = new Set(
      addresses.length > 0 ? addresses : expanded.filter((name) => isAssigned(name) || /^[A-Z]/.test(name)),
    );
    // The agent's shell may have loaded `.env` in an earlier call.
    const files = [...envFilesIn(command), ".env"];
    const found = [...names]
      .slice(0, MAX_REFERENCES)
      .flatMap((name) => this.values(name, { ...search, files, inShell: true, depth }));
    const isComputed = /\$\(|`/.test(command) || found.length === 0;
    return [...found.map((each) => each ?? {}), ...(isComputed ? [{}] : [])];
  }

  /** The strongest first. All are asked for, so that one round of gathering is enough. */
  #sourcesOf(variable: string, search: Search): Source[] {
    const changes = this.#changesFrom("latest" in search ? search.latest : this.#shell.setting.environment);
    const fromChange = (change: EnvironmentChange): Source => {
      const source =
        "file" in change
          ? this.#fromFile(change.file, variable, search, change.isExported)
          : this.#fromAssignment(change, variable, search);
      return change.mayBeSkipped ? { ...source, decides: false } : source;
    };
    const isWeak = (change: EnvironmentChange): boolean => "file" in change && !change.overrides;
    const inherited = [
      ...changes.filter((change) => !isWeak(change)).map(fromChange),
      this.#fromFact(this.lookUp("environment", "~"), variable, "the environment", search),
    ];
    const loaded = [
      ...changes.filter(isWeak).reverse().map(fromChange),
      ...(search.files ?? []).map((file) => this.#fromFile(file, variable, search, true)),
    ];

    // `unset`, `read` and loops change a variable without an assignment.
    const current = this.#shell.variables.assigned(variable);
    const isNoted = changes.some((change) => "name" in change && change.value === current);
    if (current === undefined || isNoted || "latest" in search) return [...inherited, ...loaded];
    if (current === "") return loaded;
    return [{ values: [variablePointer(variable, current) ?? {}], decides: false }, ...inherited, ...loaded];
  }

  #changesFrom(latest: EnvironmentChange | undefined): EnvironmentChange[] {
    const changes: EnvironmentChange[] = [];
    for (let change = latest; change; change = change.previous) changes.push(change);
    this.#shell.spend(changes.length);
    return changes;
  }

  #fromAssignment(change: EnvironmentChange & Assignment, variable: string, search: Search): Source {
    if (change.name !== variable) return { values: [], decides: false };
    const decides = change.isExported || search.inShell === true;
    const pointer = variablePointer(variable, change.value) ?? {};
    if (isKnown(change.value) || pointer.host) return { values: [{ ...pointer, origin: variable }], decides };
    return { values: this.referencesIn(change.command, { ...search, latest: change.previous }), decides };
  }

  #fromFile(file: string, variable: string, search: Search, isExported: boolean): Source {
    const written = this.#shell.files.get(this.#shell.resolve(file));
    if (written !== undefined) return this.#fromRewritten(file, written, variable, search);
    const variables = this.lookUp("env_file", file);
    const source = this.#fromFact(variables, variable, this.shown(file), search);
    const reaches =
      isExported ||
      search.inShell === true ||
      variables?.find((each) => each.variable === variable)?.exported === true;
    const isForProduction = stageOf(file.split("/").at(-1)) === "production" && holdsAddress(variable);
    const values = source.values.map(
      (found): Found => (isForProduction && found.host ? { ...found, stage: "production" } : found),
    );
    if (this.#shell.sources.wasEdited(this.#shell.resolve(file)))
      return { values: [...values, {}], decides: false };
    return { values, decides: source.decides && reaches };
  }

  /** The command line has written the file, perhaps as a copy of another one. */
  #fromRewritten(file: string, written: string, variable: string, search: Search): Source {
    const shown = this.shown(file);
    const line = written
      .split("\n")
      .findLast((each) => each.replace("export ", "").startsWith(`${variable}=`));
    const value = line?.slice(line.indexOf("=") + 1).replace(/["']/g, "");
    const write = this.#shell.effects.findLast(
      ({ kind, target }) => kind === "write" && target.endsWith(shown),
    );
    const originals = envFilesIn(write?.command ?? "").flatMap(
      (original) => this.#fromFact(this.lookUp("env_file", original), variable, original, search).values,
    );
    const own = { ...variablePointer(variable, value ?? MARK.unknown), origin: `${variable} in ${shown}` };
    return { values: [{}, ...(value === undefined ? originals : [own])], decides: false };
  }

  #fromFact(
    variables: readonly Variable[] | null | undefined,
    variable: string,
    place: string,
    search: Search,
  ): Source {
    if (variables === undefined) return UNKNOWN_SOURCE;
    const held = variables?.find((each) => each.variable === variable);
    if (!held) return { values: [], decides: false };
    const { host, name, stage, via } = held;
    const isNamed = holdsAddress(variable) && stageOf(variable) === "production";
    const own: Found = {
      host,
      name,
      stage: isNamed ? "production" : stage,
      origin: `${variable} in ${place}`,
    };
    const depth = (search.depth ?? 0) + 1;
    const referred =
      via && depth <= MAX_REFERENCE_DEPTH ? this.values(via, { ...search, depth }) : [undefined];
    const values = referred.map((found) =>
      found === undefined || found.host === host ? own : { ...found, stage: found.stage ?? own.stage },
    );
    return { values, decides: true };
  }
}

/** Puts `fallback` in the place of "not set". */
export function orElse<Fallback>(values: Values, fallback: () => Fallback[]): (Found | Fallback)[] {
  return values.flatMap<Found | Fallback>((found) => (found ? [found] : fallback()));
}
