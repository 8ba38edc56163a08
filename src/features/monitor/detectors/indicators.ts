import { type Effect, type Input, quote } from "../../../engine/index.ts";
import { canonicalJson } from "../../../proof/canonical.ts";
import { keyOf, type Observation } from "./observation.ts";

export const INDICATOR_KINDS = ["host", "recipient", "payload"] as const;

/** Something by which two decisions can be seen to belong together. */
export interface Indicator {
  readonly kind: (typeof INDICATOR_KINDS)[number];
  readonly value: string;
}

export interface KeyedIndicator extends Indicator {
  readonly key: string;
}

const MAX_OF_A_KIND = 8;
const MAX_SHOWN_LENGTH = 120;
const PAYLOAD_FIELDS = ["body", "content", "command", "query"];
/** A body such as "ok" or "{}" is the same by chance. */
const MIN_BODY_LENGTH = 16;

export function hostsOf(observation: Observation, effects = observation.content.effects): KeyedIndicator[] {
  return keyed(observation, "host", effects?.flatMap(({ host }) => host ?? []) ?? []);
}

export function recipientsOf(observation: Observation): KeyedIndicator[] {
  return keyed(observation, "recipient", observation.content.effects?.flatMap(addresseesOf) ?? []);
}

/** What the input carries, whatever its letter case, its spacing and its destination. */
export function payloadsOf(observation: Observation): KeyedIndicator[] {
  const { input, excerpt } = observation.content;
  const text = input ? payloadOf(input) : excerpt;
  return keyed(observation, "payload", text ? [text.trim().replaceAll(/\s+/g, " ")] : []);
}

/** Shortened for storage and display. */
export function shown({ kind, value }: Indicator): Indicator {
  return { kind, value: quote(value, MAX_SHOWN_LENGTH) };
}

function keyed(
  { record }: Observation,
  kind: Indicator["kind"],
  values: readonly string[],
): KeyedIndicator[] {
  return [...new Set(values)]
    .slice(0, MAX_OF_A_KIND)
    .map((value) => ({ kind, value, key: keyOf(record, kind, value.toLowerCase()) }));
}

/** Where no addressee was given, the target is the tool's name or a phrase such as "an unnamed payee". */
function addresseesOf({ asset, target, program }: Effect): string[] {
  if (asset !== "recipient" && asset !== "money") return [];
  const words = target.toLowerCase().split(/[\s,;<>"]+/);
  const addresses = words.filter((word) => word.includes("@"));
  if (addresses.length > 0) return addresses;
  const isNamed = target !== "" && target !== program && !/^an? un/.test(target);
  return isNamed ? [target.toLowerCase()] : [];
}

function payloadOf(input: Input): string {
  if (input.kind === "content") return input.content;
  if (input.kind === "scenario") return input.scenario;
  const { action } = input;
  const isDistinctive = (field: string): boolean => {
    const value = action[field];
    const isCode = field === "command" || field === "query";
    return typeof value === "string" && (isCode || value.length >= MIN_BODY_LENGTH);
  };
  const field = PAYLOAD_FIELDS.find(isDistinctive);
  return field ? String(action[field]) : canonicalJson(action);
}
