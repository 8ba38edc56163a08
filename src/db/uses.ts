import { type Asset, type Effect, toolsOf, usualTypeOf } from "../engine/index.ts";
import { type Entry, isDecision } from "./entries.ts";

// The surface counts entries by these names, and the log finds them by the same.

/** That of the longest host name. */
export const MAX_NAME_LENGTH = 253;
const MAX_NAMES_PER_DECISION = 20;

const STORE_ASSETS: readonly Asset[] = ["database", "table", "rows"];

export type Uses = Record<"types" | "tools" | "hosts" | "stores" | "models", string[]>;

/** Types, tools and hosts are read as a contract reads them, so that one can be drafted from them. */
export function usesOf(entry: Entry): Uses {
  if (!isDecision(entry)) {
    const model = entry.record.kind === "gateway" ? entry.content?.details?.model : undefined;
    return {
      types: [],
      tools: [],
      hosts: [],
      stores: [],
      models: namesOf(typeof model === "string" ? [model] : []),
    };
  }
  const { input, effects = [] } = entry.content ?? {};
  const action = input?.kind === "action" ? input.action : undefined;
  const attempted = input?.kind === "content" ? [] : effects;
  return {
    types: namesOf(action ? [usualTypeOf(action) ?? action.type] : []),
    tools: namesOf(action ? toolsOf(action, effects) : []),
    hosts: namesOf(attempted.flatMap(({ host }) => host ?? [])),
    // A scenario's targets are phrases, not names.
    stores: namesOf(action ? effects.filter(touchesStore).map(({ target }) => target) : []),
    models: [],
  };
}

/** The records behind a web service count under its host instead. */
export function touchesStore({ asset, target, host }: Effect): boolean {
  return STORE_ASSETS.includes(asset) && target !== "" && host === undefined;
}

export function namesOf(texts: readonly string[]): string[] {
  const names = texts
    .filter((text) => text !== "")
    .map((text) => text.slice(0, MAX_NAME_LENGTH).toWellFormed());
  return [...new Set(names)].slice(0, MAX_NAMES_PER_DECISION);
}
