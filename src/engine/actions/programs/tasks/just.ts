import { OWN_HOME } from "../../paths/resolve.ts";
import type { FileText } from "../../shell/contents.ts";
import { derivedFrom, MARK } from "../../shell/marks.ts";
import { changeEnvironment } from "../../targets/environment.ts";
import type { Call } from "../call.ts";
import { judgeAssignment } from "../environment.ts";
import { byTextOrName, existingFile, firstExisting, languageOf } from "../existing.ts";
import { readScriptFile } from "../inline/script-file.ts";
import { readSubcommands } from "../subcommands.ts";
import { splitAt } from "../words.ts";
import { type Expression, groupsIn, Justfile, type Recipe, tokensOf } from "./justfile.ts";
import { atLine, type Line } from "./lines.ts";

const DEFAULT_FILES = ["justfile", "Justfile", ".justfile"];
const FOLDERS_SEARCHED = [".", "..", "../..", "../../.."];
const ONLY_SHOWS =
  "-n --dry-run -l --list -s --show --summary --dump --fmt --variables -h --help -V --version";
const INTERPOLATION = /\{\{(.{0,500}?)\}\}/g;
const FUNCTION =
  /^(?:(?:home|justfile|source|invocation)_dir(?:ectory)?|env(?:_var(?:_or_default)?)?|quote)$/;

type Values = ReadonlyMap<string, string>;

export function just(call: Call): string | undefined {
  const options = call.parse({
    valued: "-f --justfile -d --working-directory --shell",
    stopsAtOperand: true,
  });
  if (options.has(ONLY_SHOWS)) return undefined;
  const read = (): string | undefined => {
    const path = options.value("-f --justfile");
    const file = path === undefined ? nearestJustfile(call) : existingFile(call, path);
    return file
      ? runJustfile(call, file, options.operands, options.value("-d --working-directory"))
      : undefined;
  };
  return byTextOrName(call, read, () => readSubcommands(call));
}

function nearestJustfile(call: Call): FileText | undefined {
  for (const folder of FOLDERS_SEARCHED) {
    const files = DEFAULT_FILES.map((name) => existingFile(call, `${folder}/${name}`));
    if (files.some((file) => file !== null)) return files.find((file) => file !== null);
  }
  return undefined;
}

function runJustfile(call: Call, file: FileText, operands: readonly string[], folder?: string): string {
  const { shell } = call;
  return shell.child(() =>
    shell.inFile(file.path, file.text, () => new Run(call, file, folder).commandLine(operands)),
  );
}

/** One run of just. */
class Run {
  readonly #call: Call;
  readonly #justfile: Justfile;
  readonly #values = new Map<string, string>();
  readonly #done = new Set<string>();
  readonly #start: string;
  readonly #home: string;
  readonly #folder: string;

  constructor(call: Call, file: FileText, folder: string | undefined) {
    this.#call = call;
    this.#justfile = new Justfile(call, file);
    this.#start = call.shell.resolve(".");
    this.#home = call.shell.resolve(`${file.path}/..`);
    this.#folder = call.shell.resolve(folder ?? this.#home);
  }

