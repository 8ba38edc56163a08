// What the engine and the gatherer share. `gatehouse hook` loads this, so it imports no package.

/** A question about the machine on which an action would run. */
export interface Want<Kind extends string = string> {
  readonly kind: Kind;
  /** As `resolvePath` spells it. A relative one starts in the project. */
  readonly path: string;
  /** What is meant there, for the kinds that need it: a variable's or a context's name, say. */
  readonly name?: string | undefined;
}

/** Why a fact could not be had. */
export const UNKNOWN_CAUSES = ["not_allowed", "too_large", "too_slow", "unreadable", "unsupported"] as const;
export type UnknownCause = (typeof UNKNOWN_CAUSES)[number];

/** For one action. What is wanted beyond these stays unknown. */
export const MAX_FACTS = 500;
export const MAX_FACTS_BYTES = 400_000;
/** Each script that runs another takes a round. */
export const MAX_ROUNDS = 6;
export const MAX_WANT_LENGTH = 1024;

/** For package scripts. The server refuses a fact beyond these, so the gatherer keeps within them. */
export const MAX_PACKAGES = 100;
export const MAX_SCRIPTS = 2000;
export const MAX_LINE = 100_000;

export function keyOf({ kind, path, name = "" }: Want): string {
  return `${kind}\0${path}\0${name}`;
}

export function isWant(value: unknown): value is Want {
  const { kind, path, name = "" }: Readonly<Record<string, unknown>> = Object(value);
  return [kind, path, name].every((text) => typeof text === "string" && text.length <= MAX_WANT_LENGTH);
}
