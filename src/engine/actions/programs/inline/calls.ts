import { MARK } from "../../shell/marks.ts";
import { importedNames } from "./imports.ts";
import { combined, directoryNamed, type Operator, operatorOf, resultOf } from "./values.ts";

/** A call in a script, in any of the usual scripting languages. */
export interface ScriptCall {
  /** With its receivers, as in `shutil.rmtree`. A call on another's result begins with a dot. */
  readonly name: string;
  /** The strings among its arguments, with a mark for each variable that is not known. */
  readonly values: string[];
  /** The names among its arguments, such as `recursive`, or `os.environ[]` when one item is picked. */
  readonly names: string[];
  /** The call on whose result it is made, as `Path("a")` is in `Path("a").unlink()`. */
  readonly receiver?: ScriptCall | undefined;
  /** The value on which it is made, if that is known. */
  readonly subject?: string | undefined;
}

export interface Script {
  readonly calls: ScriptCall[];
  /** Every dotted name outside strings and comments. */
  readonly names: Set<string>;
  /** Those of them that are somewhere used without being called. */
  readonly uncalled: Set<string>;
}

export function mentions({ names }: Script, pattern: RegExp): boolean {
  return names.values().some((name) => pattern.test(name));
}

const TOKEN =
  /!!process\.env\.\w{1,80}|"""|'''|#.*|(?<![:\w)])\/\/.*|["'`()[\]\n;,+/%:]|==|=(?![>~])|\.?[A-Za-z_$@][\w$]{0,80}(?:(?:\.|::|->)[A-Za-z_]\w{0,80}){0,8}/g;
const INTERPOLATION = /[$#]?\{([^{}]{0,80})\}/g;
/** Perl and Ruby call these without brackets. */
const BARE_CALL = /^(?:system|exec|unlink|rmtree|eval|FileUtils\.\w+|File\.\w+|[\w.:]+_all)$/;
const NO_VALUE = /^(?:true|false|glob|await|new)$/i;
/** A name counts for the calls this close around it, which keeps the scan linear. */
const ENCLOSING_CALLS = 4;
/** A variable can be used any number of times, so only so much of it is kept. */
const MAX_VARIABLE_VALUES = 24;
const MAX_FILLED_LENGTH = 200;

/** Where values gather: between a call's brackets, or on the right of an assignment. */
interface Gathering {
  readonly values: string[];
  /** What joins the next value to the one before it. */
  operator?: Operator | undefined;
}

interface Frame extends ScriptCall, Gathering {
  readonly values: string[];
  readonly isBare: boolean;
}

interface Assignment extends Gathering {
  readonly targets: readonly string[];
}

/** Finds calls and their arguments by tokens alone, so that strings and comments stay data. */
export class Scanner {
  readonly #script: Script = { calls: [], names: new Set(), uncalled: new Set() };
  readonly #open: Frame[] = [];
  readonly #variables: Map<string, readonly string[]>;
  readonly #code: string;
  readonly #imports: ReadonlyMap<string, string>;
  readonly #tokens = new RegExp(TOKEN);
  #lastName = "";
  #lastClosed: Frame | undefined;
  #assignment: Assignment | undefined;
  /** The names between `for` and `in`. */
  #loopNames: string[] | undefined;

  /** `parameters` are the values that the script's own functions are called with. */
  constructor(code: string, parameters: ReadonlyMap<string, readonly string[]> = new Map()) {
    this.#code = code;
    this.#imports = importedNames(code);
    this.#variables = new Map(parameters);
  }

  scan(): Script {
    for (let match = this.#tokens.exec(this.#code); match; match = this.#tokens.exec(this.#code)) {
      const [token] = match;
      if (/^["'`]/.test(token)) this.#string(token, this.#code[match.index - 1] === "f");
      else if (/^[.\w$@]/.test(token))
        this.#name(token.replace(/^\w+/, (head) => this.#imports.get(head) ?? head));
      else this.#punctuation(token);
    }
    while (this.#open.length > 0) this.#close();
    return this.#script;
  }

  get #gathering(): Gathering | undefined {
    return this.#open.at(-1) ?? this.#assignment;
  }

  #punctuation(token: string): void {
    const gathering = this.#gathering;
    if (token === "(") this.#begin("", false);
    else if (token === ")") this.#close();
    else if (token === "=" && this.#open.length === 0)
      this.#assignment = { targets: [this.#lastName], values: [] };
    else if (token === "\n" || token === ";" || (token === ":" && this.#open.length === 0))
      this.#endStatement();
    else if (gathering)
      gathering.operator = token === "+" || token === "/" || token === "%" ? token : undefined;
  }

  #endStatement(): void {
    while (this.#open.at(-1)?.isBare) this.#close();
    if (this.#open.length > 0) return;
    const { targets = [], values = [] } = this.#assignment ?? {};
    for (const target of targets)
      this.#variables.set(target, values.length > 0 ? values.slice(0, MAX_VARIABLE_VALUES) : [MARK.unknown]);
    this.#assignment = undefined;
    this.#loopNames = undefined;
  }

  #name(name: string): void {
    const next = this.#code[this.#tokens.lastIndex] ?? "";
    if ((next === '"' || next === "'") && !BARE_CALL.test(name)) return;
    const isDefined = this.#lastName === "def" || this.#lastName === "function";
    const binds = this.#bind(name);
    this.#lastName = name;
    this.#record(name, next);
    if (next === "(") this.#tokens.lastIndex++;
    if (next === "(" || BARE_CALL.test(name)) this.#begin(isDefined ? "" : name, next !== "(");
    else if (!binds && !/[=:]/.test(next) && !NO_VALUE.test(name)) this.#add(this.#valuesOf(name));
  }

  #record(name: string, next: string): void {
    this.#script.names.add(name);
    if (next !== "(") this.#script.uncalled.add(name);
    const mention = next === "[" ? `${name}[]` : name;
    for (const frame of this.#open.slice(-ENCLOSING_CALLS)) frame.names.push(mention);
  }

  /** Follows `for a, b in …` and `with … as a`, and says whether the name is part of one. */
  #bind(name: string): boolean {
    const directory = this.#lastName === "as" ? directoryNamed(this.#lastClosed?.name ?? "") : undefined;
    if (directory !== undefined) this.#variables.set(name, [directory]);
    if (name === "for" && !this.#gathering) this.#loopNames = [];
    else if (!this.#loopNames) return false;
    else if (name !== "in") this.#loopNames.push(name);
    else {
      this.#assignment = { targets: this.#loopNames, values: [] };
      this.#loopNames = undefined;
    }
    return true;
  }

  #valuesOf(name: string): readonly string[] {
    const directory = directoryNamed(name);
    return directory === undefined ? (this.#variables.get(name) ?? [MARK.unknown]) : [directory];
  }

  #begin(name: string, isBare: boolean): void {
    const receiver = name.startsWith(".") ? this.#lastClosed : undefined;
    const owner = name.slice(0, Math.max(0, name.lastIndexOf(".")));
    const [subject] = receiver
      ? resultOf(receiver.name, receiver.values)
      : (this.#variables.get(owner) ?? []);
    if (subject !== undefined && !receiver && operatorOf(name)) this.#add([subject]);
    const frame: Frame = { name, values: [], names: [], receiver, subject, isBare };
    this.#open.push(frame);
    if (name !== "") this.#script.calls.push(frame);
  }

  #close(): void {
    const frame = this.#open.pop();
    this.#lastClosed = frame;
    if (!frame) return;
    const operator = frame.name.startsWith(".") || frame.subject ? operatorOf(frame.name) : undefined;
    if (operator && this.#gathering) this.#gathering.operator = operator;
    this.#add(resultOf(frame.name, frame.values));
  }

  #string(quote: string, isTemplate: boolean): void {
    const start = this.#tokens.lastIndex;
    let end = start;
    while (end < this.#code.length && !this.#code.startsWith(quote, end))
      end += this.#code[end] === "\\" ? 2 : 1;
    this.#tokens.lastIndex = Math.min(end + quote.length, this.#code.length);
    const raw = this.#code
      .slice(start, end)
      .replace(/\\(["'\\n])/g, (_all, letter: string) => (letter === "n" ? "\n" : letter));
    const text = isTemplate || quote === "`" ? this.#filledIn(raw) : raw;
    if (quote === "`") this.#script.calls.push({ name: "`", values: [text], names: [] });
    this.#add([text === "HOME" ? "~" : text]);
  }

  #filledIn(template: string): string {
    return template.replace(INTERPOLATION, (_all, expression: string) => {
      const name = expression.replace(/\(\)$/, "");
      const value = directoryNamed(name) ?? this.#variables.get(name)?.[0];
      return value !== undefined && value.length <= MAX_FILLED_LENGTH ? value : MARK.unknown;
    });
  }

  #add(values: readonly string[]): void {
    const gathering = this.#gathering;
    if (!gathering) return;
    for (const value of values) {
      const { operator } = gathering;
      const left = operator && gathering.values.pop();
      gathering.values.push(operator && left !== undefined ? combined(left, operator, value) : value);
      gathering.operator = undefined;
    }
  }
}
