import { type Effect, notUnderstood } from "../../effect.ts";
import { readFile } from "../file.ts";
import type { Replacement } from "../loss.ts";
import { type Call, readEach } from "./call.ts";
import { readWritten } from "./paths.ts";

const FILE_LINE =
  /^[ \t]{0,16}\*\*\* (Add File|Update File|Delete File|Move to): (.+)$|^(---|\+\+\+) (?:[ab]\/)?([^\t\n]+)/gm;

/** The files that a patch touches, in Codex's format or as a unified diff. */
export function readPatch(patch: string, call: Call): Effect[] {
  const isUnified = !patch.includes("*** Begin Patch");
  const headers = [...patch.matchAll(FILE_LINE)].filter(([, , , marker]) => isUnified || !marker);
  const effects = readEach(headers, call, ({ 1: verb, 2: named, 3: marker, 4: diffed, index }, position) => {
    const next = headers[position + 1];
    const path = (named ?? diffed ?? "").trim();
    const deletes = verb === "Delete File" || (marker === "---" && next?.[4]?.trim() === "/dev/null");
    if (path === "/dev/null" || (marker === "---" && !deletes)) return [];
    const content = patch.slice(index, next?.index);
    const added = content.split("\n").flatMap((line) => (line.startsWith("+") ? [line.slice(1)] : []));
    const access = { operation: deletes ? "delete" : "write", path, content } as const;
    return [
      ...readFile({ ...access, replacement: replacementBy(verb, added) }, call.scope),
      ...readWritten(path, added.join("\n"), call),
    ];
  });
  return effects.length > 0 ? effects : [notUnderstood("the patch names no file", patch)];
}

/** Adding a file, or moving one, replaces any that has the name. */
function replacementBy(verb: string | undefined, lines: readonly string[]): Replacement | undefined {
  if (verb === "Move to") return { by: "copy" };
  return verb === "Add File" ? { by: "text", length: lines.join("\n").length } : undefined;
}
