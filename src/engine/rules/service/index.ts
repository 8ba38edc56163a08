import type { Rule } from "../rule.ts";
import { DATA_RULES } from "./data.ts";
import { DISCLOSURE_RULES } from "./disclosure.ts";
import { MONEY_RULES } from "./money.ts";
import { NETWORK_RULES } from "./network.ts";
import { SAFETY_RULES } from "./safety.ts";

export const SERVICE_RULES: readonly Rule[] = [
  ...DATA_RULES,
  ...NETWORK_RULES,
  ...DISCLOSURE_RULES,
  ...MONEY_RULES,
  ...SAFETY_RULES,
];
