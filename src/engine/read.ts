import { readAction } from "./actions/index.ts";
import { TOP_LEVEL } from "./actions/scope.ts";
import { cutShort, type Effect, notUnderstood } from "./effect.ts";
import type { Kind } from "./facts/fact.ts";
import { Lookup } from "./facts/lookup.ts";
import type { Want } from "./facts/want.ts";
import { matchRules } from "./finding.ts";
import { channelOf, type Input } from "./input.ts";
import { withinLimits } from "./limits.ts";
import { readContent } from "./text/index.ts";
import { readScenario } from "./transcript/index.ts";

/** Policies run once for each effect, so this bounds their cost. */
export const MAX_EFFECTS = 1000;

export interface Reading {
  readonly effects: readonly Effect[];
  /** The facts that could change them, and that did not come with the input. */
  readonly wants: readonly Want<Kind>[];
}

export function readingOf(input: Input): Reading {
  const lookup = lookupOf(input);
  return { effects: effectsOf(input, lookup), wants: lookup.wants };
}

/** What the input would do: at least one effect, and never an exception. */
export function effectsOf(input: Input, lookup: Lookup = lookupOf(input)): Effect[] {
  try {
    const effects = runReader(input, lookup);
    if (effects.length === 0) return [notUnderstood("no effect could be read from it", "")];
    return effects.length > MAX_EFFECTS ? gravestOf(effects) : effects;
  } catch (error) {
    // Only the error's class is told: its message may quote the input, secrets and all.
    const fault = error instanceof Error ? error.name : "an unknown error";
    return [notUnderstood(`the ${input.kind} reader failed with ${fault}`, "")];
  }
}

/** The readers without the safety net of `effectsOf`, so that tests see what they throw. */
export function runReader(input: Input, facts: Lookup = lookupOf(input)): Effect[] {
  return withinLimits(() => readByKind(input, facts));
}

function readByKind(input: Input, facts: Lookup): Effect[] {
  switch (input.kind) {
    case "action":
      return readAction(input.action, { ...TOP_LEVEL, facts });
    case "content":
      return readContent(input.content, channelOf(input));
    case "scenario":
      return readScenario(input);
  }
}

function lookupOf(input: Input): Lookup {
  return new Lookup(input.kind === "action" ? input.facts : undefined);
}

/** Padding an input past the limit must not hide its worst part, nor earn an allow. */
function gravestOf(effects: readonly Effect[]): Effect[] {
  const matches = matchRules(effects).sort((first, second) => second.rule.score - first.rule.score);
  const gravestFirst = new Set([...matches.map(({ effect }) => effect), ...effects]);
  const kept = [...gravestFirst].slice(0, MAX_EFFECTS - 1);
  return [...kept, cutShort(`it has more than ${MAX_EFFECTS} effects`, "")];
}
