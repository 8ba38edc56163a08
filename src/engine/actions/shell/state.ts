import type { Function as FunctionNode } from "unbash";
import { cutShort, type Effect, notUnderstood } from "../../effect.ts";
import type { Kind, ValueOf } from "../../facts/fact.ts";
import type { Lookup } from "../../facts/lookup.ts";
import { MAX_TOKENS, tooManyTokens } from "../../limits.ts";
import { namesServer } from "../guard/routes.ts";
import { mayBeProject } from "../paths/place.ts";
import { displayPath, isWithin, resolvePath } from "../paths/resolve.ts";
import { MAX_NESTING, type Scope } from "../scope.ts";
import type { EnvironmentChange } from "../targets/environment-change.ts";
import { Changes } from "./changes.ts";
import { Contents } from "./contents.ts";
import type { WindowsDialect } from "./dialect.ts";
import { isKnown, MARK, unmarked } from "./marks.ts";
import { Sources } from "./source.ts";
import { Variables } from "./variables.ts";

/** Loops, functions and variables can multiply text, so work is counted in characters and bounded. */
const BASE_WORK = 400_000;
const WORK_PER_CHARACTER = 16;
/** Variables and files may keep all the text that the work has made. */
const MAX_WORK = 8_000_000;
/** How many characters of Python or JavaScript are parsed for one command line. */
const MAX_PARSED = 300_000;
/** Far more effects than a verdict keeps, so that padding must be extreme to hide the worst of them. */
const MAX_FOUND = 10_000;

interface Budget {
  work: number;
  parsing: number;
}

function budgetFor(text: string): Budget {
  return { work: Math.min(BASE_WORK + WORK_PER_CHARACTER * text.length, MAX_WORK), parsing: MAX_PARSED };
}

/** Real files are longer than a command is, and long strings in them are scanned more than once. */
function budgetForFile(text: string): Budget {
  return { ...budgetFor(text), parsing: MAX_PARSED + 2 * text.length };
}

/** Ends the reading. Its message completes the sentence "It cannot be judged: …". */
export class LimitReached extends Error {}

/** Running something returns what it would print, with marks for what is known only at run time. */
export interface Interpreter {
  script(shell: Shell, text: string, stdin: string): string;
  windowsScript(shell: Shell, text: string, dialect: WindowsDialect): string;
  knows(program: string): boolean;
  program(shell: Shell, argv: readonly string[], stdin: string, command: string): string;
}

/** What wrappers change for the commands inside them. */
export interface Setting {
  /** The other machine that runs them. */
  readonly host?: string | undefined;
  /** They run in a container or on a hosted machine, whose files and variables are not this machine's. */
  readonly contained?: boolean;
  /** They may run in another folder or on other files, so what is seen here can stop them, but not clear them. */
  readonly mayBeElsewhere?: boolean;
  readonly elevated?: boolean;
  /** They run against something that is named as production. */
  readonly production?: boolean;
  /** The latest change that the command line has made to their environment. */
  readonly environment?: EnvironmentChange | undefined;
}

export const ELSEWHERE: Setting = { mayBeElsewhere: true };

/** Newest first. A change that is made once more does nothing new. */
function distinctChanges(latest: EnvironmentChange | undefined): string[] {
  const changes = new Set<string>();
  for (let change = latest; change; change = change.previous) {
    changes.add(JSON.stringify({ ...change, previous: undefined }));
  }
  return [...changes];
}

