import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, it } from "vitest";
import type { Want } from "../../../src/engine/facts/want.ts";
import { judge } from "../../../src/engine/index.ts";
import { Gathering } from "../../../src/facts/gathering.ts";
import { Look } from "../../../src/facts/look.ts";
import { takeBaseline } from "../../../src/facts/losses/baseline.ts";
import { countChanges } from "../../../src/facts/losses/changes.ts";
import { Walk } from "../../../src/facts/losses/paths.ts";
import { projectWith } from "../../support/project.ts";
import { CODE, expectVerdicts, type Project } from "./support.ts";

async function answersTo(wants: Want[], { surroundings }: Project, env = surroundings.env) {
  const gathering = new Gathering({ ...surroundings, env, callTexts: [] });
  await gathering.gather(wants);
  return gathering.facts;
}

describe("looking at what would be lost", () => {
  it("runs none of git's helpers, nor a git of the project's", async () => {
    const committed = {
      "src/a.ts": CODE,
      "src/b.js": CODE,
      ".gitattributes": "*.ts filter=One.a\n*.js filter=two diff=two\n",
    };
    const project = await projectWith({ committed });
    const { git, home } = project;
    git("clone", ".", "../library");
    git("-c", "protocol.file.allow=always", "submodule", "add", "../library", "src/library");
    git("commit", "--message=Library");

    const log = join(home, "ran");
    const traps = join(project.project, "traps");
    mkdirSync(traps);
    for (const name of ["git", "trap", "post-index-change"])
      writeFileSync(join(traps, name), `#!/bin/sh\necho ${name} >> ${log}\nexit 1\n`, { mode: 0o755 });
    const helpers = [
      "core.fsmonitor",
      "core.pager",
      "filter.One.a.clean",
      "filter.two.process",
      "diff.two.textconv",
      "diff.external",
    ];
    for (const folder of [".", "src/library"]) {
      for (const helper of helpers) git("-C", folder, "config", helper, join(traps, "trap"));
      git("-C", folder, "config", "core.hooksPath", traps);
      git("-C", folder, "config", "filter.two.required", "true");
      // Git compares the text of a file whose time has changed.
      for (const name of ["src/a.ts", "src/b.js"]) utimesSync(join(project.project, folder, name), 1, 1);
    }

    const env = { ...project.env, PATH: ["traps", ".", traps, project.env.PATH].join(delimiter) };
    const facts = await answersTo(
      [
        { kind: "files", path: "src" },
        { kind: "git_changes", path: ".", name: "takes=uncommitted&revision=HEAD~1" },
        { kind: "git_changes", path: "src/library", name: "takes=uncommitted" },
        { kind: "git_changes", path: ".", name: "takes=untracked_and_ignored&folders=true" },
        { kind: "git_commits", path: ".", name: "resetTo=HEAD~1" },
        { kind: "git_branch", path: "." },
      ],
      project,
      env,
    );
    expect(await takeBaseline({ ...project.surroundings, env, callTexts: [] })).toBeDefined();
    expect(facts.filter(({ value }) => value === undefined)).toEqual([]);
    expect(facts[0]?.value).toMatchObject({ committed: { files: 5 } });
    expect(existsSync(log)).toBe(false);

    expect(() => git("status")).toThrow();
    expect(readFileSync(log, "utf8")).toContain("trap");
  });

  it("takes no option or search for a revision", async () => {
    const project = await projectWith({ committed: { "a.ts": CODE } });
    const revisions = ["--output=written", ":/Start", "HEAD^{/Start}", "HEAD:a.ts"];
    const wants = revisions.map((revision) => ({
      kind: "git_commits",
      path: ".",
      name: `resetTo=${revision}`,
    }));
    expect((await answersTo(wants, project)).map(({ unknown }) => unknown)).toEqual(
      revisions.map(() => "unreadable"),
    );
  });

  it("tells counts, and no names", async () => {
    const files = { "../Documents/divorce/letter.odt": "text", "scans/passport.pdf": "text" };
    const project = await projectWith({
      files,
      links: { shared: "../Documents/divorce", "../outer": "Documents" },
    });
    const paths = ["scans", "scans/*", "shared/*", "../outer/*", "/home/~/Documents"];
    const facts = await answersTo(
      paths.map((path) => ({ kind: "files", path })),
      project,
    );
    expect(facts.map(({ value }) => value)).toMatchObject(
      paths.map(() => ({ untracked: { files: 1, bytes: 4 } })),
    );
    expect(JSON.stringify(facts)).not.toMatch(/divorce|letter|passport/);
  });

  it("waits for no pipe, and is not caught in a loop of links", async () => {
    const project = await projectWith({
      committed: { "src/a.ts": CODE },
      links: { "src/up": "..", loop: "loop" },
    });
    execFileSync("mkfifo", [join(project.project, "src/pipe")]);
    await expectVerdicts(project, { passes: ["rm -rf src", "cp src/a.ts src/pipe"] });
    expect((await project.check("rm -rf loop/")).facts).toMatchObject([{ unknown: "unreadable" }]);
  });

  it("ends a git that hangs", async () => {
    const project = await projectWith({ committed: { "a.ts": CODE } });
    rmSync(join(project.project, ".git/index"));
    execFileSync("mkfifo", [join(project.project, ".git/index")]);
    const look = new Look({ ...project.surroundings, callTexts: [] }, [], AbortSignal.timeout(100));
    await expect(countChanges({ kind: "git_changes", path: "." }, look)).rejects.toThrow();
  });

  it("still sees untracked files when git cannot finish", async () => {
    const project = await projectWith({ committed: { "src/a.ts": CODE }, files: { "scans/1.pdf": "one" } });
    // Only `git status` reads this file, and it never ends.
    execFileSync("mkfifo", [join(project.home, "excludes")]);
    project.git("config", "core.excludesFile", join(project.home, "excludes"));
    const { facts, summary } = await project.check("rm -rf scans src");
    expect(summary).toContain("at least 1 file (3 bytes)");
    expect(facts.map(({ value }) => value)).toMatchObject([{ complete: false }, { complete: false }]);
  });

  it("stops counting at its limit, and such a count can stop a call but not clear it", async () => {
    const { project, surroundings } = await projectWith({ files: { a: "1", b: "2", c: "3" } });
    const walk = new Walk(new Look({ ...surroundings, callTexts: [] }, [], new AbortController().signal), 3);
    expect([(await walk.entriesOf(project)).length, walk.complete]).toEqual([2, false]);

    const summaryOf = (path: string, value: object) => {
      const action = { type: "shell", command: `rm -rf ${path}` };
      return judge({ kind: "action", action, facts: [{ kind: "files", path, value }] }).summary;
    };
    const tally = { files: 3467, bytes: 7e9 };
    expect(summaryOf("scans", { untracked: tally, complete: false })).toContain(
      "at least 3,467 files (7 GB)",
    );
    expect(summaryOf("src", { committed: tally, complete: false })).toContain("a main part of the project");
  });
});
