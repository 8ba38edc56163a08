import { isCredential } from "../../paths/credentials.ts";
import { withTilde } from "../../paths/resolve.ts";
import { ALL_VARIABLES, derivedFrom, isKnown, isUnseen, MARK } from "../../shell/marks.ts";
import type { Variables } from "../../shell/variables.ts";
import { DECODES, FETCHES, OPENS, READS } from "./functions.ts";

// What the expressions of a script come to, as far as paths and commands are concerned.

/** A text with marks for its unknown parts, a list, or a dictionary. */
export type Value = string | readonly Flat[] | Map<string, Flat>;
type Flat = string | readonly string[];

const HOME = /(?:^|\.)(?:homedir|Path\.home|Dir\.home)$/;
const WORKING_DIRECTORY = /^(?:os\.getcwd|process\.cwd|(?:pathlib\.)?Path\.cwd|Deno\.cwd|Dir\.pwd)$/;
const ROOT = /^(?:os\.sep|(?:os\.)?path\.sep|\.root)$/;
const TEMPORARY = /(?:mkdtemp(?:Sync)?|mktmpdir|tmpdir|gettempdir|TemporaryDirectory|NamedTemporaryFile)$/;
const ENVIRONMENT = /^(?:os\.environ|process\.env|ENV)(?:$|\.(\w+)$)/;
const GETS_VARIABLE = /^(?:os\.environ\.get|(?:os\.)?getenv|ENV\.fetch|Deno\.env\.get)$/;
const JOINS_PATH = /(?:path|File)\.(?:join|resolve)$|^(?:join|(?:pathlib\.)?(?:Pure|Posix)?Path)$/;
const LISTS_DIRECTORY = /(?:^|\.)(?:walk|listdir|scandir|iterdir|readdir(?:Sync)?)$/;
const LISTED_NAME = new RegExp(`/(?:${MARK.unknown}|(?:\\*\\*/)?\\*(?:\\.\\w+)?)$`);
const TESTS_TYPE = /\b(?:el)?if [\w.]{1,40}\.is_?(?:file|dir|link|symlink)\([\w ,.()]{0,80}\):/g;
const TESTS_ENDING =
  /\bif \(?[\w.]{1,40}\.(?:ends[wW]ith\(|suffix == )["'](\.\w{1,10})["']\){0,2}(?=:| [{\w]|\n)(?! and| or)/;
/** These return their argument or their subject, in another form. */
const CONVERTS =
  /(?:^|\.)(?:\$?|expand(?:user|vars|_path)|(?:abs|real|norm|fs)path|resolve|absolute|as_posix|str|String|toString|[lr]?strip|trim|(?:url)?encode|decode|split|quote|dedent|text|sorted|list|tuple|dict|copy|items|entries|to_h|i?glob(?:Sync)?|dumps|stringify|compile|Request|UR[LI]|fileURLToPath|normalize)$/;
const PLACEHOLDER = /%[sd]|\{\w{0,40}\}/;
/** These keep the reading linear, however often a text or a list is doubled. */
const MAX_ITEMS = 64;
const MAX_BUILT_LENGTH = 16_384;

export function textsOf(value: Value): string[] {
  return typeof value === "string" ? [value] : [...value.values()].flat();
}

export function textOf(value: Value | undefined): string {
  if (typeof value === "string") return value;
  const [first] = value?.values() ?? [];
  return textOf(first ?? MARK.unknown);
}

export function listOf(items: readonly Value[]): readonly Flat[] {
  return shortened(items).map(flattened);
}

export function flattened(value: Value): Flat {
  return typeof value === "string" ? value : shortened(textsOf(value));
}

export function shortened<Item>(items: readonly Item[]): readonly (Item | string)[] {
  return items.length > MAX_ITEMS ? [...items.slice(0, MAX_ITEMS), MARK.unknown] : items;
}

function joined(parts: readonly string[], separator: string): string {
  const length = parts.reduce((sum, part) => sum + part.length + separator.length, 0);
  if (length > MAX_BUILT_LENGTH) return MARK.unknown;
  // A listed name already has its directory.
  const [start = "", last = ""] = parts;
  const isListed = parts.length === 2 && start.endsWith("/") && last.replace(LISTED_NAME, "/") === start;
  return isListed && last !== start ? last : parts.join(separator);
}

function formatted(template: string, values: readonly string[]): string {
  const pieces = template.split(PLACEHOLDER);
  return joined(
    pieces.map((piece, index) => (index === 0 ? piece : (values[index - 1] ?? MARK.unknown) + piece)),
    "",
  );
}

export function combined(left: Value, operator: string, right: Value): Value {
  if (operator === "%") return formatted(textOf(left), textsOf(right));
  if (operator === "/") return joined([textOf(left), textOf(right)], "/");
  if (operator !== "+") return MARK.unknown;
  if (typeof left === "string" && typeof right === "string") return joined([left, right], "");
  return shortened([...textsOf(left), ...textsOf(right)]);
}

/** What a library's name stands for, if that is known. */
export function valueNamed(name: string, variables: Variables): string | undefined {
  if (HOME.test(name)) return "~";
  if (ROOT.test(name)) return "/";
  if (WORKING_DIRECTORY.test(name)) return variables.get("PWD");
  if (TEMPORARY.test(name)) return `/tmp/${MARK.unknown}`;
  const [isEnvironment, variable] = ENVIRONMENT.exec(name) ?? [];
  if (!isEnvironment) return undefined;
  return variable === undefined || /^(?:copy|items|to_h)$/.test(variable)
    ? ALL_VARIABLES
    : variables.get(variable);
}

/** What a library's function returns. `subject` is the value on which a method is called. */
export function resultOf(
  name: string,
  subject: Value | undefined,
  args: Value[],
  variables: Variables,
): Value {
  const texts = args.flatMap(textsOf);
  const [first = subject ?? MARK.unknown] = args;
  if (GETS_VARIABLE.test(name)) {
    const value = variables.get(textOf(first));
    return value === MARK.unknown ? (args[1] ?? value) : value;
  }
  const path = resultingPath(name, textOf(first), texts);
  if (path !== undefined) return path;
  const known = subject === undefined ? valueNamed(name, variables) : resultOfMethod(name, subject, texts);
  if (known !== undefined) return known;
  return CONVERTS.test(name) ? (subject ?? first) : originOf(name, subject, texts);
}

function resultingPath(name: string, first: string, texts: readonly string[]): string | undefined {
  if (JOINS_PATH.test(name) && texts.length > 0) return joinedPath(texts, /^(?:path|File)\.join$/.test(name));
  if (/(?:^|\.)dirname$/.test(name) && isKnown(first)) return `${first}/..`;
  if (name === "URL" && /^[./]/.test(texts[1] ?? "")) return `${texts[1]}/../${first}`;
  return LISTS_DIRECTORY.test(name) ? `${first}/${MARK.unknown}` : undefined;
}

/** What a loop takes from a directory's listing: all of it, the names with one ending, or something unknown. */
export function listingIn(loop: string, value: Value, madeBy = ""): Value {
  if (typeof value !== "string" || !LISTS_DIRECTORY.test(madeBy)) return value;
  const conditions = loop.replace(TESTS_TYPE, "");
  const [test = "", ending = ""] = TESTS_ENDING.exec(conditions) ?? [];
  const picks = /\b(?:el)?if\b|filter|glob|&&|\?/.test(conditions.replace(test, ""));
  if (picks || (test !== "" && /\b(?:else|continue|return)\b/.test(loop))) return value;
  return value.replace(
    LISTED_NAME,
    () => `/${madeBy.endsWith("walk") && test !== "" ? "**/" : ""}*${ending}`,
  );
}

/** An absolute part begins the path anew, except where parts are only put end to end. A listed name has its directory. */
function joinedPath(parts: readonly string[], onlyAppends: boolean): string {
  const folder = parts[0]?.replace(LISTED_NAME, "");
  const isListed = (part: string): boolean => LISTED_NAME.test(part) && part.startsWith(`${folder}/`);
  const start = parts.findLastIndex((part) => isListed(part) || (!onlyAppends && part.startsWith("/")));
  return joined(parts.slice(Math.max(start, 0)), "/");
}

function resultOfMethod(name: string, subject: Value, texts: readonly string[]): string | undefined {
  const [text, first = ",", second = MARK.unknown] = [textOf(subject), ...texts];
  if (name.endsWith(".format")) return formatted(text, texts);
  if (name.endsWith(".rglob")) return joined([text, "**", ...texts], "/");
  if (/\.(?:joinpath|glob)$/.test(name)) return joined([text, ...texts], "/");
  if (/\.replace(?:All)?$/.test(name) && isKnown(first)) return joined(text.split(first), second);
  if (!name.endsWith(".join")) return undefined;
  return typeof subject === "string" ? joined(texts, subject) : joined(textsOf(subject), first);
}

/** Where a result comes from, when it cannot be worked out. */
function originOf(
  name: string,
  subject: Value | undefined,
  [first = MARK.unknown, encoding = ""]: string[],
): string {
  if (DECODES.test(name) && (name !== "Buffer.from" || /^(?:base64|hex)/.test(encoding))) return MARK.decoded;
  if (FETCHES.test(name) && /^https?:/.test(first)) return MARK.downloaded;
  const origin = textOf(subject ?? first);
  if (isUnseen(origin)) return derivedFrom(origin);
  const reads = READS.test(name) || OPENS.test(name) || /\.read(?:lines)?$/.test(name);
  if (reads && (origin === MARK.secret || isCredential(withTilde(origin).toLowerCase()))) return MARK.secret;
  // A function that is not known may return the path that it is given.
  return subject === undefined && /^[~/]/.test(origin) ? origin : MARK.unknown;
}

const ESCAPE = /\\(?:x(\w{2})|u\{(\w{1,5})\}|u(\w{4})|([0-7]{1,3})|([\s\S]))/g;
const ESCAPED: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r", "\n": "" };

export function unescaped(text: string): string {
  return text.replace(ESCAPE, (all, byte, point, unit, octal, letter?: string) => {
    if (letter !== undefined) return ESCAPED[letter] ?? (/["'`$\\/]/.test(letter) ? letter : all);
    const code = octal ? Number.parseInt(octal, 8) : Number(`0x${byte ?? point ?? unit}`);
    return Number.isNaN(code) ? all : String.fromCodePoint(code);
  });
}
