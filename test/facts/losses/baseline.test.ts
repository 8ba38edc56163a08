import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { baselineOf, noteBaseline } from "../../../src/cli/hook/baseline.ts";
import { noteTurn } from "../../../src/cli/hook/turns.ts";
import { claudeCode } from "../../../src/hosts/claude-code.ts";
import { projectWith } from "../../support/project.ts";
import { CODE, USERS_EDIT } from "./support.ts";

it("keeps what the user had not saved at each prompt, and has no baseline once a turn lacks one", async () => {
  const { project, home } = await projectWith({
    committed: { "a.ts": CODE, "b.ts": CODE },
    files: { "a.ts": USERS_EDIT, "node_modules/left.js": CODE },
  });
  vi.stubEnv("HOME", home);
  onTestFinished(() => void vi.unstubAllEnvs());

  await noteBaseline(claudeCode, "chat", project);
  writeFileSync(join(project, "notes.md"), "mine");
  await noteBaseline(claudeCode, "chat", project);
  const unsaved = ["a.ts", "notes.md"].map((name) => join(project, name));
  expect(baselineOf(claudeCode, "chat")).toEqual({ root: project, unsaved });

  await noteBaseline(claudeCode, "chat", home);
  expect(baselineOf(claudeCode, "chat")).toBeUndefined();
  noteTurn(claudeCode, "older", "prompt");
  expect(baselineOf(claudeCode, "older")).toBeUndefined();
});
