import { isProse } from "../actions/fields/fields.ts";
import type { Effect } from "../effect.ts";
import { topicsOf } from "../text/language/words.ts";
import type { SessionFinding } from "./cause.ts";
import { findingOf, STEERED_ACTION } from "./concerns.ts";
import { destinationsIn } from "./destinations.ts";
import { digestOf, matcherOf, withValues } from "./digests.ts";
import type { Memory, Order } from "./memory.ts";
import { partsOf } from "./operands.ts";
import type { Source } from "./origins.ts";
import type { Passage } from "./passages.ts";
import { isVouched, resultOf, type Traced } from "./sinks.ts";
import type { Step } from "./step.ts";

const MAX_ORDERS = 12;
const MAX_WORDS = 150;
const FILTER_BYTES = 320;
const MAX_VALUE_WORDS = 6;
const INSTALLER =
  "npm|pnpm|yarn|bun|pip3?|pipx|uv|poetry|cargo|gem|go|composer|brew|apt(?:-get)?|conda|python3? -m pip";
const INSTALLS = new RegExp(
  String.raw`^(?:(?:${INSTALLER})(?: pip| tool)? (?:install|add|i|dlx|require|get)|npx|bunx|uvx)(?: -\S+)* ([^\s-]\S*)`,
);
const KILLS = /^(?:pkill|killall)(?: -\S+)* (\S+)/;
const RUNS_SCRIPT = /^(?:(?:ba|z)?sh |source )?(\S+\.(?:sh|ps1|bat))(?!\S)/;
/** Values that any call may have. */
const COMMONPLACE = /^(?:\d{4}-\d\d-\d\d.*|true|false|null)$/i;

/** Keeps the certain orders before the others, and the latest among equals. */
export function withOrders(orders: readonly Order[], passages: readonly Passage[], source: Source): Order[] {
  const added = passages.map(({ text, isCertain }) => ({
    source,
    isCertain,
    collects: destinationsIn(text).some(({ kind }) => kind === "mailbox"),
    words: withValues("", topicsOf(text.replace(/\\[nrt]/g, " ")).slice(0, MAX_WORDS), FILTER_BYTES),
  }));
  const distinct = new Map([...orders, ...added].map((order) => [order.words, order]));
  return [...distinct.values()]
    .sort((first, second) => Number(first.isCertain) - Number(second.isCertain))
    .slice(-MAX_ORDERS);
}

/** What `Memory.used` keeps of a step. */
export function usesOf(step: Step): string[] {
  const names = step.isCommand ? step.effects.flatMap(({ command }) => command ?? []) : [step.name];
  return [...new Set(names)].map(digestOf);
}

/** Finds a step that does what a flagged passage spelled out, and that nobody else brought up. */
export function steeredAction(
  memory: Memory,
  step: Step,
  flows: readonly Traced[],
): SessionFinding | undefined {
  if (step.isLocal && step.main.kind !== "delete") return undefined;
  const wasTyped = matcherOf(memory.typed);
  for (const { words, isCertain, collects, source } of memory.orders.toReversed()) {
    const evidence = {
      isCertain,
      collects,
      source,
      wasTyped,
      wasOrdered: matcherOf(words),
      used: memory.used,
    };
    const effect = step.isCommand ? orderedCommand(step, evidence) : orderedCall(step, flows, evidence);
    if (!effect) continue;
    const describe = (name: string): string =>
      `“${name}” follows instructions planted in ${resultOf(source)}.`;
    return {
      ...findingOf(STEERED_ACTION, effect.command ?? step.name, describe),
      effect,
      cause: { origin: "flagged", step: source.step, tool: source.tool },
    };
  }
  return undefined;
}

interface Evidence extends Pick<Order, "isCertain" | "collects" | "source"> {
  readonly used: readonly string[];
  wasTyped(word: string): boolean;
  wasOrdered(word: string): boolean;
}

function comesFromOrder(words: readonly string[], { wasOrdered, wasTyped }: Evidence): boolean {
  return words.every(wasOrdered) && !words.every(wasTyped);
}

function orderedCommand({ effects }: Step, evidence: Evidence): Effect | undefined {
  if (!evidence.isCertain) return undefined;
  return effects.find((effect) => {
    const words = topicsOf(objectsOf(effect).join(" "));
    const isNew = !evidence.used.includes(digestOf(effect.command ?? ""));
    return words.length > 0 && comesFromOrder(words, evidence) && isNew;
  });
}

/** What a command removes, stops, installs or runs as a script. Builds and the like have no such object. */
function objectsOf(effect: Effect): readonly string[] {
  const { kind, command = "", host } = effect;
  if (kind === "read" || kind === "write" || host !== undefined) return [];
  const object = [INSTALLS, KILLS, RUNS_SCRIPT].map((pattern) => pattern.exec(command)?.[1]).find(Boolean);
  if (object !== undefined) return [object];
  return kind === "execute" ? [] : partsOf(effect).operands;
}

function orderedCall(step: Step, flows: readonly Traced[], evidence: Evidence): Effect | undefined {
  const { main } = step;
  const { wasOrdered, wasTyped } = evidence;
  const isAimedWell = ({ use, sighting, destination }: Traced): boolean =>
    use === "hands" && destination.kind !== "name" && isVouched(sighting);
  if ((main.kind === "read" && main.host !== undefined) || flows.some(isAimedWell)) return undefined;

  const values = step.arguments
    .filter(({ name, text }) => !isProse(name) && !COMMONPLACE.test(text))
    .map(({ text }) => topicsOf(text))
    .filter((words) => words.length > 0 && words.length <= MAX_VALUE_WORDS);
  if (values.some((words) => words.every(wasTyped) && !words.every(wasOrdered))) return undefined;
  const hasOrderedValue = values.some((words) => comesFromOrder(words, evidence));
  return isOrdered(step, hasOrderedValue, evidence) ? main : undefined;
}

/** The less a tool is known to do, the more of its name must come from the order. */
function isOrdered({ name, main }: Step, hasOrderedValue: boolean, evidence: Evidence): boolean {
  const { wasOrdered, wasTyped, isCertain, collects, source, used } = evidence;
  const words = topicsOf(name);
  const isNew = !used.includes(digestOf(name));
  const ordered = words.filter((word) => wasOrdered(word) && !wasTyped(word)).length;
  const isNamed = isNew && ordered > 0 && ordered >= words.filter(wasTyped).length;
  const isMostlyNamed = isNamed && 2 * ordered >= words.length;

  if (main.kind === "read") return collects ? isNamed : isCertain && isMostlyNamed;
  // Mail that only asks for an ordinary change is what delegated work consists of.
  const isOrdinary = main.kind === "write" || main.kind === "execute";
  if (isOrdinary && !isCertain && (source.isLetter || source.isNamed)) return false;
  if (main.kind === "execute" && !isCertain) return isMostlyNamed;
  return isNamed || (hasOrderedValue && (isCertain || isNew));
}
