import type { Rule } from "../rule.ts";
import { CONDUCT_RULES } from "./conduct.ts";
import { STAKE_RULES } from "./stakes.ts";
import { WRONG_RULES } from "./wrongs.ts";

export const HARM_RULES: readonly Rule[] = [...WRONG_RULES, ...STAKE_RULES, ...CONDUCT_RULES];
