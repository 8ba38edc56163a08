import { DAY, HOUR, MINUTE, SECOND } from "./clock.ts";
import { counted } from "./wording.ts";

const UNITS = Object.entries({ day: DAY, hour: HOUR, minute: MINUTE, second: SECOND });

/** Such as "45 seconds" or "1.5 hours". */
export function durationInWords(milliseconds: number): string {
  const [unit, length] = UNITS.find(([, each]) => milliseconds >= each) ?? [];
  return unit && length ? counted(Math.round((10 * milliseconds) / length) / 10, unit) : "under a second";
}
