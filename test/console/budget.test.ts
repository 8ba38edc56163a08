import { expect, test } from "vitest";
import { POLLS_A_MINUTE, PollingBudget } from "../../src/console/data/budget.ts";

test("however often it is asked, no minute holds more than its share", () => {
  const budget = new PollingBudget();
  const granted = Array.from({ length: 1800 }, (_, tick) => tick * 100).filter((now) => budget.take(now));
  expect(granted).toHaveLength(3 * POLLS_A_MINUTE);
  for (const [index, at] of granted.slice(POLLS_A_MINUTE).entries()) {
    expect(at - granted[index]).toBeGreaterThanOrEqual(60_000);
  }
});

test.each([
  [{ "x-ratelimit-remaining": "5" }, 20_000],
  [{ "x-ratelimit-remaining": "0", "retry-after": "45" }, 45_000],
  [{ "x-ratelimit-remaining": "100" }, 0],
  [{}, 0],
])("after %j it pauses for %i ms", (headers, pause) => {
  const budget = new PollingBudget();
  budget.observe(new Headers(headers), 1000);
  expect([budget.take(999 + pause), budget.take(1000 + pause)]).toEqual([false, true]);
});

test("a route with its own window is polled during a pause, within the same share", () => {
  const budget = new PollingBudget();
  budget.observe(new Headers({ "retry-after": "45" }), 0);
  const granted = Array.from({ length: 100 }, (_, now) => budget.take(now, { hasOwnWindow: true }));
  expect(granted.filter(Boolean)).toHaveLength(POLLS_A_MINUTE);
});
