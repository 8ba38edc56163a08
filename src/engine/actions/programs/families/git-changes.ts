import type { Standing } from "../../../facts/losses-terms.ts";
import { wordSet } from "../../../text/language/words.ts";
import type { Shell } from "../../shell/state.ts";
import type { Call } from "../call.ts";
import type { Options } from "../options.ts";

/** These leave every file as git saw it, or as a commit has it. */
const KEEPS_TREE = wordSet(`
  status log diff show blame grep describe shortlog rev-parse rev-list ls-files fetch remote tag branch push
  commit clean switch checkout restore worktree pull
`);
/** These move no branch or stash, and drop no ref that may have kept a commit. */
const KEEPS_REFS = wordSet(`
  status log diff show blame grep describe shortlog rev-parse rev-list ls-files fetch add rm mv clean switch
  checkout restore worktree pull
`);

const TAKES_PART = "-p --patch -k --keep-index -S --staged -N --pathspec-from-file";
const PLAIN_BRANCH = /^\w[\w./-]*$/;

/** Notes what a git command changes for those that follow it. */
export function noteGitChanges(call: Call): void {
  const { shell } = call;
  const { changes } = shell;
  const options = call.parse({ valued: "-m -F -b -B -c -C --message --file --create --orphan" });
  const [subcommand = "", verb] = options.operands;
  const keepsTree =
    KEEPS_TREE.has(subcommand) || verb === "list" || (subcommand === "reset" && options.has("--hard"));
  if (!noteSaving(shell, options) && !keepsTree) {
    changes.hasChangedTree = true;
    changes.saved = [];
  }
  changes.hasChangedRefs ||= (!KEEPS_REFS.has(subcommand) && verb !== "list") || options.has("-B -C --prune");
  if (subcommand === "checkout" || subcommand === "switch") noteSwitch(shell, options);
}

/** Returns whether the command stages, commits or stashes files in a way that is followed. */
function noteSaving(shell: Shell, options: Options): boolean {
  const { staged, saved } = shell.changes;
  const [subcommand, ...words] = options.operands;
  const here = [shell.resolve(".")];
  const save = (globs: readonly string[], standing: Standing): void => {
    for (const glob of globs) saved.push({ glob, standing });
  };
  if (options.has(TAKES_PART)) return false;

  if (subcommand === "stash" && /^(?:push|save.*)?$/s.test(words.join())) {
    save(here, "uncommitted");
    if (options.has("-u --include-untracked -a --all")) save(here, "untracked");
  } else if (subcommand === "add" && !options.has("-u --update -n")) {
    staged.push(...(words.length > 0 ? words.map((path) => shell.resolve(path)) : here));
  } else if (subcommand === "commit" && words.length === 0) {
    save(options.has("-a --all") ? here : staged, "uncommitted");
    save(staged.splice(0), "untracked");
  } else return false;
  return true;
}

function noteSwitch(shell: Shell, options: Options): void {
  const [, first, second] = options.operands;
  const created = options.value("-b -B -c -C --create --orphan");
  const restoresFiles = options.afterDashes.length > 0 || first === "." || (second !== undefined && !created);
  if (restoresFiles) return;
  const branch = created ?? first ?? "";
  shell.changes.branches.set(shell.resolve("."), PLAIN_BRANCH.test(branch) ? branch : undefined);
}
