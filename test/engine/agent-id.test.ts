import { describe, expect, it } from "vitest";
import { isSameAgent, normalizeAgentId } from "../../src/engine/agent-id.ts";

describe("agent ids", () => {
  it.each([
    ["deploy-bot", "Deploy-BOT"],
    ["deploy-bot", " deploy-bot\t\r\n"],
    ["deploy-bot", "deploy-bot\u00a0\u3000\u2800\u0085"],
    ["deploy-bot", "\ufeffdep\u200bloy\u00ad-bot\u{e0041}\u0000\u3164"],
    ["deploy-bot", "ｄｅｐｌｏｙ－𝐁ot"],
    ["deploy bot", "deploy \u200b\n bot"],
    ["caf\u00e9", "CAFE\u200d\u0301"],
    ["straße", "STRASSE"],
    ["οδος", "ΟΔΟΣ "],
  ])("takes %j and %j for one agent", (first, second) => {
    expect(isSameAgent(first, second)).toBe(true);
    expect(normalizeAgentId(normalizeAgentId(second))).toBe(normalizeAgentId(first));
  });

  it.each([
    ["deploy-bot", "deploy_bot"],
    ["deploy bot", "deploybot"],
    ["café", "cafe"],
    ["", undefined],
    ["bot", null],
  ])("keeps %j and %j apart", (first, second) => {
    expect(isSameAgent(first, second)).toBe(false);
  });

  it("takes two requests without an agent for the same", () => {
    expect(isSameAgent(null, undefined)).toBe(true);
  });
});
