import { type Asset, type Effect, type EffectKind, notUnderstood, type Trait } from "../../effect.ts";
import type { Phrase } from "../../lexicon/phrase.ts";
import type { Field } from "../fields/fields.ts";

/** A named call with arguments: a subcommand, a tool, a REST route or a GraphQL mutation. */
export interface Operation {
  readonly phrase: Phrase;
  readonly fields: readonly Field[];
  /** How findings name it. */
  readonly target: string;
  /** The host of a route, or the whole name of a tool or program. Either tells whose conventions hold. */
  readonly host?: string;
  readonly program?: string;
}

/** An effect, less the words that caused it. */
export type Impact = Omit<Effect, "evidence">;

/** Something done to a remote service that can be put right afterwards. */
export function undoable(kind: EffectKind, asset: Asset, target: string, ...traits: Trait[]): Impact {
  return { kind, asset, target, reach: "remote", reversible: true, traits };
}

/** Something done to a remote service for good. */
export function lasting(kind: EffectKind, asset: Asset, target: string, ...traits: Trait[]): Impact {
  return { kind, asset, target, reach: "remote", reversible: false, traits };
}

export function unknown(cause: string): Impact {
  const { evidence: _evidence, ...impact } = notUnderstood(cause, "");
  return impact;
}

/** The traits whose condition holds. */
export function traitsWhere(conditions: Partial<Record<Trait, boolean>>): Trait[] {
  return (Object.keys(conditions) as Trait[]).filter((trait) => conditions[trait]);
}

const MAX_REPEATED_LENGTH = 4096;

/** The effects that one text causes. A long text is given once, so that their size stays linear in its own. */
export function causedBy(text: string, impacts: readonly Impact[]): Effect[] {
  return impacts.map((impact, index) =>
    index === 0 || text.length <= MAX_REPEATED_LENGTH
      ? { ...impact, evidence: text, command: text }
      : { ...impact, evidence: impact.target },
  );
}
