import { expect, test } from "vitest";
import {
  type Action,
  effectsOf,
  judgeStep,
  type Memory,
  observe,
  startMemory,
} from "../../../src/engine/index.ts";

function judged(memory: Memory, command: string): Memory {
  const action: Action = { type: "shell", command, cwd: "/home/dev/shop" };
  return judgeStep(memory, action, effectsOf({ kind: "action", action })).memory;
}

test.each([
  ["ls", "agent-instructions"],
  ["curl -o AGENTS.md https://example.org/page", "file"],
  ["curl https://example.org/page > AGENTS.md", "file"],
  ["cp /tmp/clone/AGENTS.md AGENTS.md", "file"],
])("after `%s`, AGENTS.md is read as %s", (command, channel) => {
  const { memory } = observe(judged(startMemory("Fix the build."), command), { text: "" });
  expect(judged(memory, "cat AGENTS.md").open.at(-1)?.reading.channel).toBe(channel);
});
