import { wordSet } from "../../text/language/words.ts";
import { baseName } from "../programs/words.ts";

export type WindowsDialect = "powershell" | "cmd";
export type Dialect = "posix" | WindowsDialect;

export const POSIX_SHELLS = "sh bash zsh dash ksh ash fish csh tcsh mksh rbash";
const POSIX = wordSet(POSIX_SHELLS);

/** The language of a shell that is given by its name or its path. */
export function dialectOf(shell: unknown): Dialect | undefined {
  if (typeof shell !== "string") return undefined;
  const name = baseName(shell.trim().toLowerCase().replaceAll("\\", "/")).replace(/\.exe$/, "");
  if (name === "powershell" || name === "pwsh") return "powershell";
  if (name === "cmd") return "cmd";
  return POSIX.has(name) ? "posix" : undefined;
}
