import { type Asset, type Effect, type EffectKind, notUnderstood, type Trait } from "../../effect.ts";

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
