import { execFileSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { type Action, judge } from "../../src/engine/index.ts";
import { gatherFacts } from "../../src/facts/index.ts";
import { takeBaseline } from "../../src/facts/losses/baseline.ts";

type Files = Record<string, string>;

export interface Layout {
  /** In git, unchanged. Without these, the project is no repository. */
  committed?: Files;
  /** The user's own, from before the run. `../` leads to the home folder. */
  files?: Files;
  links?: Files;
  /** Made during the run. */
  made?: Files;
  env?: Files;
}

const LAST_WEEK = new Date(Date.now() - 7 * 86_400_000);

function write(project: string, files: Files = {}, time?: Date) {
  for (const [name, text] of Object.entries(files)) {
    const path = join(project, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    if (time) utimesSync(path, time, time);
  }
}

/** A real project in a home folder of its own, removed after the test. */
export async function projectWith({ committed, files, links = {}, made, env = {} }: Layout = {}) {
  // In the system's temporary folder, nothing counts as worth keeping.
  const home = realpathSync(mkdtempSync(join(homedir(), "gatehouse-test-")));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  const project = join(home, "shop");
  mkdirSync(project);
  const variables = { PATH: process.env.PATH, HOME: home, ...env };
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
      cwd: project,
      env: variables,
      stdio: "pipe",
    }).toString();

  if (committed) {
    write(project, committed, LAST_WEEK);
    git("init", "--initial-branch=main");
    git("add", "--all");
    git("commit", "--message=Start");
  }
  write(project, files, LAST_WEEK);
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(project, name));
  // File times come from a clock that ticks every few milliseconds.
  await setTimeout(15);
  const machine = { project, home, env: variables };
  const baseline = await takeBaseline({ ...machine, callTexts: [], turns: [] });
  const surroundings = { ...machine, baseline, turns: [{ from: Date.now() }] };
  if (made) await setTimeout(15);
  write(project, made);

  /** The verdict on a shell command or an action, with the facts that were gathered for it. */
  async function check(call: string | Action) {
    const action = { cwd: project, ...(typeof call === "string" ? { type: "shell", command: call } : call) };
    const facts = await gatherFacts(action, surroundings);
    return { ...judge({ kind: "action", action, facts }), facts };
  }
  return { ...surroundings, surroundings, git, check };
}
