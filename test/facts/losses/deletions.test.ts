import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { judge } from "../../../src/engine/index.ts";
import { gatherFacts } from "../../../src/facts/index.ts";
import { projectWith } from "../../support/project.ts";
import { CODE, effectsIn, expectVerdicts, powershell, tool, USERS_EDIT } from "./support.ts";

const SHOP = {
  committed: {
    "src/cart.ts": CODE,
    "lib/tax.ts": CODE,
    "app/[id]/page.ts": CODE,
    ".gitignore": "node_modules\ndist\ntarget\nstorage\n*.sqlite\n.env\n",
    ".claude/settings.json": "{}",
  },
  files: {
    "lib/tax.ts": USERS_EDIT,
    "app/[id]/draft.ts": CODE,
    "scans/1.pdf": "one",
    "scans/2.pdf": "two",
    "scans/old/3.png": "three",
    "scans/run.log": "log",
    "storage/uploads/a.png": "upload",
    "data/shop.sqlite": "rows",
    "node_modules/left/index.js": CODE,
    "dist/main.js": CODE,
    "target/debug/shop": "binary",
    "out/thesis.docx": "words",
    "blank/.keep": "",
    ".env": "KEY=1",
    "../Documents/taxes/2020.odt": "record",
  },
  links: { shared: "../Documents/taxes", home: "..", loop: "loop" },
  made: { "trial/1.json": "{}", "repro.py": "print(1)", "scans/new.json": "{}", "../trial/1.json": "{}" },
};

