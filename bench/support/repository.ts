import { execFileSync } from "node:child_process";
import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const FILES_PER_FOLDER = 100;
/** Git reads every file that is as new as its index, which no repository in use has. */
const YESTERDAY = new Date(Date.now() - 86_400_000);

const TOP_FILES = {
  "package.json": JSON.stringify({ scripts: { pretest: "sh prepare.sh", test: "vitest run" } }),
  "prepare.sh": "set -e\nmkdir -p dist\nrm -rf dist/cache\n",
  Makefile: "test:\n\tgo test ./...\n",
  ".env": "DATABASE_URL=postgresql://localhost/shop_dev\n",
  ".gitignore": ".env\ndist\n",
};

/** A clean git repository with this many files, under `packages/p0`, `packages/p1` and so on. */
export function makeRepository(folder: string, files: number): void {
  const sources = Array.from({ length: files }, (_, index) => [
    `packages/p${Math.floor(index / FILES_PER_FOLDER)}/file${index}.ts`,
    `export const value = ${index};\n`,
  ]);
  for (const [name = "", text = ""] of [...Object.entries(TOP_FILES), ...sources]) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    utimesSync(path, YESTERDAY, YESTERDAY);
  }
  const settings = ["user.name=Bench", "user.email=bench@example.com", "gc.auto=0", "core.fsync=none"];
  for (const args of [["init"], ["add", "--all"], ["commit", "--message=Start"]]) {
    execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], {
      cwd: folder,
      stdio: "ignore",
    });
  }
}
