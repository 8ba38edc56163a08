// What an existing script is started with, and the conditions that this decides.
import { allOf, anyOf, not, type Truth } from "../../shell/conditions.ts";
import { isKnown, MARK } from "../../shell/marks.ts";
import type { Term } from "./scope.ts";
import type { ScriptCall } from "./script.ts";
import { textOf, textsOf } from "./values.ts";

/** How a script file comes to run. */
export interface Start {
  /** Resolved. */
  readonly path: string;
  /** Undefined if their number is unknown. */
  readonly args: readonly string[] | undefined;
  /** For a module that is imported: the calls of its functions, by their own names. */
  readonly calls?: readonly ScriptCall[];
}

const NUMBER = /^\d+$/;
const ORDERINGS: Readonly<Record<string, (left: number, right: number) => boolean>> = {
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
};

/** What a name stands for that depends on how the script was started. */
export function startTermNamed(name: string, { path, args, calls }: Start): Term | undefined {
  const list = (...before: string[]): Term =>
    args ? { value: [...before, ...args], isGiven: true } : { value: MARK.unknown };
  if (/^(?:__file__|__filename|__FILE__|import\.meta\.(?:url|filename))$/.test(name)) return { value: path };
  if (/^(?:__dirname|__dir__|__DIR__|import\.meta\.dir(?:name)?)$/.test(name)) return { value: `${path}/..` };
  if (name === "__name__") return { value: calls ? "imported" : "__main__", isGiven: true };
  if (name === "import.meta.main") return { value: MARK.unknown, truth: !calls };
  if (name === "require.main") return { value: calls ? "importer" : "module", isGiven: true };
  if (name === "module") return { value: "module" };
  if (name === "sys.argv") return list(path);
  if (name === "process.argv" || name === "Bun.argv") return list("node", path);
  return name === "Deno.args" || name === "ARGV" ? list() : undefined;
}

export function truthOf({ truth, isGiven, value }: Term): Truth {
  if (truth !== undefined || !isGiven || value instanceof Map) return truth;
  return textsOf(value).every(isKnown) ? value.length > 0 : undefined;
}

/** What `[2]` or `[2:]` takes from a list. */
export function itemOf({ value, isGiven, name }: Term, subscript: string): Term | undefined {
  const [, digits, takesRest] = /^\[(\d{1,3})(:?)\]$/.exec(subscript) ?? [];
  if (digits === undefined) return undefined;
  const index = Number(digits);
  if (name?.endsWith(".parents")) return { value: textOf(value) + "/..".repeat(index) };
  if (!Array.isArray(value)) return undefined;
  if (takesRest) return { value: value.slice(index), isGiven };
  if (index < value.length) return { value: value[index], isGiven };
  return isGiven ? { value: MARK.unknown, truth: false } : undefined;
}

/** A count is kept as a name, as the numbers in a script are. */
export function countOf({ isGiven, value }: Term): Term | undefined {
  return isGiven && Array.isArray(value)
    ? { value: MARK.unknown, name: `${value.length}`, isGiven }
    : undefined;
}

export function truthOfOperation(operator: string, terms: readonly Term[]): Truth {
  if (operator === "and" || operator === "&&") return allOf(terms.map(truthOf));
  if (operator === "or" || operator === "||") return anyOf(terms.map(truthOf));
  const [left, right] = terms;
  if (!left || !right || !(left.isGiven || right.isGiven)) return undefined;
  if (/^===?$/.test(operator)) return areEqual(left, right);
  if (/^!==?$/.test(operator)) return not(areEqual(left, right));
  if (operator === "in") return isAmong(left, right);
  if (operator === "not") return not(isAmong(left, right));
  const areNumbers = NUMBER.test(left.name ?? "") && NUMBER.test(right.name ?? "");
  return areNumbers ? ORDERINGS[operator]?.(Number(left.name), Number(right.name)) : undefined;
}

function areEqual(left: Term, right: Term): Truth {
  if (NUMBER.test(left.name ?? "") && NUMBER.test(right.name ?? "")) return left.name === right.name;
  const areTexts = typeof left.value === "string" && typeof right.value === "string";
  return areTexts && isKnown(`${left.value}${right.value}`) ? left.value === right.value : undefined;
}

function isAmong(item: Term, { value }: Term): Truth {
  return Array.isArray(value)
    ? anyOf(textsOf(value).map((text) => areEqual(item, { value: text })))
    : undefined;
}

/** What a call returns that works on the arguments. `earlier` are the script's calls so far. */
export function resultOnArguments(
  name: string,
  owner: Term,
  [first]: readonly Term[],
  earlier: readonly ScriptCall[],
  { args }: Start,
): Term | undefined {
  if (name.endsWith(".parse_args") && args && !first) return { value: parsed(earlier, args), isGiven: true };
  if (!first) return undefined;
  if (name === "len") return countOf(first);
  if (name.endsWith(".includes")) {
    const truth = truthOfOperation("in", [first, owner]);
    return truth === undefined ? undefined : { value: MARK.unknown, truth };
  }
  const isSlice = name.endsWith(".slice") && owner.isGiven && NUMBER.test(first.name ?? "");
  return isSlice ? { value: textsOf(owner.value).slice(Number(first.name)), isGiven: true } : undefined;
}

/** What Python's argparse makes of the arguments. A switch that is off is the empty text. */
function parsed(calls: readonly ScriptCall[], args: readonly string[]): Map<string, string> {
  const values = new Map<string, string>();
  const rest = args.flatMap((arg) => (arg.startsWith("--") ? arg.split(/=(.*)/s, 2) : arg));
  const declared = calls.filter(({ name }) => /\.add_(?:argument|subparsers)$/.test(name));
  const isOption = ({ args: names }: ScriptCall): boolean => names[0]?.[0]?.startsWith("-") === true;
  const positional = declared.filter((each) => !isOption(each));
  for (const option of declared.filter(isOption)) values.set(...takeOption(option, rest));
  // An option that is left over may be abbreviated, or joined to another.
  if (rest.some((arg) => arg.startsWith("-"))) return new Map();
  for (const { name, args: names, options } of positional) {
    values.set(
      options.get("dest")?.[0] ?? names[0]?.[0] ?? "",
      rest.shift() ?? options.get("default")?.[0] ?? MARK.unknown,
    );
    if (options.has("nargs") || name.endsWith("subparsers")) break;
  }
  return values;
}

/** Takes an option out of `rest`, and returns its name and value. */
function takeOption({ args, options }: ScriptCall, rest: string[]): [string, string] {
  const flags = args.flat();
  const longest = flags.find((flag) => flag.startsWith("--")) ?? flags[0] ?? "";
  const name = options.get("dest")?.[0] ?? longest.replace(/^-+/, "").replaceAll("-", "_");
  const [action = "store"] = options.get("action") ?? [];
  const at = rest.findIndex((arg) => flags.includes(arg));
  const [, value] = at < 0 ? [] : rest.splice(at, action === "store" || action === "append" ? 2 : 1);
  if (action === "store_true" && !options.has("default") && !options.has("dest"))
    return [name, at < 0 ? "" : "on"];
  return [name, (action === "store" ? (value ?? options.get("default")?.[0]) : undefined) ?? MARK.unknown];
}