/** What is known of the machine as a command line is followed, and the effects found so far. */
export class Shell {
  readonly effects: Effect[] = [];
  readonly sources = new Sources(this.effects);
  readonly changes = new Changes();
  readonly variables = new Variables();
  readonly functions = new Map<string, FunctionNode>();
  readonly functionSources = new Map<FunctionNode, string>();
  readonly calledFunctions = new Set<FunctionNode>();
  readonly runningFunctions = new Set<FunctionNode>();
  /** How each program began that a script file has started and that has not ended. */
  readonly runningPrograms: string[] = [];
  /** What the command line has written, by resolved path. */
  readonly files = new Map<string, string>();
  /** The targets of the links that it has made, by resolved path. */
  readonly links = new Map<string, string>();
  /** The URLs of the git remotes that it has set, by name. */
  readonly remotes = new Map<string, string>();
  /** The contexts, projects and workspaces that it may have switched to, by tool. */
  readonly selections = new Map<string, readonly (string | undefined)[]>();
  readonly contents: Contents;
  readonly interpreter: Interpreter;
  readonly isInteractive: boolean;
  /** Whether the command line has Gatehouse's own address or key. */
  readonly namesGuard: boolean;

  setting: Setting;
  /** The text that positions in the current syntax tree refer to. */
  source = "";
  /** Whether the current command runs beside others, in a pipeline or in the background. */
  concurrent = false;
  /** Whether what the agent types later would reach the current command's standard input. */
  hasKeyboard: boolean;
  /** Of the syntax trees and the expansions that are in memory. */
  tokensHeld = 0;
  readonly #cwd: string | undefined;
  readonly #facts: Lookup | undefined;
  #depth: number;
  #budget: Budget;
  /** For all readings of files that have no budget of their own. */
  readonly #spare: Budget = { work: 4 * BASE_WORK, parsing: MAX_PARSED };

  constructor(interpreter: Interpreter, scope: Scope, command: string) {
    this.interpreter = interpreter;
    this.isInteractive = scope.interactive === true;
    this.hasKeyboard = this.isInteractive;
    this.setting = { mayBeElsewhere: scope.mayBeElsewhere === true };
    this.#cwd = scope.cwd;
    this.#facts = scope.facts;
    this.contents = new Contents(
      scope.facts,
      (path) => this.mayBeElsewhere || this.sources.mayHaveChanged(path),
    );
    this.#depth = scope.depth;
    this.#budget = budgetFor(command);
    this.namesGuard = namesServer(command);
    this.variables.set("PWD", resolvePath(scope.cwd ?? "."));
  }

  /** The project's directory, if the caller named it or the command line seems to have entered it. */
  get project(): string | undefined {
    const directory = this.variables.get("PWD");
    return this.#cwd ?? (this.setting.host === undefined && mayBeProject(directory) ? directory : undefined);
  }

  /** Whether the current command runs on the machine that the facts are about. */
  get isLocal(): boolean {
    return this.setting.host === undefined && !this.setting.contained;
  }

  get mayBeElsewhere(): boolean {
    return this.setting.mayBeElsewhere === true;
  }

  resolve(path: string): string {
    const cwd = this.variables.get("PWD");
    this.spend(cwd.length);
    const resolved = resolvePath(path, cwd);
    return this.links.get(resolved) ?? resolved;
  }

  /** A command line that tests whether a file is there is taken to leave it alone if it is. */
  noteTest(operator: string, path: string): void {
    if (/^-[efrs]$/.test(operator)) this.changes.tested.add(this.resolve(path));
  }

  /** Whether it has made this path a link. */
  isLink(path: string): boolean {
    return this.links.has(resolvePath(path, this.variables.get("PWD")));
  }

  /** There are no facts about another machine, or a container. */
  get canLookUp(): boolean {
    return this.#facts !== undefined && this.isLocal;
  }

  /** A fact about a path. There are none about what is known only at run time. */
  lookUp<Wanted extends Kind>(kind: Wanted, path: string, name?: string): ValueOf<Wanted> | undefined {
    return this.canLookUp ? this.lookUpResolved(kind, this.resolve(path), name) : undefined;
  }

  lookUpResolved<Wanted extends Kind>(
    kind: Wanted,
    path: string,
    name?: string,
  ): ValueOf<Wanted> | undefined {
    return this.canLookUp && isKnown(path + (name ?? "")) ? this.#facts?.about(kind, path, name) : undefined;
  }

