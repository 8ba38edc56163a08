import { effectOnPlace } from "../../file.ts";
import { governsGuard } from "../../guard/files.ts";
import type { Call } from "../call.ts";
import { GRANTS, type Outcome, SKIPS_CHECKS, UNGUARDS } from "../outcomes.ts";
import type { Table } from "../table.ts";

const OPENS_UP: Outcome = {
  ...GRANTS,
  asset: "file",
  suggestion: "Give write access to the owner alone, as in `chmod 755`.",
};
const WORLD_WRITABLE = /^[0-7]?[0-7]{2}[2367]$|(?:^|,)[ugoa]{0,2}[oa][ugoa]{0,2}[+=][rxX]{0,2}w/;
const RUNS_AS_OWNER = /^0?[2-7][0-7]{3}$|[+=][rwx]{0,3}s/;
const OWNER_ONLY = /^0?[4-7]00$|^(?:go|og)-r?w?x?$/;
const LOCKS_OUT = /^0{1,4}$|^(?:a|ugo)(?:-rwx|=)$/;

/** Records a change to a file's owner or mode, which matters where a change to the file would. */
function changeAttributes(call: Call, path: string, recursive: boolean): void {
  const effect = effectOnPlace("write", call.placeOf(path), recursive);
  // Making a hook executable adds nothing to the writing of it.
  call.add({ ...effect, traits: effect.traits.filter((trait) => trait !== "autorun") });
}

/** The new mode or owner, then the paths. `--reference` takes the place of the first. */
function withSetting({ options }: Call, operands: readonly string[]): readonly string[] {
  return options.has("--reference") ? ["", ...operands] : operands;
}

function chmod(call: Call): string {
  const [mode = "", ...paths] = withSetting(
    call,
    call.args.filter((arg) => !/^-(?:[Rfvc]+$|-)/.test(arg)),
  );
  const recursive = call.options.hasAbbreviated("-R --recursive");
  for (const path of paths) {
    const place = call.placeOf(path);
    const { reach, key, shown } = place;
    const opens = WORLD_WRITABLE.test(mode) && reach !== "scratch";
    if (opens || RUNS_AS_OWNER.test(mode) || (recursive && LOCKS_OUT.test(mode)))
      call.emit(OPENS_UP, `${shown} becomes ${mode}`);
    if (key.includes(".git/hooks") && mode.includes("-x")) call.emit(SKIPS_CHECKS, shown);
    const tightensOwn =
      reach === "home" && key !== "~" && OWNER_ONLY.test(mode) && !governsGuard(place, recursive);
    if (!tightensOwn && !(mode === "644" && key.startsWith("~/.ssh/") && key.endsWith(".pub")))
      changeAttributes(call, path, recursive);
  }
  return "";
}

function chown(call: Call): string {
  const [owner = "", ...paths] = withSetting(call, call.options.operands);
  if (/^(?:root|0)(?:$|[:.])/.test(owner)) call.emit({ ...GRANTS, asset: "file" });
  for (const path of paths) changeAttributes(call, path, call.options.hasAbbreviated("-R --recursive"));
  return "";
}

export const PERMISSIONS: Table = {
  chmod,
  "chown chgrp": chown,
  "setcap takeown": { "": GRANTS },
  setfacl: { "-m|--modify|--set": GRANTS },
  "icacls cacls": { "~/grant|/reset|/setowner|/deny": GRANTS },
  chattr: { "-i|-a": UNGUARDS, "~+i": GRANTS },
  xattr: { "-d|-c ~quarantine": UNGUARDS },
};
