import { Scanner, type Script } from "./calls.ts";

const DEFINITION = /\b(?:def|function) (\w{1,80}) ?\(([^()]{1,400})\)/g;
const PARAMETER = /^\s*(\$?\w+)[^=]*(?:=\s*["']([^"']*))?/;
/** How many calls of one function are followed into it. */
const MAX_CALLS_FOLLOWED = 4;
/** A longer script is scanned once, and its parameters stay unknown. */
const MAX_FOLLOWED_LENGTH = 20_000;

/** Scans a script once for each set of arguments that its own functions are called with. */
export function scanWithParameters(code: string): Script {
  const plain = new Scanner(code).scan();
  const definitions = code.length > MAX_FOLLOWED_LENGTH ? [] : [...code.matchAll(DEFINITION)];
  const callsByName = Map.groupBy(plain.calls, ({ name }) => lastPartOf(name));
  const passedOn = new Set(plain.uncalled.values().map(lastPartOf));
  const rounds: Map<string, string[]>[] = [];
  let followsAll = true;
  for (const [, name = "", parameters = ""] of definitions) {
    const calls = callsByName.get(name) ?? [];
    followsAll &&= calls.length > 0 && calls.length <= MAX_CALLS_FOLLOWED && !passedOn.has(name);
    for (const [round, { values }] of calls.slice(0, MAX_CALLS_FOLLOWED).entries()) {
      rounds[round] = new Map([...(rounds[round] ?? []), ...bound(parameters, values)]);
    }
  }
  if (rounds.length === 0) return plain;
  const followed = rounds.flatMap((parameters) => new Scanner(code, parameters).scan().calls);
  // Parameters are known by name alone, so with two functions one's value could hide the other's.
  const isComplete = followsAll && definitions.length === 1;
  return { ...plain, calls: isComplete ? followed : [...plain.calls, ...followed] };
}

function lastPartOf(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

function bound(parameters: string, values: readonly string[]): [string, string[]][] {
  const declared = parameters.split(",").filter((parameter) => parameter !== "self");
  return declared.flatMap((parameter, position): [string, string[]][] => {
    const [, name, fallback] = PARAMETER.exec(parameter) ?? [];
    // A list is spread among the values, and is all of them when there is one parameter.
    const given = declared.length === 1 ? values.slice() : values.slice(position, position + 1);
    const taken = given.length === 0 && fallback !== undefined ? [fallback] : given;
    return name && taken.length > 0 ? [[name, taken]] : [];
  });
}
