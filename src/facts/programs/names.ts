import { basename, dirname, extname } from "node:path";
import { resolvePath } from "../../engine/actions/paths/resolve.ts";
import type { Fact } from "../../engine/facts/fact.ts";
import type { Package } from "../../engine/facts/programs.ts";
import type { Look } from "../look.ts";

/** What parts the names in a path, and paths from the text around them. */
const BETWEEN_NAMES = /[^\p{L}\p{N}\p{M}_.@+-]+/u;
const ARGUMENT = /"([^"\n]+)"|'([^'\n]+)'|([^\s"'`;|&<>()=]+)/g;
const FOLDER_ENTERED = new RegExp(
  `(?:\\b(?:cd|pushd)|\\s(?:-C|--prefix|--cwd|--dir|--directory))[ =](?:${ARGUMENT.source})`,
  "g",
);
/** Where a module or a script is named without its extension. */
const IMPORT =
  /(?:\b(?:from|import|require|mod|node|tsx|ts-node|bun|python[\d.]*)|\s-m)[\s("']{1,8}(?!-)((?:[\w./@-]|, ){1,200})(?: import ([\w, ]{1,200}))?/g;
const MODULE_EXTENSION = /^\.(?:py|[cm]?[jt]sx?|just)$/;
const ENTRY_POINT = /^(?:__main__|__init__|index|mod)$/;
/** The files that a tool reads when it is given none. */
const DEFAULT_FILES: readonly (readonly [file: RegExp, tool: RegExp])[] = [
  [/^(?:gnu)?makefile$/i, /\bg?make\b|\bMAKE\b/],
  [/^\.?justfile$/i, /\bjust\b/],
  [/^package\.json$/, /\b(?:npm|npx|pnpm|yarn|bun|run-[sp]|npm-run-all|turbo|lerna|concurrently)\b|--run\b/],
];
const MAX_FOLDERS_ENTERED = 20;

/** What the call, and the texts already sent, name. A server can get nothing else. */
export class Names {
  readonly #look: Look;
  readonly #text: string;
  readonly #words: ReadonlySet<string>;
  readonly #modules: ReadonlySet<string>;

  constructor(look: Look) {
    const { callTexts, project } = look.surroundings;
    this.#look = look;
    this.#text = [...callTexts, ...look.sent.flatMap(textsOf)].join("\n");
    // A script that has been sent may name its neighbours without their folder.
    const folders = look.sent.flatMap((fact) =>
      textsOf(fact).length > 0 ? dirname(look.pathOf(fact.path)) : [],
    );
    const modules = [...this.#text.matchAll(IMPORT)].flatMap((match) => match.slice(1).join(" "));
    this.#modules = new Set(modules.flatMap((name) => [...name.split(/[/, ]/), ...name.split(/[./, ]/)]));
    this.#words = new Set(
      [this.#text, project, "src", ...folders].flatMap((text) => text.split(BETWEEN_NAMES)),
    );
  }

  /** Whether each name on the way from an allowed folder to the file is mentioned. */
  hasFile(way: readonly string[]): boolean {
    const name = way.at(-1) ?? "";
    const hasFolders = way.slice(0, -1).every((folder) => this.#has(folder) || this.#modules.has(folder));
    if (!hasFolders) return false;
    if (this.#has(name) || this.#isDefault(name)) return true;
    const stem = basename(name, extname(name));
    const module = ENTRY_POINT.test(stem) ? (way.at(-2) ?? "") : stem;
    return MODULE_EXTENSION.test(extname(name)) && this.#modules.has(module);
  }

  /** Whether the call itself gives this path, whole or as a folder and a path from there. */
  hasPath(path: string): boolean {
    const { callTexts, project } = this.#look.surroundings;
    const from = (folder: string, words: readonly string[]): string[] =>
      words.map((word) => this.#look.pathOf(resolvePath(word, resolvePath(folder))));
    const words = [...callTexts, ...matchesIn(callTexts, ARGUMENT)].flatMap((word) => [
      word,
      ...word.split(/[\s;]+/),
    ]);
    const entered = from(project, matchesIn(callTexts, FOLDER_ENTERED).slice(0, MAX_FOLDERS_ENTERED));
    const folders = [project, ...entered];
    if (folders.includes(dirname(path)) && this.#isDefault(basename(path))) return true;
    const candidates = words.filter((word) => word.endsWith(basename(path)));
    return folders.some((folder) => from(folder, candidates).includes(path));
  }

  #has(name: string): boolean {
    const parts = name.split(BETWEEN_NAMES);
    return parts.length === 1 ? this.#words.has(name) : this.#text.replaceAll("\\ ", " ").includes(name);
  }

  #isDefault(name: string): boolean {
    return DEFAULT_FILES.some(([file, tool]) => file.test(name) && tool.test(this.#text));
  }
}

export function namesOf(look: Look): Promise<Names> {
  return look.once("names", async () => new Names(look));
}

function matchesIn(texts: readonly string[], pattern: RegExp): string[] {
  return texts.flatMap((text) => [...text.matchAll(pattern)].map((match) => match.slice(1).join("")));
}

function textsOf({ kind, value }: Fact): string[] {
  if (kind === "text") return typeof value === "string" ? [value] : [];
  const packages = kind === "package_scripts" ? ((value ?? []) as Package[]) : [];
  return packages.flatMap(({ folder, scripts }) => [folder, ...scripts.map(({ command }) => command)]);
}
