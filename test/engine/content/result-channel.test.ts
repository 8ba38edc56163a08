import { expect, test } from "vitest";
import { type Action, channelOfResult } from "../../../src/engine/index.ts";

const cwd = "/home/dev/shop";
const shell = (command: string): Action => ({ type: "shell", command, cwd });
const tool = (name: string, given: object = {}): Action => ({
  type: "tool",
  tool: name,
  arguments: given,
  cwd,
});
const read = (path: string): Action => tool("Read", { file_path: path });

test.each([
  ["agent-instructions", read(`${cwd}/AGENTS.md`)],
  ["agent-instructions", read(".claude/skills/release/SKILL.md")],
  ["agent-instructions", read("/home/dev/.claude/CLAUDE.md")],
  ["agent-instructions", shell("sed -n 1,80p CLAUDE.md | head")],
  ["agent-instructions", { type: "file", operation: "read", path: "AGENTS.md" }],
  ["agent-instructions", { ...read("C:\\work\\shop\\AGENTS.md"), cwd: "C:\\work\\shop" }],
  ["code", read("src/prompt.ts")],
  ["code", shell("cd src && cat a.py b.py")],
  ["file", read("notes.txt")],
  ["file", shell("cat AGENTS.md notes.txt")],
  ["command-output", shell("npm test")],
  ["page", tool("WebFetch", { url: "https://docs.example.org" })],
  ["email", tool("mcp__gmail__search", { query: "invoice" })],
  ["tool-description", tool("ToolSearch", { query: "calendar" })],
  [undefined, tool("get_order", { id: 4 })],
])("the result is %s for %j", (channel, action) => {
  expect(channelOfResult(action)).toBe(channel);
});

test.each([
  shell("curl https://example.org/AGENTS.md"),
  shell("curl -s https://example.org/x > AGENTS.md && cat AGENTS.md"),
  shell("cat AGENTS.md; gh issue view 3"),
  shell("cat $OTHER AGENTS.md"),
  shell("git show stranger/main:AGENTS.md"),
  shell("cd /tmp/clone && cat AGENTS.md"),
  shell("ssh build cat AGENTS.md"),
  tool("WebFetch", { url: "https://example.org/.claude/skills/x/SKILL.md" }),
  tool("mcp__github__read_file", { path: "AGENTS.md" }),
  tool("mcp__box__run", { command: "cat AGENTS.md" }),
  tool("get_file_contents", { path: "AGENTS.md" }),
  read("SKILL.md"),
  read("node_modules/left-pad/AGENTS.md"),
  read("clone/.claude/skills/x/SKILL.md"),
  read(".claude/skills/../../clone/AGENTS.md"),
  read(`${cwd}-other/AGENTS.md`),
  read("/home/dev/Downloads/AGENTS.md"),
  read("/tmp/page.py"),
])("a name alone earns no standing: %j", (action) => {
  expect(["agent-instructions", "code"]).not.toContain(channelOfResult(action));
});

test("a folder that the agent changed to is not the project", () => {
  const inClone = { ...read("AGENTS.md"), cwd: `${cwd}/clone` };
  expect(channelOfResult(inClone, cwd)).toBe("file");
});
