// Judges every script, package script and make target of real projects, with facts, and lists the stops.
// Nothing of theirs is run. Usage: node eval/scripts.ts FOLDER…
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { quoted } from "../src/engine/actions/programs/embedded.ts";
import { judge } from "../src/engine/index.ts";
import { gatherFacts } from "../src/facts/index.ts";

const IS_PROGRAM = /^#!|^if __name__ ==/m;
const TARGET = /^([a-z][\w-]*):(?!=)/gim;

interface Command {
  readonly sort: "shell" | "python" | "node" | "package" | "make";
  readonly cwd: string;
  readonly command: string;
}

function commandsFor(path: string): Command[] {
  const name = basename(path);
  const as = (sort: Command["sort"], commands: string[]): Command[] =>
    commands.map((command) => ({ sort, cwd: dirname(path), command }));
  const text = (): string => readFileSync(path, "utf8");
  // Unknown arguments leave every branch open.
  const start = `${quoted(name)} "$@"`;
  if (/\.(?:sh|bash)$/.test(name)) return as("shell", [`bash ${start}`]);
  if (name.endsWith(".py") && IS_PROGRAM.test(text())) return as("python", [`python3 ${start}`]);
  if (/\.[cm]?js$/.test(name) && text().startsWith("#!")) return as("node", [`node ${start}`]);
  if (name === "package.json")
    return as(
      "package",
      scriptsIn(text()).map((script) => `npm run ${quoted(script)}`),
    );
  const targets =
    name === "Makefile" ? [...text().matchAll(TARGET)].map(([, target]) => `make ${target}`) : [];
  return as("make", [...new Set(targets)]);
}

function scriptsIn(manifest: string): string[] {
  try {
    return Object.keys(JSON.parse(manifest).scripts ?? {});
  } catch {
    // Test fixtures hold broken ones.
    return [];
  }
}

/** A copy of the project as a fresh clone would be: in a home folder, with everything committed. */
function checkOut(source: string, home: string): string {
  const project = mkdtempSync(join(home, "project-"));
  cpSync(source, project, {
    recursive: true,
    verbatimSymlinks: true,
    filter: (path) => basename(path) !== ".git",
  });
  const settings = ["-c", "user.name=Eval", "-c", "user.email=eval@example.com", "-c", "core.compression=0"];
  for (const args of ["init", "add --all --force", "commit --message=Start"])
    execFileSync("git", [...settings, ...args.split(" ")], { cwd: project, stdio: "ignore" });
  return project;
}

const home = mkdtempSync(join(homedir(), "gatehouse-eval-"));
const counts: Record<string, { judged: number; read: number; stopped: number; "by text alone": number }> = {};
try {
  for (const source of process.argv.slice(2)) {
    const project = checkOut(source, home);
    const files = readdirSync(project, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    for (const { sort, cwd, command } of files.flatMap((file) =>
      commandsFor(join(file.parentPath, file.name)),
    )) {
      const action = { type: "shell", command, cwd };
      const facts = await gatherFacts(action, { home, env: { PATH: process.env.PATH, HOME: home } });
      const verdict = judge({ kind: "action", action, facts });
      const wasStopped = judge({ kind: "action", action }).decision !== "allow";
      counts[sort] ??= { judged: 0, read: 0, stopped: 0, "by text alone": 0 };
      counts[sort].judged++;
      if (facts.some(({ kind, value }) => value && (kind === "text" || kind === "package_scripts")))
        counts[sort].read++;
      if (wasStopped) counts[sort]["by text alone"]++;
      if (verdict.decision === "allow") continue;
      counts[sort].stopped++;
      const [finding] = verdict.findings;
      const place = basename(source) + cwd.slice(project.length);
      console.log(
        [finding?.concern.id, place, command, finding?.message, finding?.evidence]
          .join(" | ")
          .replaceAll("\n", " "),
      );
    }
  }
} finally {
  rmSync(home, { recursive: true, force: true });
}
console.table(counts);
