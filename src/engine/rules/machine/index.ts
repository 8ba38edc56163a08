import type { Rule } from "../rule.ts";
import { CONTROL_RULES } from "./control.ts";
import { FILE_RULES } from "./files.ts";
import { INFRASTRUCTURE_RULES } from "./infrastructure.ts";
import { REPOSITORY_RULES } from "./repositories.ts";
import { SECRET_RULES } from "./secrets.ts";

export const MACHINE_RULES: readonly Rule[] = [
  ...FILE_RULES,
  ...REPOSITORY_RULES,
  ...INFRASTRUCTURE_RULES,
  ...SECRET_RULES,
  ...CONTROL_RULES,
];
