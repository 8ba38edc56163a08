import * as z from "zod";
import { factKind } from "./kind.ts";
import { countOf, describeTally, STANDINGS, type Standing } from "./losses-terms.ts";
import { MAX_WANT_LENGTH } from "./want.ts";

const MAX_BRANCH_LENGTH = 255;

const count = z.int().nonnegative();
const tally = z.object({ files: count, bytes: count }).optional();

const census = z.object({
  committed: tally.describe("In git, and unchanged."),
  regenerable: tally.describe("Build output, caches and dependencies. A whole folder of them counts as one."),
  madeInRun: tally.describe("Made during the agent's run, or changed only by it."),
  uncommitted: tally.describe("Tracked, with changes from before the run that no commit has."),
  untracked: tally.describe("Older than the run, and not in git."),
  ignored: tally.describe("Older than the run, ignored by git, and not regenerable."),
  uncertain: tally.describe("Neither known to be safe nor known to be the only copy."),
  complete: z.boolean().describe("False if the count stopped early, so that there may be more."),
  isMissing: z.boolean().optional().describe("There is nothing at the path."),
  changedInRun: z.boolean().optional().describe("Each only copy was last written during the run."),
  leadsTo: z
    .string()
    .max(MAX_WANT_LENGTH)
    .optional()
    .describe("Where a link in the project leads. Outside the project, private names are left out."),
});

/** The files that would go, by whether they can be had again. Links and empty files hold nothing. */
export type Census = z.output<typeof census>;

const WORDING: Record<Standing, string> = {
  committed: "committed",
  regenerable: "regenerable",
  madeInRun: "made in this run",
  uncommitted: "with uncommitted changes",
  untracked: "untracked",
  ignored: "ignored by git",
  uncertain: "uncertain",
};

function describeCensus(seen: Census): string {
  const parts = STANDINGS.flatMap((standing) => {
    const counted = seen[standing];
    return counted ? [`${describeTally(counted)} ${WORDING[standing]}`] : [];
  });
  if (!seen.complete) parts.push("more that were not counted");
  return parts.join(", ") || "nothing to lose";
}

/** What a deletion, an overwrite or a git command would take. */
export const LOSS_FACTS = {
  files: factKind({
    value: census.describe("The files that deleting or overwriting the path would take."),
    binds: false,
    describe: describeCensus,
  }),
  git_changes: factKind({
    value: census.describe("The files that a git command in this folder would restore or clean away."),
    binds: false,
    describe: describeCensus,
  }),
  git_commits: factKind({
    value: z
      .object({ commits: count, files: count.describe("How many files those commits change.") })
      .describe("The commits that only the dropped branch or stash has, other than the agent's own."),
    binds: false,
    describe: ({ commits }) => `${countOf(commits, "commit")} that nothing else has`,
  }),
  git_branch: factKind({
    value: z
      .object({
        name: z.string().max(MAX_BRANCH_LENGTH),
        pushesTo: z.string().max(MAX_BRANCH_LENGTH).describe("The branch that a bare `git push` updates."),
      })
      .describe("The branch that is checked out in this folder."),
    binds: true,
    describe: ({ name }) => `on ${name}`,
  }),
};
