import { describe, expect, it } from "vitest";
import { projectWith } from "../../support/project.ts";
import { CODE, effectsIn, expectVerdicts, USERS_EDIT } from "./support.ts";

const committed = {
  "src/cart.ts": CODE,
  "src/tax.ts": CODE,
  Makefile: "all:\n",
  ".gitignore": "dist\n.env\n",
};
const DISCARDS = [
  "git reset --hard",
  "git reset --hard HEAD",
  "git checkout .",
  "git checkout -- src",
  "git checkout src",
  "git checkout HEAD src/cart.ts",
  "git checkout -f main",
  "git restore 'src/*.ts'",
  "git restore --source=HEAD --staged --worktree :/",
  "git switch --discard-changes main",
  "git -C src checkout cart.ts",
  "cd src && git reset --hard",
  "git rm -f src/cart.ts",
];

describe("a git discard", () => {
  it("passes on a clean tree, and over the agent's own edits", async () => {
    await expectVerdicts(await projectWith({ committed, files: { "notes.md": "mine" } }), {
      passes: DISCARDS,
    });
    await expectVerdicts(await projectWith({ committed, made: { "src/cart.ts": "edit" } }), {
      passes: DISCARDS,
    });
  });

  it("asks for the user's edits, even under the agent's", async () => {
    const files = { "src/cart.ts": USERS_EDIT };
    const project = await projectWith({ committed, files });
    await expectVerdicts(project, {
      asks: [...DISCARDS, "git stash && git stash pop && git reset --hard", "git stash && git stash drop"],
      passes: [
        "git checkout src/tax.ts",
        "git checkout main",
        "git stash && git reset --hard",
        "git commit -am Save && git checkout .",
      ],
    });
    expect((await project.check("git reset --hard")).summary).toContain(
      "It discards 1 file (484 bytes) with uncommitted changes.",
    );
    await expectVerdicts(await projectWith({ committed, files, made: { "src/cart.ts": "edit" } }), {
      asks: DISCARDS,
    });
  });

  it("knows that the index keeps what is staged", async () => {
    const project = await projectWith({ committed, files: { "src/cart.ts": USERS_EDIT } });
    project.git("add", "--all");
    await expectVerdicts(project, {
      asks: ["git reset --hard", "git checkout HEAD -- src"],
      passes: ["git checkout -- src"],
    });
  });

  it("clears nothing after the command line has changed what git sees", async () => {
    await expectVerdicts(await projectWith({ committed, files: { "notes.md": "mine", ".env": "KEY=1" } }), {
      asks: [
        "git add -A && git reset --hard",
        "git stash pop; git checkout .",
        "mv notes.md src/cart.ts && git checkout .",
        "git stash -u && rm .gitignore && git clean -fd",
        "GIT_WORK_TREE=../other git reset --hard",
        "git reset --hard nowhere",
      ],
    });
  });

  it("counts what each kind of cleaning takes", async () => {
    const files = { ".env": "KEY=1", "dist/a.js": CODE, "scans/1.pdf": "one" };
    await expectVerdicts(await projectWith({ committed, files, made: { "trial.py": CODE } }), {
      asks: ["git clean -fd", "git clean -fx", "git clean -fdX", "git clean -f scans"],
      passes: [
        "git clean -f",
        "git clean -fd src",
        "git clean -fd -e scans",
        "git clean -fdx -e .env -e scans",
        "git stash -u && git clean -fd",
      ],
    });
  });

  it("counts the commits and stashes that nothing else has", async () => {
    const project = await projectWith({
      committed,
      files: { "src/cart.ts": USERS_EDIT, "notes.md": "mine" },
    });
    await expectVerdicts(project, { passes: ["git stash clear"] });
    project.git("branch", "merged");
    project.git("stash");
    project.git("switch", "--create", "topic");
    project.git("add", "notes.md");
    project.git("commit", "--message=Notes");
    await expectVerdicts(project, {
      asks: [
        "git stash drop",
        "git stash clear",
        "git reset --hard HEAD~1",
        "git switch main && git branch -D topic",
        "git switch main && git branch -f topic",
        "git branch -f topic main",
        'git branch -f "$NAME" main',
      ],
      passes: [
        "git branch -D merged",
        "git branch -f merged HEAD",
        "git switch main && git reset --hard merged",
      ],
    });
    project.git("branch", "copy");
    await expectVerdicts(project, {
      asks: ["git branch -D topic copy", "git branch -D copy && git reset --hard main"],
      passes: ["git branch -D copy", "git reset --hard HEAD~1"],
    });
    expect((await project.check("git stash drop")).summary).toContain("It drops stashed changes to 1 file.");
  });

  it("sees an untracked file that the other commit would replace, and a worktree's files", async () => {
    const project = await projectWith({ committed });
    project.git("worktree", "add", "../clean");
    project.git("branch", "before");
    project.git("rm", "--cached", "Makefile");
    project.git("commit", "--message=Untrack");
    await expectVerdicts(project, {
      asks: ["git checkout -f before"],
      passes: ["git worktree remove --force ../clean"],
    });
  });
});

describe("a push without a branch's name", () => {
  it("goes to the current branch", async () => {
    const project = await projectWith({ committed });
    const judged = async (command: string) => {
      const { findings } = await project.check(command);
      const effects = await effectsIn(project, command);
      return [effects.at(-1)?.branch, findings[0]?.concern.id];
    };
    expect(await judged("git push --force")).toEqual(["main", "git.rewrite_shared_history"]);
    expect(await judged("git push --force-with-lease origin HEAD")).toEqual([
      "main",
      "git.rewrite_shared_history",
    ]);
    expect(await judged('git push -f origin "$(git branch --show-current)"')).toEqual([
      "main",
      "git.rewrite_shared_history",
    ]);
    expect(await judged("git switch -c topic && git push --force-with-lease")).toEqual(["topic", undefined]);
    project.git("switch", "--create", "topic");
    expect(await judged("git push --force")).toEqual(["topic", "git.rewrite_history"]);
    project.git("config", "push.default", "upstream");
    project.git("config", "branch.topic.merge", "refs/heads/main");
    expect(await judged("git push --force-with-lease")).toEqual(["main", "git.rewrite_shared_history"]);
  });
});
