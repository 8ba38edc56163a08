import { MARK } from "../../shell/marks.ts";

// What the expressions of a script come to, as far as paths and commands are concerned.

const HOME =
  /(?:^|\.)homedir$|^(?:(?:pathlib\.)?Path\.home|Dir\.home|process\.env\.(?:HOME|USERPROFILE)|HOME)$/;
const ROOT = /^(?:os\.sep|os\.path\.sep|\.root)$/;
const TEMPORARY = /mkdtemp|mktmpdir|tmpdir$|gettempdir|TemporaryDirectory/;
const JOINS_PATH = /(?:path|File)\.(?:join|resolve)$|^(?:join|(?:pathlib\.)?Path)$/;
const LISTS_DIRECTORY = /(?:^|\.)(?:walk|listdir|scandir|iterdir|readdir(?:Sync)?)$/;
const IMPORTS = /^(?:require|import|__import__|importlib\.import_module)$/;
const PLACEHOLDER = /%[sd]|\{\w{0,40}\}/;
/** These keep the scan linear, however deeply calls nest and however often a text is doubled. */
const MAX_VALUES = 64;
const MAX_BUILT_LENGTH = 4096;

export type Operator = "+" | "/" | "%";

/** The directory that a library's name or function stands for. */
export function directoryNamed(name: string): string | undefined {
  if (HOME.test(name)) return "~";
  if (ROOT.test(name)) return "/";
  return TEMPORARY.test(name) ? `/tmp/${MARK.unknown}` : undefined;
}

export function combined(left: string, operator: Operator, right: string): string {
  if (left.length + right.length > MAX_BUILT_LENGTH) return MARK.unknown;
  if (operator === "%") return left.replace(PLACEHOLDER, () => right);
  return operator === "/" ? `${left}/${right}` : left + right;
}

/** What a call returns. One that is not known is taken to pass its arguments on. */
export function resultOf(name: string, values: readonly string[]): readonly string[] {
  const directory = directoryNamed(name);
  if (directory !== undefined) return [directory];
  if (IMPORTS.test(name)) return [];
  const kept = values.slice(0, MAX_VALUES);
  if (JOINS_PATH.test(name) && kept.length > 0)
    return [kept.reduce((path, part) => combined(path, "/", part))];
  return LISTS_DIRECTORY.test(name) && kept.length > 0 ? [`${kept[0]}/${MARK.unknown}`] : kept;
}

/** How a method's arguments are added to the text or path that it is called on. */
export function operatorOf(method: string): Operator | undefined {
  if (method.endsWith(".format")) return "%";
  return /\.(?:joinpath|r?glob)$/.test(method) ? "/" : undefined;
}
