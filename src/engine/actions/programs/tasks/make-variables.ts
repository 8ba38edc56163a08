import { derivedFrom, isKnown, MARK } from "../../shell/marks.ts";
import type { Call } from "../call.ts";
import { baseName, list, splitAt } from "../words.ts";

const MAX_DEPTH = 24;
const SUBSTITUTION = /^([^:\s]+):([^=]*)=(.*)$/s;

interface Variable {
  readonly text: string;
  /** Its text has been expanded already. */
  readonly isSimple: boolean;
  /** The command line gave it, so the Makefile cannot replace it. */
  readonly isFixed?: boolean;
}

const eachWord = (text: string, change: (word: string) => string): string => list(text).map(change).join(" ");

/** The part of `word` that `%` stands for, if it fits the pattern. */
export function stemOf(word: string, pattern: string): string | undefined {
  const [start, end] = splitAt(pattern, "%");
  if (end === undefined) return word === pattern ? "" : undefined;
  const fits = word.length >= start.length + end.length && word.startsWith(start) && word.endsWith(end);
  return fits ? word.slice(start.length, word.length - end.length) : undefined;
}

function substituted(pattern: string, replacement: string, text: string): string {
  return eachWord(text, (word) => {
    const stem = stemOf(word, pattern);
    return stem === undefined ? word : replacement.replace("%", () => stem);
  });
}

function filtered(patterns: string, text: string, keepsMatches: boolean): string {
  const all = list(patterns);
  const matches = (word: string): boolean => all.some((pattern) => stemOf(word, pattern) !== undefined);
  return eachWord(text, (word) => (!isKnown(word) || matches(word) === keepsMatches ? word : "")).trim();
}

/** The functions that only rearrange their arguments. What any other returns is unknown. */
const TEXT_FUNCTIONS = new Map<string, (...args: string[]) => string>(
  Object.entries({
    strip: (text = "") => list(text).join(" "),
    sort: (text = "") => text,
    wildcard: (text = "") => text,
    firstword: (text = "") => list(text)[0] ?? "",
    lastword: (text = "") => list(text).at(-1) ?? "",
    dir: (text = "") => eachWord(text, (word) => word.slice(0, word.lastIndexOf("/") + 1) || "./"),
    notdir: (text = "") => eachWord(text, baseName),
    addprefix: (start = "", text = "") => eachWord(text, (word) => start + word),
    addsuffix: (end = "", text = "") => eachWord(text, (word) => word + end),
    subst: (from = "", to = "", text = "") => (from === "" ? text : text.split(from).join(to)),
    patsubst: (pattern = "", to = "", text = "") => substituted(pattern, to, text),
    filter: (patterns = "", text = "") => filtered(patterns, text, true),
    "filter-out": (patterns = "", text = "") => filtered(patterns, text, false),
    or: (...options: string[]) => options.find((option) => option.trim() !== "") ?? "",
    info: () => "",
    warning: () => "",
    error: () => "",
  }),
);

/** The index of the first of `characters` that stands outside brackets, or the text's length. */
export function indexOutside(text: string, characters: string, from = 0): number {
  let depth = 0;
  for (let at = from; at < text.length; at++) {
    const character = text.charAt(at);
    if (depth === 0 && characters.includes(character)) return at;
    if ("({".includes(character)) depth++;
    else if (")}".includes(character) && depth > 0) depth--;
  }
  return text.length;
}

/** A Makefile's variables and functions. `$(shell …)` is judged as a command when it is expanded. */
export class MakeVariables {
  readonly #call: Call;
  readonly #variables = new Map<string, Variable | undefined>();
  #depth = 0;
  #takesUnsetForEmpty = false;

  constructor(call: Call) {
    this.#call = call;
  }

  fix(name: string, text: string): void {
    this.#variables.set(name, { text, isSimple: false, isFixed: true });
  }

  assign(name: string, operator: string, text: string): void {
    const before = this.#variables.get(name);
    const isSet = before !== undefined || this.#call.shell.variables.assigned(name) !== undefined;
    if (before?.isFixed || (operator === "?=" && isSet)) return;
    const appends = operator === "+=" && before !== undefined;
    const isSimple = appends ? before.isSimple : /^[:!]/.test(operator);
    const expanded = isSimple ? this.expand(text) : text;
    const value = operator === "!=" ? this.#shell(expanded) : expanded;
    this.#call.shell.spend(appends ? before.text.length >> 4 : 0);
    this.#variables.set(name, { text: appends ? `${before.text} ${value}` : value, isSimple });
  }

