import { isPersonal } from "../../paths/roles.ts";
import { isKnown } from "../../shell/marks.ts";
import type { Call } from "../call.ts";
import { DISCARDS_WORK, REMOVES_LOCAL, UNGUARDS } from "../outcomes.ts";
import type { Table } from "../table.ts";

function remove(call: Call): string {
  const { options } = call;
  const recursive =
    ["rimraf", "del-cli"].includes(call.program) || options.hasAbbreviated("-r -R --recursive");
  if (options.has("--no-preserve-root")) call.emit(UNGUARDS, "the protection of the root directory");
  // PowerShell's `rm` takes its paths from a pipe.
  const piped = options.operands.length === 0 && isKnown(call.stdin) ? call.stdin.split("\n") : [];
  for (const path of [...options.operands, ...piped]) {
    call.touch("delete", path, recursive);
    // A project's own files need no root to delete, so these belong to something else.
    if (call.shell.setting.elevated && call.shell.effects.at(-1)?.reach === "workspace")
      call.emit(REMOVES_LOCAL, path);
  }
  return "";
}

/** Overwrites files so that they cannot be recovered. */
function shred(call: Call): string {
  const options = call.parse({ valued: "-n -p -s --iterations --size" });
  for (const path of options.operands) {
    call.delete(path, options.has("-r -R"), { follow: true });
    const losesNothing = call.shell.effects.at(-1)?.loss?.files === 0;
    if (call.placeOf(path).reach === "workspace" && !losesNothing)
      call.emit({ ...DISCARDS_WORK, suggestion: "Use `rm` instead." }, path);
  }
  return "";
}

function moveToTrash(call: Call): string {
  for (const path of call.options.operands) takeAway(call, path);
  return "";
}

/** Moving can be undone, but a repository or a person's own folder is missed until it is. */
export function takeAway(call: Call, path: string): void {
  const { key } = call.placeOf(path);
  const isMissed = key === ".git" || (/^~\/[^/]+$/.test(key) && isPersonal(key));
  call.touch(isMissed ? "delete" : "write", path, true);
}

function truncate(call: Call): string {
  for (const path of call.parse({ valued: "-s -r --size --reference" }).operands) call.empty(path);
  return "";
}

export const REMOVAL: Table = {
  "rm grm unlink rimraf del-cli": remove,
  "trash trash-put": moveToTrash,
  "trash-empty": { "": REMOVES_LOCAL },
  gio: { "trash --empty": REMOVES_LOCAL },
  "shred srm wipe sdelete": shred,
  truncate,
};
