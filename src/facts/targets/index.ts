import type { TARGET_FACTS } from "../../engine/facts/targets.ts";
import type { Gatherers } from "../look.ts";

export const TARGET_GATHERERS: Gatherers<keyof typeof TARGET_FACTS> = {};
