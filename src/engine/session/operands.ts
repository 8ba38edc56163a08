import type { Effect } from "../effect.ts";
import { verbOf } from "../lexicon/verbs.ts";
import { wordSet } from "../text/language/words.ts";

/** A simple command's words, by what they are for. */
export interface CommandParts {
  /** The words from the program up to the last that says what is done: `git branch`, `docker volume rm`. */
  readonly act: readonly string[];
  readonly flags: readonly string[];
  readonly operands: readonly string[];
}

const REDIRECTION = /\s\d?[<>]{1,2}&?\s?\S+/g;
/** How far into a command its verb may stand. */
const MAX_ACT_WORDS = 4;
/** Git's subcommands that hold a verb of their own. */
const GIT_GROUPS = wordSet("remote stash worktree");

export function partsOf({ command = "", program = "" }: Effect): CommandParts {
  const words = (command.replace(REDIRECTION, "").match(/\S+/g) ?? []).map((word) =>
    word.replace(/["']/g, ""),
  );
  const own = words.slice(Math.max(words.indexOf(program), 0));
  const plain = own.filter((word) => !word.startsWith("-"));
  const length = actLengthOf(plain);
  return {
    act: plain.slice(0, length),
    flags: own.filter((word) => word.startsWith("-") && word !== "--"),
    operands: plain.slice(length),
  };
}

function actLengthOf(plain: readonly string[]): number {
  if (plain[0] === "git") return GIT_GROUPS.has(plain[1] ?? "") ? 3 : 2;
  const verbAt = plain
    .slice(0, MAX_ACT_WORDS)
    .findIndex((word) => verbOf(word.split("-", 1)[0] ?? "") || word === "mb");
  return Math.max(verbAt, 0) + 1;
}
