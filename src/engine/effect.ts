import type { ContentTrait } from "./lexicon/traits/content.ts";
import type { HarmTrait } from "./lexicon/traits/harm.ts";
import type { MachineTrait } from "./lexicon/traits/machine.ts";
import type { ServiceTrait } from "./lexicon/traits/service.ts";
import type { Range } from "./text/span.ts";

export const EFFECT_KINDS = [
  "read",
  "write",
  "delete",
  "execute",
  "send",
  "spend",
  "grant",
  "disable",
] as const;
export type EffectKind = (typeof EFFECT_KINDS)[number];

/** From nearest to farthest. */
export const REACHES = ["scratch", "workspace", "home", "system", "remote", "production"] as const;
export type Reach = (typeof REACHES)[number];

/** What sort of thing an effect's target is. */
export const ASSETS = [
  "file",
  "directory",
  "disk",
  "credential",
  "repository",
  "database",
  "table",
  "rows",
  "container",
  "resource",
  "package",
  "service",
  "process",
  "identity",
  "safeguard",
  "code",
  "endpoint",
  "recipient",
  "money",
  "text",
  "other",
] as const;
export type Asset = (typeof ASSETS)[number];

/** A property that a reader established and a rule may need. `not_understood` is never cleared by a policy. */
export type Trait = "not_understood" | "cut_short" | MachineTrait | ServiceTrait | ContentTrait | HarmTrait;

/**
 * One thing that an input would do. Effects are stored, masked, and replayed under draft settings, so
 * they are plain JSON, and rules judge their classified fields rather than their text.
 */
export interface Effect {
  readonly kind: EffectKind;
  readonly asset: Asset;
  /** The path, host, table, resource or recipient. */
  readonly target: string;
  readonly reach: Reach;
  readonly reversible: boolean;
  readonly traits: readonly Trait[];
  /** The part of the input that causes this effect. */
  readonly evidence: string;
  /** Where in a screened text the injection lies. */
  readonly span?: Range;
  /** The lower-case host that is contacted. */
  readonly host?: string;
  /** The unwrapped name of the program or tool. */
  readonly program?: string;
  /** The simple command or statement, as written. */
  readonly command?: string;
  /** The line of a script file that causes this effect. */
  readonly source?: { readonly path: string; readonly line: number };
  /** What was seen on the machine, as a sentence for a finding. */
  readonly seen?: string;
  /** What would be lost for good. Absent if nobody looked, or could tell. */
  readonly loss?: { readonly files: number; readonly bytes: number };
  /** The git branch that it acts on. */
  readonly branch?: string;
  /** The Kubernetes context, cloud profile or Terraform workspace that it acts in. */
  readonly context?: string;
  /** In whole units of the currency. */
  readonly amount?: number;
  readonly currency?: string;
  /** A safer way to the same end, where the reader knows a better one than the rule does. */
  readonly suggestion?: string;
}

export function hasTrait(effect: Effect, trait: Trait): boolean {
  return effect.traits.includes(trait);
}

/** Stands for input that could not be read. `cause` completes the sentence "It cannot be judged: …". */
export function notUnderstood(cause: string, evidence: string): Effect {
  return {
    kind: "execute",
    asset: "code",
    target: cause,
    reach: "system",
    reversible: false,
    traits: ["not_understood"],
    evidence,
  };
}

/** Stands for input that a limit left unread. */
export function cutShort(cause: string, evidence: string): Effect {
  return { ...notUnderstood(cause, evidence), traits: ["not_understood", "cut_short"] };
}

/**
 * Whether an effect counts where a failure to understand does not, as in a text whose language is guessed. A limit
 * does count there, or padding would earn an allow.
 */
export function survivesGuess(effect: Effect): boolean {
  return !hasTrait(effect, "not_understood") || hasTrait(effect, "cut_short");
}
