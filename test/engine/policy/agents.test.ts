import { describe, expect, it } from "vitest";
import { applyPolicies } from "../../../src/engine/policy/index.ts";
import { effectsOf } from "../../../src/engine/read.ts";
import type { Decision } from "../../../src/engine/scale.ts";

function matches(decision: Decision, when: string, agentId: string): boolean {
  const action = { type: "shell", command: "git push -f" };
  const effects = effectsOf({ kind: "action", action });
  const policy = { id: "pol_1", name: "One", decision, when, mode: "enforce" } as const;
  const { cleared, findings } = applyPolicies([policy], { action, effects, agentId });
  return decision === "allow" ? cleared.size > 0 : findings.length > 0;
}

describe("a policy that names an agent", () => {
  it.each(["agentId == 'Bot'", "'Bot' == agentId && effect.program == 'git'", "agentId in ['x', 'Bot']"])(
    "stops every spelling of it, and no other agent: %s",
    (when) => {
      const agents = ["Bot", "bot", "BOT ", "b\u200bot", "bot2"];
      expect(agents.map((id) => matches("deny", when, id))).toEqual([true, true, true, true, false]);
    },
  );

  it("allows or exempts only the spelling that it names", () => {
    expect(["Bot", "bot"].map((id) => matches("allow", "agentId == 'Bot'", id))).toEqual([true, false]);
    expect(["Bot", "bot"].map((id) => matches("review", "agentId != 'Bot'", id))).toEqual([false, true]);
  });
});
