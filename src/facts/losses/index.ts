import type { LOSS_FACTS } from "../../engine/facts/losses.ts";
import type { Gatherers } from "../look.ts";

export const LOSS_GATHERERS: Gatherers<keyof typeof LOSS_FACTS> = {};
