import { splitName, wordSet } from "../../text/language/words.ts";
import { HOST_HOMES, STATE_FOLDER } from "../guard/surface.ts";
import { OWN_HOME } from "../paths/resolve.ts";
import { derivedFrom, MARK } from "./marks.ts";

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
  // A key that signs requests is never itself sent, so it is no login.
  return /AWS_SECRET|PRIVATE_KEY|SIGNING/i.test(name) ? MARK.token + MARK.secret : MARK.token;
}

/** A shell's variables, with a journal so that a subshell or a branch costs only what it changes. */
export class Variables {
  readonly #values = new Map<string, string | undefined>();
  readonly #journal: [name: string, before: string | undefined][] = [];

  /** The value that the command itself has given the variable, if any. */
  assigned(name: string): string | undefined {
    return this.#values.get(name);
  }

  get(name: string): string {
    return this.#values.get(name) ?? USUAL_VALUES.get(name) ?? markOf(name);
  }

  set(name: string, value: string): void {
    this.#journal.push([name, this.#values.get(name)]);
    this.#values.set(name, value);
  }

  /** Sets `$1`, `$2`, … and `$@`. */
  setArguments(values: readonly string[]): void {
    for (const [index, value] of values.entries()) this.set(String(index + 1), value);
    this.set("@", values.join(FIELD_BREAK));
  }

  /** Runs `body` and undoes its assignments. */
  isolated<Result>(body: () => Result): Result {
    const start = this.#journal.length;
    const result = body();
    for (const [name, before] of this.#journal.splice(start).reverse()) this.#values.set(name, before);
    return result;
  }

  /** Runs a `body` that might not run, so that a variable which it replaces could hold either value. */
  perhaps<Result>(body: () => Result): Result {
    const start = this.#journal.length;
    const result = body();
    for (const [name, before] of new Map(this.#journal.splice(start).reverse())) {
      const after = this.#values.get(name);
      this.#journal.push([name, before]);
      if (before !== undefined && before !== after) this.#values.set(name, derivedFrom(before + after));
    }
    return result;
  }
}

/** Parts the elements of an array, even inside quotes. No argument can hold this character. */
export const FIELD_BREAK = "\0";
