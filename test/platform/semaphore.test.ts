import { afterEach, expect, test, vi } from "vitest";
import { Semaphore } from "../../src/platform/semaphore.ts";

const forever = () => new Promise(() => {});

afterEach(() => vi.useRealTimers());

test("work keeps its place for as long as it runs", async () => {
  vi.useFakeTimers();
  const semaphore = new Semaphore(1);
  const next = vi.fn(forever);
  void semaphore.run(forever);
  void semaphore.run(next);
  await vi.advanceTimersByTimeAsync(40_000);
  expect(next).not.toHaveBeenCalled();
});

test("a cancelled invocation, whose timers stop, loses its place within seconds", async () => {
  vi.useFakeTimers();
  const semaphore = new Semaphore(1);
  const next = vi.fn(forever);
  void semaphore.run(forever);
  vi.clearAllTimers();
  void semaphore.run(next);
  await vi.advanceTimersByTimeAsync(3000);
  expect(next).toHaveBeenCalled();
});
