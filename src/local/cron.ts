import { MINUTE } from "../platform/clock.ts";

/** The Worker's one schedule, and the only one that the local server runs. */
export const EVERY_MINUTE = "* * * * *";

/** Calls `fire` at the start of each minute, until the returned function is called. */
export function everyMinute(fire: (time: Date) => void): () => void {
  let timer: ReturnType<typeof setTimeout>;
  const waitForMinuteAfter = (moment: number): void => {
    const next = (Math.floor(moment / MINUTE) + 1) * MINUTE;
    timer = setTimeout(() => {
      fire(new Date(next));
      // A timer may wake a moment early, which must not fire the same minute twice.
      waitForMinuteAfter(Math.max(Date.now(), next));
    }, next - Date.now());
  };
  waitForMinuteAfter(Date.now());
  return () => clearTimeout(timer);
}
