import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

const COMMENT = "# Gatehouse's hooks, which hold this machine's paths";

/** Keeps a file of the current folder from `git stash -u`, `git clean` and `git add`, or stops doing so. */
export function setExcluded(path: string, isExcluded: boolean): void {
  const { status, stdout } = spawnSync("git", ["rev-parse", "--git-path", "info/exclude", "--show-prefix"], {
    encoding: "utf8",
  });
  const [file, prefix = ""] = status === 0 ? stdout.split("\n") : [];
  if (!file) return;

  const entry = `\n${COMMENT}\n/${(prefix + path).replace(/[\\*?[]/g, "\\$&")}\n`;
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  if (text.includes(entry) === isExcluded) return;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, isExcluded ? text + entry : withoutEntry(text, entry));
}

/** What came before the entry may lack a line end, and must not run into what was added after it. */
function withoutEntry(text: string, entry: string): string {
  const [before = "", after = ""] = text.split(entry);
  return before + (after && /[^\n]$/.test(before) ? "\n" : "") + after;
}
