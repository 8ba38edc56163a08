// How a census of files changes an effect. Commands and file tools share this.
import type { Effect, Trait } from "../effect.ts";
import type { Census } from "../facts/losses.ts";
import {
  describeTally,
  ONLY_COPIES,
  STANDINGS,
  type Standing,
  sumOf,
  type Tally,
} from "../facts/losses-terms.ts";
import { isAgentsNote, isData, isDatabase, isRegenerable, isSource } from "./paths/contents.ts";
import { isCredential } from "./paths/credentials.ts";
import type { Place } from "./paths/place.ts";
import { isPersonal } from "./paths/roles.ts";
import { baseName } from "./programs/words.ts";

type Impact = Omit<Effect, "evidence">;

export const NOTHING: Tally = { files: 0, bytes: 0 };
/** With a slash or a dot at its end, a link's name stands for the folder behind it. */
export const ENTERS_LINK = /[/\\]\.?$/;
/** A rewrite that keeps less of a source file than this drops what was there. */
const LEAST_KEPT = 0.5;
/** A line or two, which any edit may remove. */
const EDIT_BYTES = 80;
/** Any other trait is a harm of its own, whether or not the files can be had again. */
const ONLY_ABOUT_LOSS: readonly Trait[] = ["recursive", "project_core", "pipeline", "skips_checks"];

/** What takes a file's place. */
export interface Replacement {
  /** `text` is written by the agent, `output` by a program, and a `copy` is another file. */
  readonly by: "text" | "output" | "copy";
  /** The new text's length, if it is known. */
  readonly length?: number | undefined;
}

/** Nobody looks at temporary files, or at what only tools write. */
export function isWorthALook({ key, reach }: Place, follows: boolean, isFolder: boolean): boolean {
  if (reach === "scratch" || key.startsWith("/dev/")) return false;
  return (follows && isFolder) || !isRegenerable(baseName(key));
}

/** A database, or settings with secrets: no program's output, and no edit, makes up for the old one. */
export function isIrreplaceable({ key }: Place): boolean {
  return isDatabase(key) || isCredential(key);
}

/** Several counts as one. One that is unknown makes the whole incomplete. */
export function merged(counts: readonly (Census | undefined)[]): Census | undefined {
  const known = counts.filter((census) => census !== undefined);
  if (known.length === 0) return undefined;
  const tallies = STANDINGS.map((standing) => [standing, sumOf(known.map((census) => census[standing]))]);
  return {
    ...counts[0],
    ...Object.fromEntries(tallies),
    complete: counts.every((census) => census?.complete),
  };
}

/** The same count, where there may be more to lose than it shows. */
export function doubted(census: Census | undefined): Census | undefined {
  return census && { ...census, uncertain: sumOf([census.uncertain, { files: 1, bytes: 0 }]) };
}

export function without(census: Census, standings: readonly Standing[]): Census {
  return { ...census, ...Object.fromEntries(standings.map((standing) => [standing, undefined])) };
}

export function onlyCopiesIn(census: Census): Tally {
  return sumOf(ONLY_COPIES.map((standing) => census[standing]));
}

export function isSafe(census: Census): boolean {
  return census.complete && !census.uncertain?.files && onlyCopiesIn(census).files === 0;
}

/** As in "It deletes 12 files (3.1 MB) that git does not have." */
export function sightingOf(verb: string, census: Census): Pick<Effect, "loss" | "seen"> {
  const loss = onlyCopiesIn(census);
  const amount = `${census.complete ? "" : "at least "}${describeTally(loss)}`;
  const which =
    census.uncommitted?.files === loss.files ? "with uncommitted changes" : "that git does not have";
  const link = census.leadsTo === undefined ? "" : ` The path leads to ${census.leadsTo}.`;
  return { loss, seen: `It ${verb} ${amount} ${which}.${link}` };
}

/** A deletion, or a write that replaces a whole file, in the light of what is there. */
export function withCensus(effect: Impact, place: Place, census: Census | undefined): Impact {
  if (!census) return effect;
  if (onlyCopiesIn(census).files > 0) {
    return {
      ...effect,
      ...sightingOf(effect.kind === "delete" ? "deletes" : "overwrites", census),
      // Its name made it look like a leftover.
      reach: effect.reach === "scratch" ? place.reach : effect.reach,
      reversible: false,
      traits: [...effect.traits, "only_copy"],
    };
  }
  if (!isSafe(census) || !isSurelyHere(place, census)) return effect;
  const isOnlyFiles = effect.asset !== "repository" && effect.asset !== "disk";
  const isHarmless = isOnlyFiles && effect.traits.every((trait) => ONLY_ABOUT_LOSS.includes(trait));
  return { ...effect, loss: NOTHING, reversible: effect.reversible || (isHarmless && isAgentsToTake(place)) };
}

/** Outside the project, a path has lost its drive and its user, so an empty place may be the wrong one. */
function isSurelyHere({ reach }: Place, census: Census): boolean {
  return reach === "workspace" || sumOf([census.committed, census.madeInRun]).files > 0;
}

/** The user and other programs also make files during a run, in their own folders. */
function isAgentsToTake({ key, reach }: Place): boolean {
  if (reach === "workspace") return key !== ".";
  return !isPersonal(key) && !/^~\/(?:\.|\*|downloads|appdata)/.test(key);
}

/** Whether replacing the only copy of a file is the agent's ordinary work on it. */
export function isRewrite(place: Place, census: Census, { by, length }: Replacement): boolean {
  const lost = onlyCopiesIn(census);
  if (lost.files === 0 || isIrreplaceable(place)) return false;
  if (isAgentsNote(place.key) && by === "text") return true;
  const holdsData = isData(place.key);
  const isWorkedOn = census.changedInRun === true && !(holdsData && by === "copy");
  if (by !== "text") return isWorkedOn;
  const isTracked = census.uncommitted?.files === lost.files;
  const isCode = isTracked ? !holdsData : isSource(place.key) && !census.ignored?.files;
  return (
    (isWorkedOn || isCode) &&
    (length ?? lost.bytes) >= Math.min(lost.bytes * LEAST_KEPT, lost.bytes - EDIT_BYTES)
  );
}