  /** Assignments come first, then recipes, each followed by its arguments. */
  commandLine(operands: readonly string[]): string {
    const { recipes, aliases, modules, defaultRecipe } = this.#justfile;
    const start = operands.findIndex((operand) => !/^[\w-]+=/.test(operand));
    this.#assign(start < 0 ? operands : operands.slice(0, start));
    const words = start < 0 ? [defaultRecipe] : operands.slice(start);
    let output = "";
    while (words.length > 0) {
      const [given, inner] = splitAt(words.shift() ?? "", "::");
      const name = aliases.get(given) ?? given;
      const module = firstExisting(this.#call, modules.get(name) ?? []);
      if (module) return output + runJustfile(this.#call, module, inner ? [inner, ...words] : words);
      const parameters = recipes.get(name)?.parameters ?? [];
      output += this.#recipe(
        name,
        words.splice(0, parameters.at(-1)?.takesRest ? words.length : parameters.length),
      );
    }
    return output;
  }

  #assign(overrides: readonly string[]): void {
    const call = this.#call;
    const { variables, settings } = this.#justfile;
    const given = new Map(overrides.map((override) => splitAt(override, "=")));
    call.shell.variables.set("PWD", this.#folder);
    const folder = settings.get("working-directory");
    if (folder) call.shell.changeDirectory(this.#evaluate(folder, this.#values));
    const envFile = settings.get("dotenv-path") ?? settings.get("dotenv-filename");
    if (envFile || settings.get("dotenv-load")?.[0] === "true") {
      const file = call.shell.resolve(envFile ? this.#evaluate(envFile, this.#values) : ".env");
      changeEnvironment(call.shell, { file, overrides: settings.has("dotenv-override") }, true);
    }
    for (const { name, isExported, value, line } of variables) {
      const text = given.get(name) ?? atLine(call, line, () => this.#evaluate(value, this.#values));
      this.#values.set(name, text);
      if (isExported || settings.has("export")) judgeAssignment(call, name, text);
    }
  }

  #recipe(name: string, args: readonly string[]): string {
    const { shell } = this.#call;
    const recipe = this.#justfile.recipes.get(name);
    const key = [name, ...args].join(" ");
    if (!recipe) shell.sources.gaps++;
    if (!recipe || this.#done.has(key)) return "";
    this.#done.add(key);
    shell.spend(key.length + this.#values.size);

    const values = new Map(this.#values);
    for (const [index, { name: parameter, takesRest, fallback }] of recipe.parameters.entries()) {
      const given = args.slice(index, takesRest ? undefined : index + 1);
      const absent = (): string => this.#evaluate(fallback ?? (takesRest ? [] : ["?"]), values);
      values.set(parameter, given.length > 0 ? given.join(" ") : absent());
    }
    const before = recipe.dependencies.map(([dependency = "", ...rest]) =>
      this.#recipe(
        dependency,
        groupsIn(rest).map((argument) => this.#evaluate(argument, values)),
      ),
    );
    return before.join("") + shell.child(() => this.#body(recipe, values, args));
  }

  #body({ parameters, attributes, body }: Recipe, values: Values, args: readonly string[]): string {
    const call = this.#call;
    const { shell } = call;
    if (attributes.includes("no-cd")) shell.variables.set("PWD", this.#start);
    shell.changeDirectory(/working-directory[(:] ?["']([^"']+)/.exec(attributes)?.[1] ?? ".");
    shell.variables.startScript("sh", args);
    for (const { name, isExported } of parameters)
      if (isExported || this.#justfile.settings.has("export"))
        judgeAssignment(call, name, values.get(name) ?? "");

    const textOf = ({ text }: Line): string =>
      text.replace(INTERPOLATION, (_all, expression: string) => this.#evaluate(tokensOf(expression), values));
    const [first] = body;
    if (!first || !(first.text.trimStart().startsWith("#!") || attributes.includes("script")))
      return body
        .map((line) => atLine(call, line, () => call.script(textOf(line).replace(/^[\s@-]+/, ""))))
        .join("");

    const indent = first.text.length - first.text.trimStart().length;
    const script = body.map((line) => textOf(line).slice(indent)).join("\n");
    const language = languageOf({ path: "", text: script });
    // The empty lines put the script where it stands in the justfile.
    const text = first.file.text.slice(0, first.offset).replace(/[^\n]+/g, "") + script;
    return language ? readScriptFile(call, { path: first.file.path, text, language }) : MARK.unknown;
  }

  /** Strings, variables, backticks and a few functions, joined by `+` and `/`. */
  #evaluate(tokens: Expression, values: Values): string {
    const groups = groupsIn(tokens);
    const parts = groups.map((group, at) => {
      const [token = ""] = group;
      const isCall = (index: number): boolean =>
        FUNCTION.test(groups[index]?.join(" ") ?? "") && tokens.includes("(");
      if (isCall(at - 1)) return "";
      if (isCall(at)) return this.#function(token, groups[at + 1] ?? [], values);
      return group.length === 1 ? this.#token(token, values) : this.#evaluate(group, values);
    });
    const text = parts.join("");
    this.#call.shell.spend(text.length + tokens.length);
    return tokens.includes("if") ? derivedFrom(text) : text;
  }

  #token(token: string, values: Values): string {
    if (token === "+" || token === "/") return token === "/" ? "/" : "";
    if (token.startsWith("`")) return this.#call.script(token.slice(1, -1), {}, "").trim() || MARK.unknown;
    return /^["']/.test(token) ? token.slice(1, -1) : (values.get(token) ?? MARK.unknown);
  }

  #function(name: string, tokens: Expression, values: Values): string {
    if (name.startsWith("home")) return OWN_HOME;
    if (name.startsWith("invocation")) return this.#start;
    if (name.includes("_dir")) return this.#home;
    if (name === "quote") return `'${this.#evaluate(tokens, values)}'`;
    const value = this.#call.shell.variables.get(this.#evaluate(tokens.slice(0, 1), values));
    return value === MARK.unknown && tokens.length > 2 ? this.#evaluate(tokens.slice(2), values) : value;
  }
}
