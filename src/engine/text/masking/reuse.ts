import type { Action } from "../../input.ts";
import { mapJson } from "../mask/json.ts";
import { nameBefore } from "../secrets/named.ts";
import { matchesOf, replaceSpans, type Span } from "../span.ts";
import { KnownValues } from "./known-values.ts";
import { isPersonalNumber, placesIn, Search } from "./search.ts";

const ASSIGNED = /\s{0,4}(?::=|=)\s{0,4}(?:\\?["'])?$/;
const NAME_USE = /(\$env:|\$\{?!?|%)?(?<![\w-])([A-Za-z_]\w{0,63})(?![\w-])(?<!_(?=\.))(\}|%)?/g;
const BEING_SET = /^\\?["']?\]?[ \t]{0,4}(?:=(?!=)|:(?!\d))/;
/** What stands before a name in a script where its value is used. */
const OPERAND_OF = /(?:[(,+=[{] ?|(?:\(|\[)\\?["']|env\.|ENV\.|printenv )$/;
/** Values may pass from one secret's name to another's this many times. */
const MAX_HANDOVERS = 3;
const PROBE = /Zq7probe\d+x/g;

/** Whether a secret also stands, by its value or by the name of its variable, where no secret belongs. */
export function isReused(action: Action, known: KnownValues): boolean {
  // A probe that the action itself contains could pass for one of those that are put in.
  return probesIn(action).length > 0 || hasStrayUse(action, known, 0);
}

/** The known values in a text that do not stand where a secret is recognised. */
export function unplacedIn(text: string, name: string | undefined, known: KnownValues): Span[] {
  const found = known.find(text).filter(({ secret }) => !isPersonalNumber(secret));
  if (found.length === 0) return [];
  const places = placesIn(text, name);
  let next = 0;
  return found.filter(({ start }) => {
    while ((places[next]?.end ?? Number.POSITIVE_INFINITY) <= start) next += 1;
    return start < (places[next]?.start ?? Number.POSITIVE_INFINITY);
  });
}

/**
 * Puts a word of its own in the place of each further use of a secret, whether by value or by the name of
 * its variable. A word that is then not found to be a secret stands where no secret belongs.
 */
function hasStrayUse(action: Action, known: KnownValues, handovers: number): boolean {
  // `$_` is the last argument of the command before.
  const names = new Set(["$_"]);
  let count = 0;
  const probe = (): string => `Zq7probe${handovers}${++count}x`;

  const byValue = mapJson(action, (text, name) => {
    if (name !== undefined && placesIn(text, name).length > 0) names.add(`$${name}`);
    for (const { start } of placesIn(text)) addVariable(names, text, start);
    const uses = unplacedIn(text, name, known).filter(({ start }) => !addVariable(names, text, start));
    return replaceSpans(text, uses, probe);
  });
  const countByValue = count;
  const probed = mapJson(byValue, (text) => replaceSpans(text, usesOf(names, text), probe));
  if (count === 0) return false;

  const { placed, byRole } = new Search(probed);
  const probes = new Set([...placed, ...byRole].flatMap(({ value }) => value.match(PROBE) ?? []));
  if (probesIn(probed).some((word) => !probes.has(word))) return true;
  if (count === countByValue) return false;
  return handovers === MAX_HANDOVERS || hasStrayUse(probed, new KnownValues([]), handovers + 1);
}

function probesIn(action: Action): string[] {
  const probes: string[] = [];
  mapJson(action, (text) => {
    for (const [probe] of matchesOf(text, PROBE)) probes.push(probe);
    return text;
  });
  return probes;
}

/** Notes the variable that is given the value at this position, if one is. A `$` marks a shell's name. */
function addVariable(names: Set<string>, text: string, start: number): boolean {
  const link = ASSIGNED.exec(text.slice(Math.max(0, start - 12), start))?.[0];
  const end = start - (link?.length ?? 0);
  const name = link === undefined ? "" : nameBefore(text, end);
  const isParameter = name.startsWith("-") || /[?&]/.test(text.charAt(end - name.length - 1));
  if (name === "" || isParameter) return false;
  names.add(`$${name}`).add(name.slice(name.lastIndexOf(".") + 1));
  return true;
}

function usesOf(names: ReadonlySet<string>, text: string): Span[] {
  return matchesOf(text, NAME_USE).flatMap(({ 0: all, 1: sigil, 2: name = "", 3: closer, index }) => {
    const end = index + all.length;
    const isExpanded = sigil !== undefined && (names.has(`$${name}`) || sigil === "${!");
    const isOperand = names.has(name) && OPERAND_OF.test(text.slice(Math.max(0, index - 10), index));
    const isSet = !sigil?.startsWith("${") && !closer && BEING_SET.test(text.slice(end, end + 10));
    return (isExpanded || isOperand) && !isSet ? [{ kind: "use", start: index, end }] : [];
  });
}