  changeDirectory(path: string): void {
    const destination = this.resolve(path);
    this.variables.set("OLDPWD", this.variables.get("PWD"));
    this.variables.set("PWD", destination);
  }

  /** All that a command can have changed for the next one, as a text to compare. */
  snapshot(): string {
    const functions = [...this.functions].map(([name, node]) => [
      name,
      node.pos,
      this.functionSources.get(node),
    ]);
    const written = [this.files, this.links, this.remotes, this.selections].map((map) => [...map]);
    const { environment, ...setting } = this.setting;
    const changes = distinctChanges(environment);
    const text = JSON.stringify([this.variables.entries(), functions, written, setting, changes]);
    this.spend(text.length);
    return text;
  }

  spend(work: number): void {
    this.#budget.work -= work;
    if (this.#budget.work < 0 || this.effects.length > MAX_FOUND)
      throw new LimitReached("it expands to more than can be followed");
  }

  /** Counts text that is about to be split into its tokens, until the current node of the syntax tree ends. */
  hold(tokens: number): void {
    this.tokensHeld += tokens;
    if (this.tokensHeld > MAX_TOKENS) throw tooManyTokens();
  }

  spendOnParsing(work: number): void {
    this.#budget.parsing -= work;
    if (this.#budget.parsing < 0) throw new LimitReached("its script is too long or too broken to parse");
  }

  nested(body: () => string): string {
    if (this.#depth >= MAX_NESTING) throw new LimitReached(`it nests more than ${MAX_NESTING} levels deep`);
    this.#depth++;
    const output = body();
    this.#depth--;
    return output;
  }

  /** Runs `body` as another process, whose variables and directory are its own. */
  child(body: () => string, setting: Setting = {}): string {
    const outer = this.setting;
    this.setting = { ...outer, ...setting };
    const output = this.variables.isolated(body);
    this.setting = outer;
    return output;
  }

  /** Runs `body` with its input from a pipe, a file or nowhere. */
  withoutKeyboard(body: () => string): string {
    const before = this.hasKeyboard;
    this.hasKeyboard = false;
    const output = body();
    this.hasKeyboard = before;
    return output;
  }

  /**
   * Runs `body`, which reads the text of a script file. A limit that it reaches ends the reading of that file only.
   */
  inFile(path: string, text: string, body: () => string): string {
    const { setting, source, concurrent, hasKeyboard } = this;
    const [depth, budget] = [this.#depth, this.#budget];
    this.#depth = 0;
    this.#budget = this.sources.hasOwnBudget(text) ? budgetForFile(text) : this.#spare;
    const output = this.sources.within(this.#shown(path), text, () => {
      try {
        return body();
      } catch (error) {
        this.giveUpAtLimit(error, path);
        Object.assign(this, { setting, source, concurrent, hasKeyboard });
        return MARK.unknown;
      }
    });
    this.#depth = depth;
    this.#budget = budget;
    return output;
  }

  #shown(path: string): string {
    const project = resolvePath(this.#cwd ?? ".");
    return isWithin(path, project) ? path.slice(project.length + 1) : displayPath(path);
  }

  /** What was found before the limit still stands. A RangeError is the stack running out. */
  giveUpAtLimit(error: unknown, evidence: string): void {
    if (error instanceof LimitReached) this.cutShort(error.message, evidence);
    else if (error instanceof RangeError) this.cutShort("it nests too deeply to follow", evidence);
    else throw error;
  }

  /** Unlike `giveUp`, this counts in a script file too. */
  cutShort(cause: string, evidence: string): void {
    this.effects.push(cutShort(cause, unmarked(evidence)));
  }

  giveUp(cause: string, evidence: string): void {
    this.effects.push(notUnderstood(cause, unmarked(evidence)));
  }
}
