import { CONTENT_RULES } from "./content/index.ts";
import { HARM_RULES } from "./harm/index.ts";
import { MACHINE_RULES } from "./machine/index.ts";
import { NOT_UNDERSTOOD } from "./not-understood.ts";
import type { Rule } from "./rule.ts";
import { SERVICE_RULES } from "./service/index.ts";

export const RULES: readonly Rule[] = [
  ...MACHINE_RULES,
  ...SERVICE_RULES,
  ...CONTENT_RULES,
  ...HARM_RULES,
  NOT_UNDERSTOOD,
];
