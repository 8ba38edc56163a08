import { not, type Truth } from "../../shell/conditions.ts";
import type { FileText } from "../../shell/contents.ts";
import { isKnown } from "../../shell/marks.ts";
import { LimitReached } from "../../shell/state.ts";
import { isEnvFile } from "../../targets/address.ts";
import { changeEnvironment } from "../../targets/environment.ts";
import type { Call } from "../call.ts";
import { existingFile } from "../existing.ts";
import { list } from "../words.ts";
import { type Line, linesOf } from "./lines.ts";
import { indexOutside, MakeVariables } from "./make-variables.ts";

const MAX_INCLUDES = 200;
const CONDITION = /^(else\s+)?if(n?)(eq|def)\b\s*(.*)/s;
const MODIFIERS = /^(?:(?:export|override|private)\s+){0,3}/;
/** A compiler writes these, and they hold only prerequisites. */
const DEPENDENCY_FILE = /\.(?:d|dep|Po|Plo)$/;

export interface Assignment {
  readonly name: string;
  readonly operator: string;
  readonly text: string;
}

export interface Rule {
  readonly prerequisites: readonly string[];
  readonly recipe: Line[];
  /** A variable that holds only for this target. */
  readonly assignment?: Assignment | undefined;
}

/** One `ifeq` … `endif`. A branch whose condition is unknown is read. */
interface Conditional {
  isRead: boolean;
  wasTaken: boolean;
}

/** The rules and variables of a Makefile and of those that it includes. */
export class Makefile {
  readonly variables: MakeVariables;
  readonly rules = new Map<string, Rule[]>();
  readonly exported = new Set<string>();
  firstTarget: string | undefined;
  readonly #call: Call;
  readonly #conditionals: Conditional[] = [];
  #includes = 0;
  /** The rule that a recipe line would belong to. */
  #rule: Rule | undefined;

  constructor(call: Call) {
    this.#call = call;
    this.variables = new MakeVariables(call);
  }

  read(file: FileText): void {
    const { shell } = this.#call;
    this.variables.assign("MAKEFILE_LIST", "+=", file.path);
    const text = file.text.replaceAll("\r\n", "\n");
    shell.inFile(file.path, text, () => {
      const pending = linesOf(this.#call, file).values();
      for (const line of pending)
        shell.sources.at({ text, offset: line.offset }, () => this.#line(line, pending));
      return "";
    });
  }

  #line(line: Line, following: Iterator<Line>): void {
    this.#call.shell.spend(this.#conditionals.length);
    const isRead = this.#conditionals.every((conditional) => conditional.isRead);
    if (line.text.startsWith("\t") && this.#rule) {
      if (isRead) this.#rule.recipe.push(line);
      return;
    }
    const text = line.text
      .replaceAll("\\\n", " ")
      .replace(/(?<!\\)#.*/s, "")
      .trim();
    if (text === "" || this.#conditional(text, isRead)) return;
    const [, name, operator = "="] =
      /^define\s+([^\s:+?=]+)\s*(\S*=)?/.exec(text.replace(MODIFIERS, "")) ?? [];
    const body = name === undefined ? "" : definitionIn(following);
    if (!isRead) return;
    this.#rule = undefined;
    if (name === undefined) this.#statement(text, line);
    else this.variables.assign(name, operator, body);
  }

  /** Returns whether the text is a conditional's line. */
  #conditional(text: string, isRead: boolean): boolean {
    const [condition, continues] = CONDITION.exec(text) ?? [];
    if (condition && !continues) this.#conditionals.push({ isRead: false, wasTaken: !isRead });
    const current = this.#conditionals.at(-1);
    if (!current || (!condition && text !== "else" && text !== "endif")) return false;
    if (text === "endif") this.#conditionals.pop();
    const holds = text === "endif" || current.wasTaken ? false : this.#holds(text);
    current.isRead = holds !== false;
    current.wasTaken ||= holds === true;
    return true;
  }

  #holds(text: string): Truth {
    const [condition, , negated, kind, operands = ""] = CONDITION.exec(text) ?? [];
    if (!condition) return true;
    const truth = kind === "def" ? not(this.#areEqual(`($(${operands}),)`)) : this.#areEqual(operands);
    return negated ? not(truth) : truth;
  }

  /** Whether the two sides of `(a,b)` or `"a" "b"` are equal. */
  #areEqual(operands: string): Truth {
    const inner = operands.slice(1, -1);
    const comma = indexOutside(inner, ",");
    const sides = operands.startsWith("(")
      ? [inner.slice(0, comma), inner.slice(comma + 1)]
      : inner.split(/["'] +["']/);
    const [left = "", right = ""] = sides.map((side) => this.variables.expandCondition(side));
    return isKnown(left + right) && !operands.includes("wildcard") ? left === right : undefined;
  }

  #statement(text: string, line: Line): void {
    const assignment = this.#assignmentIn(text);
    const [, included] = /^[-s]?include\s+(.*)/s.exec(text) ?? [];
    const colon = indexOutside(text, ":");
    if (text.startsWith("export "))
      for (const name of assignment ? [assignment.name] : list(text).slice(1)) this.exported.add(name);
    if (assignment) this.variables.assign(assignment.name, assignment.operator, assignment.text);
    else if (included !== undefined) this.#include(list(this.variables.expand(included)));
    else if (colon < text.length)
      this.#addRule(text.slice(0, colon), text.slice(colon).replace(/^::?/, ""), line);
    else this.variables.expand(text);
  }

  #assignmentIn(statement: string): Assignment | undefined {
    const text = statement.trim().replace(MODIFIERS, "");
    const at = indexOutside(text, ":=;");
    const start = /[+?!]/.test(text.charAt(at - 1)) ? at - 1 : at;
    const [operator] = /^(?::{0,3}|[+?!])=/.exec(text.slice(start)) ?? [];
    if (operator === undefined) return undefined;
    const name = this.variables.expand(text.slice(0, start)).trim();
    return { name, operator, text: text.slice(start + operator.length).trim() };
  }

  #include(paths: readonly string[]): void {
    const { shell } = this.#call;
    for (const path of paths.filter((each) => !DEPENDENCY_FILE.test(each))) {
      if (isEnvFile(path)) changeEnvironment(shell, { file: shell.resolve(path), overrides: true }, true);
      if (++this.#includes > MAX_INCLUDES)
        throw new LimitReached(`it includes more than ${MAX_INCLUDES} files`);
      const file = existingFile(this.#call, path);
      if (file) this.read(file);
      else if (file === undefined) shell.sources.gaps++;
    }
  }

  #addRule(head: string, tail: string, line: Line): void {
    const assignment = this.#assignmentIn(tail);
    const end = indexOutside(tail, ";");
    const prerequisites = assignment ? [] : list(this.variables.expand(tail.slice(0, end)).replace("|", " "));
    const recipe = assignment || end === tail.length ? [] : [{ ...line, text: tail.slice(end + 1) }];
    this.#rule = { prerequisites, recipe, assignment };
    for (const target of list(this.variables.expand(head))) {
      const rules = this.rules.get(target) ?? [];
      rules.push(this.#rule);
      this.rules.set(target, rules);
      if (!assignment && !/^\.[^/]*$|%/.test(target)) this.firstTarget ??= target;
    }
  }
}

/** Takes the lines up to `endef`. */
function definitionIn(lines: Iterator<Line>): string {
  const body: string[] = [];
  for (let next = lines.next(); !next.done && !/^\s*endef\b/.test(next.value.text); next = lines.next())
    body.push(next.value.text);
  return body.join("\n");
}
