import { realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, isAbsolute, relative } from "node:path";
import { type Look, Unknown } from "../look.ts";
import { nullIfMissing, readText } from "../read-text.ts";

const MAX_SETTINGS_BYTES = 256_000;

export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return !/^\.\.(?:[/\\]|$)/.test(way) && !isAbsolute(way);
}

/** Whether the file is in the project or a temporary folder, in a folder above the project, or named by the call. */
export function isProjectSetting(path: string, { surroundings: { project, callTexts } }: Look): boolean {
  if (isInside(path, project) || isInside(path, tmpdir())) return true;
  if (basename(path).startsWith(".env") && isInside(project, dirname(path))) return true;
  const ending = `${basename(dirname(path))}/${basename(path)}`;
  return callTexts.some((text) => text.replaceAll("\\", "/").includes(ending));
}

/** Null if there is no such file. The text never leaves the machine, so a link may lead anywhere. */
export async function readSettings(path: string, look: Look): Promise<string | null> {
  if (!isProjectSetting(path, look)) throw new Unknown("not_allowed");
  const text = await readText(path, MAX_SETTINGS_BYTES);
  // The engine spells paths without a drive, so a missing folder may be a path that was misspelled.
  const isMisplaced = text === null && !isInside(path, look.surroundings.project);
  if (isMisplaced && !(await realpath(dirname(path)).catch(nullIfMissing))) throw new Unknown("unreadable");
  return text?.replace(/\r\n?/g, "\n") ?? null;
}
