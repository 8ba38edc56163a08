import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions } from "playwright-core";

const PROGRAM_NAMES = ["chromium", "chromium-browser", "google-chrome"];
const OFFLINE_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** How to start the machine's own Chromium, without its calls home. */
export function chromiumOptions(): Pick<LaunchOptions, "executablePath" | "args"> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = PROGRAM_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath)
    throw new Error("There is no chromium on PATH. Install it, or set CHROMIUM to its program.");
  return { executablePath, args: OFFLINE_FLAGS };
}
