import type { FileText } from "../../shell/contents.ts";
import { LimitReached } from "../../shell/state.ts";
import type { Call } from "../call.ts";
import { existingFile } from "../existing.ts";
import { type Line, linesOf } from "./lines.ts";

const MAX_IMPORTS = 200;
const TOKEN = /"(?:[^"\\\n]|\\.){0,2000}"|'[^'\n]{0,2000}'|`[^`]{0,2000}`|[\w-]+|&&|[=!]=|\S/g;
const VARIABLE = /^(export\s+)?([\w-]+)\s*:=(.*)/s;
const ALIAS = /^alias\s+([\w-]+)\s*:=\s*([\w-]+)/;
const IMPORT = /^import\??\s+["']([^"']+)/;
const MODULE = /^mod\??\s+([\w-]+)(?:\s+["']([^"']+))?/;
const SETTING = /^set\s+([\w-]+)\s*(?::=(.*))?$/;

export type Expression = readonly string[];

export interface Parameter {
  readonly name: string;
  readonly takesRest: boolean;
  readonly isExported: boolean;
  readonly fallback: Expression | undefined;
}

export interface Recipe {
  readonly parameters: readonly Parameter[];
  /** Each is a recipe's name and its arguments. */
  readonly dependencies: readonly Expression[];
  readonly attributes: string;
  readonly body: Line[];
}

export function tokensOf(text: string): string[] {
  const tokens: string[] = text.match(TOKEN) ?? [];
  return tokens.includes("#") ? tokens.slice(0, tokens.indexOf("#")) : tokens;
}

/** The recipes and variables of a justfile and of those that it imports. */
export class Justfile {
  readonly recipes = new Map<string, Recipe>();
  readonly aliases = new Map<string, string>();
  readonly settings = new Map<string, Expression>();
  /** The files that each module may be in. */
  readonly modules = new Map<string, string[]>();
  readonly variables: { name: string; isExported: boolean; value: Expression; line: Line }[] = [];
  readonly #call: Call;
  defaultRecipe = "";
  #imports = 0;
  #depth = 0;

  constructor(call: Call, file: FileText) {
    this.#call = call;
    this.#read(file);
  }

  #read(file: FileText): void {
    let recipe: Recipe | undefined;
    let attributes = "";
    for (const line of linesOf(this.#call, file)) {
      if (/^[ \t]/.test(line.text)) recipe?.body.push(line);
      else if (line.text.startsWith("[")) attributes += line.text;
      else if (line.text !== "" && !line.text.startsWith("#")) {
        recipe = this.#declaration(line) ? undefined : this.#recipe(tokensOf(line.text), attributes);
        attributes = "";
      }
    }
  }

  /** Returns whether the line is one, and so no recipe's. */
  #declaration(line: Line): boolean {
    const { text, file } = line;
    const [, exported, name, value = ""] = VARIABLE.exec(text) ?? [];
    const [, alias, target = ""] = ALIAS.exec(text) ?? [];
    const [, setting, choice = "true"] = SETTING.exec(text) ?? [];
    const [, module, path] = MODULE.exec(text) ?? [];
    const [, imported] = IMPORT.exec(text) ?? [];
    if (name) this.variables.push({ name, isExported: exported !== undefined, value: tokensOf(value), line });
    else if (alias) this.aliases.set(alias, target);
    else if (setting) this.settings.set(setting, tokensOf(choice));
    else if (imported) this.#import(`${file.path}/../${imported}`);
    else if (module && !text.includes(":")) {
      const paths = path ? [path] : [`${module}.just`, `${module}/mod.just`, `${module}/justfile`];
      this.modules.set(
        module,
        paths.map((each) => `${file.path}/../${each}`),
      );
    } else return false;
    return true;
  }

  #import(path: string): void {
    if (++this.#imports > MAX_IMPORTS) throw new LimitReached(`it imports more than ${MAX_IMPORTS} files`);
    const file = existingFile(this.#call, path);
    this.#depth++;
    if (file) this.#read(file);
    else this.#call.shell.sources.gaps++;
    this.#depth--;
  }

  #recipe(tokens: readonly string[], attributes: string): Recipe | undefined {
    const colon = tokens.indexOf(":");
    const [name, ...head] = tokens.slice(tokens[0] === "@" ? 1 : 0, colon);
    if (colon < 0 || name === undefined) return undefined;
    const dependencies = groupsIn(tokens.slice(colon + 1)).filter(([first]) => first !== "&&");
    const recipe = { parameters: parametersIn(head), dependencies, attributes, body: [] };
    if (!this.recipes.has(name) || !attributes.includes("windows")) this.recipes.set(name, recipe);
    if ((this.#depth === 0 && this.defaultRecipe === "") || /\bdefault\b/.test(attributes))
      this.defaultRecipe = name;
    return recipe;
  }
}

/** Each token alone, or all that a pair of brackets holds. */
export function groupsIn(tokens: Expression): Expression[] {
  const groups: string[][] = [];
  let depth = 0;
  for (const token of tokens) {
    if (depth === 0) groups.push([]);
    if (token === ")") depth = Math.max(depth - 1, 0);
    if (depth > 0 || (token !== "(" && token !== ")")) groups.at(-1)?.push(token);
    if (token === "(") depth++;
  }
  return groups;
}

function parametersIn(tokens: Expression): Parameter[] {
  const groups = groupsIn(tokens);
  const words = groups.map((group) => group.join(" "));
  return words.flatMap((name, at) => {
    if (!/^[\w-]+$/.test(name) || words[at - 1] === "=") return [];
    const isExported = words[at - 1] === "$";
    const takesRest = /^[+*]$/.test(words[at - (isExported ? 2 : 1)] ?? "");
    return { name, isExported, takesRest, fallback: words[at + 1] === "=" ? groups[at + 2] : undefined };
  });
}