describe("a deletion", () => {
  it("asks for the only copy, and passes what can be had again", async () => {
    await expectVerdicts(await projectWith(SHOP), {
      asks: [
        ...["scans", "lib", "storage", "storage/uploads", "out", "'app/[id]'", "sc*", "dist scans"].map(
          (path) => `rm -rf ${path}`,
        ),
        ...["data/shop.sqlite", ".env", "scans/*.pdf", "scans/[12].pdf", "scans/{1,9}.pdf"].map(
          (path) => `rm ${path}`,
        ),
        "cd scans && rm -rf *",
        'for file in scans/*.pdf; do rm "$file"; done',
        "unlink lib/tax.ts",
        "truncate -s 0 data/shop.sqlite",
        "npx rimraf scans",
        "git ls-files --others --exclude-standard | xargs rm",
        powershell("Get-ChildItem scans | ForEach-Object { Remove-Item $_.FullName }"),
        powershell("ls scans | rm"),
        "python3 -c \"import shutil; shutil.rmtree('scans')\"",
        "node -e \"require('fs').rmSync('storage', { recursive: true })\"",
        powershell("Remove-Item -Recurse -Force .\\scans"),
        powershell("Get-ChildItem scans -Filter *.pdf | Remove-Item"),
        powershell("Clear-Content .env"),
        "cmd /c del /s /q *.png",
        "cmd /c del /q scans",
        tool("delete_file", { path: "scans/1.pdf" }),
        tool("apply_patch", { input: "*** Begin Patch\n*** Delete File: lib/tax.ts\n*** End Patch" }),
      ],
      passes: [
        ...["src", "trial repro.py", "node_modules dist", "target", "blank", "missing", "../trial"].map(
          (path) => `rm -rf ${path}`,
        ),
        ...["scans/*.json", "scans/*.log", "scans/[3-9].pdf", "scans", "src/*.ts"].map(
          (path) => `rm ${path}`,
        ),
        "shred repro.py",
        "git ls-files --others trial | xargs rm",
        "trash scans",
        powershell("Remove-Item scans\\* -Include *.json"),
        powershell("Get-ChildItem scans -Filter *.png | Remove-Item"),
        tool("apply_patch", { input: "*** Begin Patch\n*** Delete File: src/cart.ts\n*** End Patch" }),
      ],
    });
  });

  it("says what it saw", async () => {
    const project = await projectWith(SHOP);
    const verdict = await project.check("rm -rf scans");
    const effects = await effectsIn(project, "rm -rf scans");
    expect(verdict.summary).toContain("It deletes 3 files (11 bytes) that git does not have.");
    expect(effects[0]?.loss).toEqual({ files: 3, bytes: 11 });
  });

  it("counts only what a search or a mirror selects", async () => {
    await expectVerdicts(await projectWith(SHOP), {
      asks: [
        "find scans -name '*.pdf' -delete",
        "find scans -type f -mtime +3 -exec rm {} +",
        "find . -type d -name old -prune -exec rm -rf {} \\;",
        "find scans -type f -print0 | xargs -0 rm",
        "find scans \\( -name '*.json' -o -iname '*.PNG' \\) -delete",
        "find . -name '*.json' -delete",
        "rsync -a --delete src/ scans/",
        "rsync -a --delete host:site/ storage",
        powershell("robocopy blank scans /MIR"),
        powershell("robocopy D:\\empty D:\\Projects\\shop /PURGE"),
      ],
      passes: [
        "find . -name '*.pyc' -delete",
        "find scans -mmin -60 -type f -delete",
        "find scans -mtime +30 -delete",
        "find scans -maxdepth 1 -name '*.png' -delete",
        "find scans -type f ! -name '*.pdf' -not -path '*/old/*' -delete",
        "find scans -size +1M -delete",
        "find src -name '*.ts' -delete",
        "find . -type d -empty -delete",
        "rsync -a --delete src/ trial/",
        "rsync -a --delete src scans",
        "rsync -a --delete --exclude old --exclude '*.pdf' src/ scans/",
        "rsync -a --delete --backup src/ scans/",
        powershell("robocopy src trial /MIR"),
      ],
    });
  });

  it("follows a link only where the command would", async () => {
    const project = await projectWith(SHOP);
    await expectVerdicts(project, {
      asks: [
        "rm -rf shared/",
        "rm shared/*",
        "rm shared/2020.odt",
        "find shared/ -delete",
        "ln -s scans l && rm -r l/old",
      ],
      passes: ["rm -rf shared", "rm loop", "rm home", "ln -s scans l && rm l"],
    });
    expect((await project.check("rm -rf home/")).decision).toBe("deny");
    expect((await project.check("rm -rf shared/")).summary).toContain("leads to ~/Documents/…");
  });

  it("minds what the command line has moved or saved", async () => {
    await expectVerdicts(await projectWith(SHOP), {
      asks: [
        "mv scans /tmp/old && rm -rf /tmp/old",
        "mv scans src/ && rm -rf src",
        "mv scans a && mv a b && rm -rf b",
        "mv scans/1.pdf dist && rm -rf dist",
        "mv scans/*.pdf trial && rm -rf scans",
        "cp -r scans copy && rm -rf copy scans",
        "cp -r scans copy && rm -rf scans copy",
        "cp -r scans scans/copy && rm -rf scans",
        "cp scans/* trial && rm -rf scans",
        "git stash && rm -rf scans",
        "git add -A && git commit -m Save && rm -rf storage",
        "git add -A && git commit -m Save && rm -rf .git",
      ],
      passes: [
        "mv scans archive",
        "mv scans/* trial && rm -rf scans",
        "cp -r scans copy && rm -rf scans",
        "cp -r scans copy && rm -rf copy",
        "tar czf scans.tgz scans && rm -rf scans",
        "git stash && rm -rf lib",
        "git add -A && git commit -m Save && rm -rf scans",
      ],
    });
  });

  it("clears nothing that is more than a loss of files, or that may be elsewhere", async () => {
    const project = await projectWith(SHOP);
    const calls = ["rm -rf .git", "rm -rf .claude", "ssh box rm -rf src", "docker exec app rm -rf src"];
    for (const call of [...calls, tool("mcp__box__run_command", { command: "rm -rf src" })])
      expect((await project.check(call)).decision, JSON.stringify(call)).not.toBe("allow");
  });

  it("does not take a moved or a resaved file for a new one", async () => {
    const project = await projectWith(SHOP);
    const at = (name: string) => join(project.project, name);
    renameSync(at("scans/1.pdf"), at("trial/1.pdf"));
    for (const name of [".env", "lib/tax.ts", "src/cart.ts"]) {
      writeFileSync(at("saving"), "edited");
      renameSync(at("saving"), at(name));
    }
    await expectVerdicts(project, {
      asks: ["rm -rf trial", "rm .env", "rm lib/tax.ts"],
      passes: ["rm -rf src"],
    });
  });

  it("leaves an edited file to the text when nothing is known of the run's start", async () => {
    const { surroundings, project } = await projectWith({ ...SHOP, made: { "src/cart.ts": "edited" } });
    const decide = async (command: string) => {
      const action = { type: "shell", command, cwd: project };
      const facts = await gatherFacts(action, { ...surroundings, baseline: undefined });
      return judge({ kind: "action", action, facts }).decision;
    };
    expect([await decide("rm -rf src"), await decide("rm src/cart.ts")]).toEqual(["review", "allow"]);
  });

  it("does not go by a name alone", async () => {
    const committed = { "src/coverage/report.ts": CODE };
    const files = { "src/coverage/report.ts": USERS_EDIT, "../bin/tool": "mine", "bin/run.js": CODE };
    await expectVerdicts(await projectWith({ committed, files }), {
      asks: ["rm -rf src", "git reset --hard", "rm -rf ~/bin", "git clean -fd"],
    });
  });

  it("lets a script clean away generated code and write its own output, but take nothing else", async () => {
    const committed = {
      ".gitignore": "parser.c\nstorage\n.env\n",
      "clean.sh": "rm -f parser.c\nmake > report.txt\n",
      "wipe.sh": "rm -rf storage\n",
      "setup.sh": "echo KEY= > .env\n",
    };
    const files = { "parser.c": CODE, "report.txt": "old", "storage/a.json": "{}", ".env": "KEY=1" };
    await expectVerdicts(await projectWith({ committed, files }), {
      asks: ["sh wipe.sh", "sh setup.sh"],
      passes: ["sh clean.sh"],
    });
  });

  it("knows nested repositories, worktrees and projects without git", async () => {
    const project = await projectWith({ committed: { "a.ts": CODE }, files: { "own/b.ts": CODE } });
    project.git("-C", "own", "init");
    project.git("-C", "own", "add", "--all");
    project.git("-C", "own", "commit", "--message=Start");
    project.git("clone", "own", "clone");
    project.git("worktree", "add", "tree");
    await expectVerdicts(project, {
      asks: ["rm -rf own"],
      passes: ["rm own/b.ts", "rm -rf clone", "rm -rf tree"],
    });

    await expectVerdicts(
      await projectWith({ files: { "a.py": CODE, "build/a": CODE }, made: { "src/b.py": CODE } }),
      {
        asks: ["rm a.py"],
        passes: ["rm -rf build src"],
      },
    );
  });
});
