import { splitName, wordSet } from "../../text/language/words.ts";
import { HOST_HOMES, STATE_FOLDER } from "../guard/surface.ts";
import { OWN_HOME } from "../paths/resolve.ts";
import { derivedFrom, GITHUB_TOKEN, isKnown, MARK } from "./marks.ts";

/** What these hold on an ordinary machine. */
const USUAL_VALUES = new Map(
  Object.entries({
    HOME: OWN_HOME,
    USERPROFILE: OWN_HOME,
    XDG_CONFIG_HOME: `${OWN_HOME}/.config`,
    XDG_CACHE_HOME: `${OWN_HOME}/.cache`,
    HISTFILE: `${OWN_HOME}/.bash_history`,
    PROFILE: `${OWN_HOME}/.profile`,
    TMPDIR: "/tmp",
    TEMP: "/tmp",
    TMP: "/tmp",
    RUNNER_TEMP: "/tmp",
    SystemRoot: "/Windows",
    windir: "/Windows",
    GITHUB_WORKSPACE: ".",
    CLAUDE_PROJECT_DIR: ".",
    ...Object.fromEntries(HOST_HOMES.map(([name, path]) => [name, path.replace("~", OWN_HOME)])),
    STATE_DIR: STATE_FOLDER,
    IFS: " ",
    SHELL: "/bin/sh",
    BASH: "/bin/bash",
    EDITOR: "vi",
    PAGER: "less",
    PYTHON: "python",
    PY: "python",
    PIP: "pip",
    NODE: "node",
    NPM: "npm",
    GO: "go",
    CARGO: "cargo",
    MAKE: "make",
    CC: "cc",
    CXX: "c++",
  }),
);

const SECRET_WORDS = wordSet(
  "secret secrets token password passwd pgpassword passphrase apikey credentials pat",
);
const KEY_QUALIFIERS = wordSet(
  "api access private secret signing encryption master ssh deploy openai stripe",
);
const NOT_THE_SECRET = wordSet("file path dir name id url uri count length type arn");

/** These usually hold a password. */
const CONNECTION_STRING = /^(?:DATABASE|DB|MONGO(?:DB)?|POSTGRES)_UR[LI]$/;

function namesSecret(name: string): boolean {
  const parts = splitName(name);
  if (CONNECTION_STRING.test(name)) return true;
  if (NOT_THE_SECRET.has(parts.at(-1) ?? "")) return false;
  const isKey = parts.includes("key") && parts.some((part) => KEY_QUALIFIERS.has(part));
  return isKey || parts.some((part) => SECRET_WORDS.has(part));
}

function markOf(name: string): string {
  if (!namesSecret(name)) return MARK.unknown;
  if (/^(?:GH|GITHUB)_(?:TOKEN|PAT)$/.test(name)) return GITHUB_TOKEN;
  // A key that signs requests is never itself sent, so it is no login.
  return /AWS_SECRET|PRIVATE_KEY|SIGNING/i.test(name) ? MARK.token + MARK.secret : MARK.token;
}

interface Binding {
  readonly value: string;
  /** The value is the likeliest one, or stands for several. That is enough to judge a command, but not to skip one. */
  readonly isGuess: boolean;
}

/** Kept among the variables, so that they end with the subshell that set them. */
const ARGUMENTS = "@";
const ARGUMENT_COUNT = "#";
export const FAILS_ON_UNSET = "-u";

/** A shell's variables, with a journal so that a subshell or a branch costs only what it changes. */
export class Variables {
  readonly #bindings = new Map<string, Binding | undefined>();
  readonly #journal: [name: string, before: Binding | undefined][] = [];
  #branches = 0;
  #guesses = 0;
  #guessesBefore = 0;

  /** The value that the command itself has given the variable, if any. */
  assigned(name: string): string | undefined {
    return this.#bindings.get(name)?.value;
  }