  /** Runs `body` with these values, and then puts back those from before. */
  with<Result>(values: Readonly<Record<string, string>>, body: () => Result): Result {
    const outer = Object.keys(values).map((name) => [name, this.#variables.get(name)] as const);
    for (const [name, text] of Object.entries(values)) this.#variables.set(name, { text, isSimple: true });
    const result = body();
    for (const [name, variable] of outer) this.#variables.set(name, variable);
    return result;
  }

  /** For a condition, a variable that nothing sets is an option that was not given. */
  expandCondition(text: string): string {
    const outer = this.#takesUnsetForEmpty;
    this.#takesUnsetForEmpty = true;
    const value = this.expand(text).trim();
    this.#takesUnsetForEmpty = outer;
    return value;
  }

  expand(text: string): string {
    if (this.#depth > MAX_DEPTH) return MARK.unknown;
    this.#depth++;
    let result = "";
    let from = 0;
    for (let at = text.indexOf("$"); at >= 0; at = text.indexOf("$", from)) {
      const next = text.charAt(at + 1);
      const end = next === "(" || next === "{" ? indexOutside(text, ")}", at + 2) : at + 1;
      const reference = end > at + 1 ? text.slice(at + 2, end) : next;
      const value = next === "$" ? "$" : this.#reference(reference);
      this.#call.shell.spend(1 + ((reference.length + value.length) >> 2));
      result += text.slice(from, at) + value;
      from = end + 1;
    }
    this.#depth--;
    return result + text.slice(from);
  }

  valueOf(name: string): string {
    const variable = this.#variables.get(name);
    if (variable) return variable.isSimple ? variable.text : this.expand(variable.text);
    const { variables } = this.#call.shell;
    if (this.#takesUnsetForEmpty && isKnown(name) && name !== "HOME") return variables.assigned(name) ?? "";
    return /^[A-Za-z_]\w*$/.test(name) ? variables.get(name) : MARK.unknown;
  }

  #reference(reference: string): string {
    const [, name, rest] = /^([a-z-]+)\s+(.*)$/s.exec(reference) ?? [];
    if (name !== undefined && rest !== undefined) return this.#function(name, rest);
    const expanded = this.expand(reference);
    const [, variable, from = "", to = ""] = SUBSTITUTION.exec(expanded) ?? [];
    if (variable === undefined) return this.valueOf(expanded);
    const stem = from.includes("%") ? "" : "%";
    return substituted(stem + from, stem + to, this.valueOf(variable));
  }

  #function(name: string, text: string): string {
    if (name === "shell") return this.#shell(this.expand(text));
    const [first = "", second = "", third = ""] = argumentsIn(text);
    if (name === "if") return this.expand(this.expandCondition(first) === "" ? third : second);
    if (name === "foreach")
      return eachWord(this.expand(second), (word) =>
        this.with({ [first.trim()]: word }, () => this.expand(third)),
      );

    const args = argumentsIn(text).map((argument) => this.expand(argument));
    const [subject = ""] = args;
    if (name === "call")
      return this.with(Object.fromEntries(args.entries()), () => this.valueOf(subject.trim()));
    if (name === "abspath" || name === "realpath")
      return eachWord(subject, (path) => this.#call.shell.resolve(path));
    // These can multiply their arguments' lengths.
    if (/^(?:add|filter|subst|patsubst)/.test(name))
      this.#call.shell.spend((args.slice(0, -1).join("").length * (args.at(-1)?.length ?? 0)) >> 6);
    return TEXT_FUNCTIONS.get(name)?.(...args) ?? derivedFrom(args.join(""));
  }

  #shell(command: string): string {
    const output = this.#call.script(command, {}, "");
    return isKnown(output) && output !== "" ? list(output).join(" ") : derivedFrom(output);
  }
}

function argumentsIn(text: string): string[] {
  const args: string[] = [];
  for (let from = 0; from <= text.length; ) {
    const end = indexOutside(text, ",", from);
    args.push(text.slice(from, end));
    from = end + 1;
  }
  return args;
}
