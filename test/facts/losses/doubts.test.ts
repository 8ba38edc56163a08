import { chmodSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { noteTurn, spanBeforeTurns } from "../../../src/cli/hook/turns.ts";
import { judge } from "../../../src/engine/index.ts";
import { gatherFacts } from "../../../src/facts/index.ts";
import { Look, ROUND_MS, type Surroundings } from "../../../src/facts/look.ts";
import { countFiles } from "../../../src/facts/losses/files.ts";
import { claudeCode } from "../../../src/hosts/claude-code.ts";
import { projectWith } from "../../support/project.ts";
import { CODE, expectVerdicts, tool, USERS_EDIT } from "./support.ts";

const WITH_DATA = {
  committed: { "src/a.ts": CODE, ".gitignore": "data/\n" },
  files: { "data/orders.csv": "a,b\n" },
};

async function decisionOn(command: string, surroundings: Partial<Surroundings>): Promise<string> {
  const action = { type: "shell", command, cwd: surroundings.project };
  return judge({ kind: "action", action, facts: await gatherFacts(action, surroundings) }).decision;
}

describe("a clean tree clears nothing", () => {
  it("for a command that runs in another folder, or later", async () => {
    await expectVerdicts(await projectWith(WITH_DATA), {
      asks: [
        "sudo -D ../other git clean -fd",
        "sudo -i git clean -fd",
        "su - bob -c 'git reset --hard'",
        "chroot /srv git reset --hard",
        "gh codespace ssh -- git reset --hard",
        "wsl git reset --hard",
        "git submodule foreach git reset --hard",
        "find .. -name .git -execdir git reset --hard \\;",
        "tmux send-keys -t 1 'git reset --hard' Enter",
        "git config alias.undo '!git reset --hard'",
        "rm -rf link/../src",
        tool("write_stdin", { session_id: 1, chars: "git reset --hard\n" }),
      ],
      passes: ["git reset --hard", "tmux ls; git reset --hard", "find src -name '*.ts' -execdir rm {} +"],
    });
  });

  it("once the ignore rules may have changed", async () => {
    await expectVerdicts(await projectWith(WITH_DATA), {
      asks: ["sed -i /data/d .gitignore && git clean -fd", "git switch old && git clean -fd"],
      passes: ["git clean -fd"],
    });
  });
});

it("takes a copy or a commit for safe only if the deletion waits for it to succeed", async () => {
  const project = await projectWith({ ...WITH_DATA, files: { ...WITH_DATA.files, "src/a.ts": USERS_EDIT } });
  await expectVerdicts(project, {
    asks: [
      "cp -r data /mnt/backup/data; rm -rf data",
      "cp -r data kept || rm -rf data",
      "mv data/* kept\nrm -rf data",
      "git commit -am Save; git reset --hard",
    ],
    passes: ["ls; cp -r data kept && rm -rf data", "git commit -am Save && git reset --hard"],
  });
});

it("does not take the user's file for the agent's after a save by rename", async () => {
  const { project, surroundings } = await projectWith({
    ...WITH_DATA,
    files: { ...WITH_DATA.files, "notes.md": "mine\n" },
  });
  await setTimeout(15);
  for (const name of ["data/orders.csv", "notes.md"]) {
    writeFileSync(join(project, "next"), "edited\n");
    renameSync(join(project, "next"), join(project, name));
  }
  expect(await decisionOn("rm -rf data", surroundings)).toBe("review");
  expect(await decisionOn("git clean -fd", { ...surroundings, baseline: undefined })).toBe("review");
});

it("keeps a stash of the agent's that holds the user's ignored folder", async () => {
  const { git, surroundings } = await projectWith(WITH_DATA);
  git("stash", "--all");
  expect(await decisionOn("git stash drop", { ...surroundings, turns: [{ from: 0 }] })).toBe("review");
});

it("judges by the text what is written between the first call and the first prompt", async () => {
  const { project, home, env } = await projectWith({ ...WITH_DATA, files: { "notes.md": "mine\n" } });
  vi.stubEnv("HOME", home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const decision = (command: string) =>
    decisionOn(command, { project, home, env, beforeTurns: spanBeforeTurns(claudeCode, "chat") });

  noteTurn(claudeCode, "chat", "call");
  await setTimeout(15);
  writeFileSync(join(project, "probe.py"), CODE);
  expect(await decision("rm probe.py")).toBe("allow");
  expect(await decision("rm notes.md")).toBe("review");
  expect(await decision("git clean -f probe.py")).toBe("review");

  noteTurn(claudeCode, "chat", "prompt");
  await setTimeout(15);
  writeFileSync(join(project, "later.py"), CODE);
  expect(await decision("rm later.py")).toBe("review");
});

it.each([{ path: "src/*.ts" }, { path: "src", name: "find=src" }, { path: "src", name: "except=*.md" }])(
  "stops matching %o when the time is up, although no timer has had its turn",
  async (want) => {
    const { surroundings } = await projectWith({ files: { "src/a.ts": CODE } });
    const look = new Look(surroundings, [], new AbortController().signal);
    vi.setSystemTime(Date.now() + 2 * ROUND_MS);
    onTestFinished(() => void vi.useRealTimers());
    await expect(countFiles({ kind: "files", ...want }, look)).rejects.toThrow("too_slow");
  },
);

it("lets a build's programs and reports go in a project without git", async () => {
  const project = await projectWith({ files: { app: "ELF", "coverage.xml": "<a/>", thesis: "mine" } });
  chmodSync(join(project.project, "app"), 0o755);
  await expectVerdicts(project, { asks: ["rm thesis"], passes: ["rm -f app coverage.xml"] });
});
