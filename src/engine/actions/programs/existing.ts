// Scripts that exist before the command line runs, whose text is a fact.
import type { Effect } from "../../effect.ts";
import type { FileText } from "../shell/contents.ts";
import { type Dialect, dialectOf } from "../shell/dialect.ts";
import { MARK } from "../shell/marks.ts";
import { isOpaque } from "../shell/source.ts";
import type { Call } from "./call.ts";
import type { Language } from "./inline/languages.ts";
import { list } from "./words.ts";

const LANGUAGES: readonly (readonly [interpreter: RegExp, extension: RegExp, Dialect | Language])[] = [
  [/^(?:python|pypy|uv$)/, /\.pyw?$/, "python"],
  [/^(?:node|tsx|ts-node|bun|deno|zx)/, /\.[cm]?[jt]sx?$/, "typescript"],
  [/^perl/, /\.pl$/, "perl"],
  [/^ruby/, /\.rb$/, "ruby"],
  [/^php/, /\.php$/, "php"],
  [/^pwsh/, /\.ps1$/i, "powershell"],
  [/^cmd/, /\.(?:bat|cmd)$/i, "cmd"],
];

/** The language of a file that is run as a program, or undefined if there is no reader for it. */
export function languageOf({ path, text }: FileText): Dialect | Language | undefined {
  const shebang = /^#!(.{0,200})/.exec(text)?.[1];
  if (shebang === undefined) return LANGUAGES.find(([, extension]) => extension.test(path))?.[2] ?? "posix";
  for (const word of list(shebang)) {
    const name = word.slice(word.lastIndexOf("/") + 1);
    const language = dialectOf(name) ?? LANGUAGES.find(([interpreter]) => interpreter.test(name))?.[2];
    if (language) return language;
  }
  return undefined;
}

/** Null if there is no such file. Undefined if it is unknown. */
export function existingFile(call: Call, given: string): FileText | null | undefined {
  const { shell } = call;
  const written = call.written(given);
  // The command line may have copied an existing file there.
  if (written !== undefined) return shell.contents.split(written).files[0];
  if (!shell.isLocal) return undefined;
  const path = shell.resolve(given);
  const text = shell.contents.textAt(path);
  if (typeof text !== "string") return text;
  if (shell.sources.wasEdited(path)) shell.sources.gaps++;
  return { path, text };
}

/** The first of these files that exists. All are asked for at once, since each question takes a round trip. */
export function firstExisting(call: Call, paths: readonly string[]): FileText | undefined {
  return paths.map((path) => existingFile(call, path)).find((file) => file !== null);
}

/**
 * Judges a script by its text, and by its name too unless the text leaves no room for what the name suggests: all of it
 * was understood, or it has an effect of that kind. `read` returns undefined if the text is unknown.
 */
export function byTextOrName(
  call: Call,
  read: () => string | undefined,
  byName: () => string | undefined,
): string | undefined {
  const { effects, sources } = call.shell;
  const [start, gaps] = [effects.length, sources.gaps];
  const output = read();
  if (output === undefined) {
    sources.gaps++;
    return byName();
  }
  // Another machine's file of that name may hold anything.
  const found = call.shell.mayBeElsewhere ? [] : effects.slice(start);
  if (!call.shell.mayBeElsewhere && sources.gaps === gaps && !found.some(isOpaque)) return output;

  const end = effects.length;
  byName();
  const isExplained = (named: Effect): boolean =>
    found.some((effect) => effect.kind === named.kind && isFile(effect) === isFile(named));
  effects.push(...effects.splice(end).filter((named) => !isExplained(named)));
  return output + MARK.unknown;
}

function isFile({ asset }: Effect): boolean {
  return asset === "file" || asset === "directory";
}