  entries(): [name: string, binding: Binding | undefined][] {
    return [...this.#bindings].filter(([, binding]) => binding !== undefined);
  }

  get(name: string): string {
    if (/^[1-9]\d*$/.test(name)) return this.#argument(Number(name));
    const binding = this.#bindings.get(name);
    if (binding ? binding.isGuess : name !== "HOME") this.noteGuess();
    return binding?.value ?? USUAL_VALUES.get(name) ?? markOf(name);
  }

  set(name: string, value: string): void {
    this.#bind(name, { value, isGuess: this.#guesses > this.#guessesBefore });
  }

  /** `$1`, `$2`, …, if their number is known. */
  get arguments(): string[] | undefined {
    const count = Number(this.assigned(ARGUMENT_COUNT));
    return Number.isNaN(count) ? undefined : this.get(ARGUMENTS).split(FIELD_BREAK, count);
  }

  /** Whether this is the name of an argument that was not given. */
  isMissing(name: string): boolean {
    return /^\d+$/.test(name) && Number(name) > (this.arguments?.length ?? Infinity);
  }

  setArguments(values: readonly string[]): void {
    // A pattern or an unknown word may become any number of arguments.
    const isCountable = values.every((value) => isKnown(value) && !value.includes("*"));
    this.#bind(ARGUMENTS, { value: values.join(FIELD_BREAK), isGuess: !isCountable });
    this.#bind(ARGUMENT_COUNT, { value: isCountable ? `${values.length}` : MARK.unknown, isGuess: false });
  }

  /** Runs a function's `body` with arguments of its own. */
  withArguments<Result>(values: readonly string[], body: () => Result): Result {
    const outer = [ARGUMENTS, ARGUMENT_COUNT].map((name) => [name, this.#bindings.get(name)] as const);
    this.setArguments(values);
    const result = body();
    for (const [name, binding] of outer) this.#bind(name, binding);
    return result;
  }

  /** Sets what a script file finds when it starts. */
  startScript(path: string, args: readonly string[]): void {
    for (const name of ["0", "BASH_SOURCE"]) this.#bind(name, { value: path, isGuess: false });
    this.#bind(FAILS_ON_UNSET, undefined);
    this.setArguments(args);
  }

  /** Whether the current command might not run. */
  get isInBranch(): boolean {
    return this.#branches > 0;
  }

  noteGuess(): void {
    this.#guesses++;
  }

  /** The variable may change in a way that is not followed. */
  doubt(name: string): void {
    const binding = this.#bindings.get(name);
    if (binding && !binding.isGuess) this.#bind(name, { ...binding, isGuess: true });
  }

  /** Runs `body`, and says whether it used no guess. What it assigns after using one is a guess too. */
  tracked<Result>(body: () => Result): [result: Result, isCertain: boolean] {
    const outer = this.#guessesBefore;
    const before = this.#guesses;
    this.#guessesBefore = before;
    const result = body();
    this.#guessesBefore = outer;
    return [result, this.#guesses === before];
  }

  /** Runs `body` and undoes its assignments. */
  isolated<Result>(body: () => Result): Result {
    const start = this.#journal.length;
    const result = body();
    for (const [name, before] of this.#journal.splice(start).reverse()) this.#bindings.set(name, before);
    return result;
  }

  /** Runs a `body` that might not run, so that a variable which it replaces could hold either value. */
  perhaps<Result>(body: () => Result): Result {
    const start = this.#journal.length;
    this.#branches++;
    const result = body();
    this.#branches--;
    for (const [name, before] of new Map(this.#journal.splice(start).reverse())) {
      const after = this.assigned(name);
      this.#journal.push([name, before]);
      if (after === undefined || before?.value === after) continue;
      this.#bindings.set(name, { value: before ? derivedFrom(before.value + after) : after, isGuess: true });
    }
    return result;
  }

  #bind(name: string, binding: Binding | undefined): void {
    this.#journal.push([name, this.#bindings.get(name)]);
    this.#bindings.set(name, binding);
  }

  #argument(position: number): string {
    // Under `set -u` the script ends where it uses an argument that was not given.
    if (this.isMissing(`${position}`)) return this.assigned(FAILS_ON_UNSET) ? MARK.unknown : "";
    const all = this.get(ARGUMENTS);
    return all.split(FIELD_BREAK, position)[position - 1] ?? derivedFrom(all);
  }
}

/** Parts the elements of an array, even inside quotes. No argument can hold this character. */
export const FIELD_BREAK = "\0";
