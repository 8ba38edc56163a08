import { expect, test } from "vitest";
import { replayDay } from "../../eval/coding-day.ts";
import { newUser, URL } from "./support/user.ts";

test("an ordinary coding day of 1,000 calls has at most three false stops", {
  timeout: 300_000,
}, async () => {
  const { agentKey, owner } = await newUser();
  const { calls, stops } = await replayDay(URL, agentKey);
  expect([calls, (await owner.getUsageSummary()).used]).toEqual([1000, 0]);
  expect((await owner.listLogs({ kind: "decision", limit: 1 })).entries[0].sessionId).toBeDefined();
  expect(stops.length, stops.join("\n")).toBeLessThanOrEqual(3);
});
