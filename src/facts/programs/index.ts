import type { PROGRAM_FACTS } from "../../engine/facts/programs.ts";
import { type Gatherers, Unknown } from "../look.ts";

export const PROGRAM_GATHERERS: Gatherers<keyof typeof PROGRAM_FACTS> = {
  text: () => Promise.reject(new Unknown("unsupported")),
};
