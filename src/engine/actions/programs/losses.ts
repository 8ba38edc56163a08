// What a command's deletions and overwrites would take, given what the command line has done before it.
import type { Effect } from "../../effect.ts";
import type { Census } from "../../facts/losses.ts";
import { type FileSelection, nameOf } from "../../facts/losses-terms.ts";
import { effectOnPlace, effectsBehindLink } from "../file.ts";
import {
  doubted,
  ENTERS_LINK,
  isIrreplaceable,
  isRewrite,
  isWorthALook,
  merged,
  onlyCopiesIn,
  type Replacement,
  withCensus,
  without,
} from "../loss.ts";
import { type Place, placeOf } from "../paths/place.ts";
import type { Selection } from "../shell/changes.ts";
import { isKnown } from "../shell/marks.ts";
import type { Shell } from "../shell/state.ts";

type Impact = Omit<Effect, "evidence">;

/** If the name before `..` is a link, this leads somewhere other than the path that was looked at. */
const CLIMBS_BACK = /[^./]\/\.\.(?:\/|$)/;

export interface Overwrite extends Replacement, Pick<FileSelection, "from" | "onto" | "follow"> {
  /** The new content may have been worked out from the old, if the command line has read that. */
  readonly mayBeEdit?: boolean;
}

/** The effects of deleting a path, its own last. `selection` says what goes, if that is not simply the path. */
export function deletionOf(
  shell: Shell,
  path: string,
  place: Place,
  recursive: boolean,
  selection?: Partial<Selection>,
): Impact[] {
  const effect = effectOnPlace("delete", place, recursive);
  if (!shell.canLookUp || effect.asset === "repository" || effect.traits.includes("vital")) return [effect];
  const search = shell.changes.searches.get(path);
  const meant = { path, shallow: !recursive, follow: ENTERS_LINK.test(path), ...search, ...selection };
  const isOwnLink = !meant.follow && shell.isLink(meant.path);
  if (isOwnLink) return [effect];

  const census = censusOf(shell, meant, isWorthALook(place, meant.follow, recursive));
  const takesAll = !meant.find && !meant.mirror;
  return [
    ...effectsBehindLink(effect, census, shell.project, recursive && takesAll),
    withCensus(effect, place, census),
  ];
}

/** The effects of replacing what is at a path, its own last. */
export function overwriteOf(shell: Shell, path: string, place: Place, overwrite: Overwrite): Impact[] {
  const effect = effectOnPlace("write", place, false);
  const { by, from, onto, mayBeEdit, follow = true } = overwrite;
  // A script that is run again writes its own output again.
  const isOwnOutput = shell.sources.isInFile && by !== "copy" && !isIrreplaceable(place);
  if (!shell.canLookUp || isOwnOutput || isGuarded(shell, path, from)) return [effect];

  const meant = { path, follow, ...(from === undefined ? { shallow: true } : { from, onto }) };
  const census = censusOf(shell, meant, isWorthALook(place, true, false));
  const losesFiles = census !== undefined && onlyCopiesIn(census).files > 0;
  const isEdit = losesFiles && (isRewrite(place, census, overwrite) || (mayBeEdit && wasRead(shell, effect)));
  return [
    ...effectsBehindLink(effect, census, shell.project, false),
    isEdit ? effect : withCensus(effect, place, census),
  ];
}

function wasRead(shell: Shell, file: Impact): boolean {
  shell.spend(shell.effects.length);
  return shell.effects.some(({ kind, target }) => kind === "read" && target === file.target);
}

/** As in `[ -f .env ] || cp .env.example .env`. */
function isGuarded(shell: Shell, path: string, from: string | undefined): boolean {
  const { tested } = shell.changes;
  if (tested.size === 0) return false;
  const inside = from?.slice(from.lastIndexOf("/") + 1) ?? "";
  return tested.has(shell.resolve(path)) || tested.has(shell.resolve(`${path}/${inside}`));
}

/** Counts the files where they were before the command line, less those that it has saved. */
function censusOf(
  shell: Shell,
  { path, spares = [], ...selection }: Selection,
  isWorthIt: boolean,
): Census | undefined {
  const { changes } = shell;
  const resolved = shell.resolve(path);
  changes.noteChange(resolved);
  const isCopy = selection.from !== undefined && !selection.mirror;
  const brought = isCopy ? movedOnto(shell, resolved) : changes.noteLoss(resolved);
  const { shallow = isCopy, find } = selection;
  const census = merged([
    isWorthIt ? count(shell, resolved, selection) : undefined,
    ...brought.map((origin) => {
      const isWanted = isWorthALook(placeOf(origin, shell.project), false, false);
      return isWanted ? count(shell, origin, { shallow, find }) : undefined;
    }),
  ]);
  const taken = census && without(census, spares);
  return changes.isFollowed && !shell.mayBeElsewhere && !CLIMBS_BACK.test(path) ? taken : doubted(taken);
}

/** Moved one by one to a folder that is not there, each file takes the place of the last. */
function movedOnto(shell: Shell, path: string): string[] {
  const isMissing = (): boolean =>
    shell.lookUpResolved("files", path, nameOf({ shallow: true }))?.isMissing === true;
  return shell.changes.movedTo(path).length > 0 && isMissing() ? shell.changes.noteLoss(path) : [];
}

function count(shell: Shell, path: string, selection: FileSelection): Census | undefined {
  const [kept, saved] = [shell.changes.keptElsewhere(path), shell.changes.savedAt(path)];
  const except = [...(selection.except ?? []), ...kept].filter(isKnown);
  const census = shell.lookUpResolved(
    "files",
    path,
    nameOf({ ...selection, except, byScript: shell.sources.isInFile }),
  );
  const unsaved = census && without(census, saved);
  return shell.changes.mayHaveFailed && kept.length + saved.length > 0 ? doubted(unsaved) : unsaved;
}
