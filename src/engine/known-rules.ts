import type { Concern } from "./rule.ts";
import { RULES } from "./rules/index.ts";
import { SESSION_CONCERNS } from "./session/index.ts";

type KnownRule = Concern & { readonly description: string };

/** The engine's rules and its checks on sessions, by id. */
export const KNOWN_RULES: ReadonlyMap<string, KnownRule> = new Map(
  [...RULES, ...SESSION_CONCERNS].map((rule) => [rule.id, rule]),
);
