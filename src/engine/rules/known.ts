import { SESSION_CONCERNS } from "../session/index.ts";
import { RULES } from "./index.ts";
import type { Concern } from "./rule.ts";

type KnownRule = Concern & { readonly description: string };

/** The engine's rules and its checks on sessions, by id. */
export const KNOWN_RULES: ReadonlyMap<string, KnownRule> = new Map(
  [...RULES, ...SESSION_CONCERNS].map((rule) => [rule.id, rule]),
);
