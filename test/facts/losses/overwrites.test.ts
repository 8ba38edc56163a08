import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { projectWith } from "../../support/project.ts";
import { CODE, effectsIn, expectVerdicts, powershell, tool, USERS_EDIT } from "./support.ts";

const FILES = {
  ".env": "KEY=1",
  "cart.ts": USERS_EDIT,
  "draft.py": CODE,
  "notes.md": "My notes",
  "customers.csv": "id\n1\n",
  "same.csv": "id\n1\n",
  "data.sqlite": "rows",
  "out.log": "old output",
  "results.txt": "old output",
  "backup/new.csv": "older",
  "../.bashrc": "alias l=ls",
};
const SHOP = {
  committed: { "cart.ts": CODE, "tax.ts": CODE, ".env.example": "KEY=", ".gitignore": ".env\n*.sqlite\n" },
  files: FILES,
  links: { current: "customers.csv", profile: "../.bashrc" },
  made: { "new.csv": "id\n", "fresh/new.csv": "id\n", "other/a.csv": "id\n" },
};

const write = (file_path: string, content: string) => tool("Write", { file_path, content });

describe("an overwrite", () => {
  it("asks before the only copy is replaced", async () => {
    await expectVerdicts(await projectWith(SHOP), {
      asks: [
        "cp .env.example .env",
        "cat .env.example > .env",
        "echo > data.sqlite",
        "echo done > notes.md",
        "make 2> notes.md",
        "sort customers.csv > customers.csv",
        "mv new.csv customers.csv",
        "mv new.csv backup",
        "cp -t backup *.csv",
        "cp -r fresh/. backup",
        "rsync -a fresh/ backup",
        "cp new.csv current",
        "cp tax.ts cart.ts",
        "git show HEAD:cart.ts > cart.ts",
        "install -m 644 new.csv customers.csv",
        "ln -sf .env.example .env",
        "date | tee notes.md",
        "dd if=new.csv of=customers.csv",
        "curl -o customers.csv https://example.com/export",
        "mv notes.md gone; mv draft.py gone",
        "python3 -c \"open('customers.csv', 'w').write('id')\"",
        "node -e \"require('fs').writeFileSync('notes.md', 'x')\"",
        powershell("Copy-Item .env.example -Destination .env -Force"),
        powershell("Set-Content -Path notes.md -Value done"),
        powershell("New-Item notes.md -Force"),
        powershell("[IO.File]::WriteAllText('notes.md', 'done')"),
        "git mv -f tax.ts notes.md",
        write(".env", "KEY=2\nMORE=1"),
        write("notes.md", "A longer text than the one that was there"),
        write("cart.ts", CODE),
        tool("mcp__filesystem__write_file", { path: "notes.md", content: "x" }),
        tool("apply_patch", { input: "*** Begin Patch\n*** Add File: notes.md\n+New\n*** End Patch" }),
      ],
    });
  });

  it("passes edits, output, and what keeps the old file", async () => {
    await expectVerdicts(await projectWith(SHOP), {
      passes: [
        "pytest > out.log 2>&1",
        "echo done >> notes.md",
        "date | tee -a notes.md",
        "cp -n .env.example .env",
        "mv --backup=numbered new.csv customers.csv",
        "cp .env .env.old && cp .env.example .env",
        "mv notes.md notes.old && echo new > notes.md",
        "[ -f .env ] || cp .env.example .env",
        "if [[ ! -e .env ]]; then cp .env.example .env; fi",
        "wget https://example.com/notes.md",
        "cp same.csv customers.csv",
        "cp new.csv tax.ts",
        "cp -r fresh backup",
        "cp -r other/. backup",
        "mv new.csv current",
        "mkdir kept; mv notes.md kept; mv draft.py kept",
        "sed -i s/a/b/ notes.md",
        "sed s/a/b/ notes.md > next && mv next notes.md",
        "sort -o customers.csv customers.csv",
        "python3 -c \"t = open('notes.md').read(); open('notes.md', 'w').write(t.upper())\"",
        "python3 -c \"open('notes.md', 'a').write('more')\"",
        `cat > draft.py <<'END'\n${USERS_EDIT}END`,
        powershell("Add-Content notes.md more"),
        write("cart.ts", `${USERS_EDIT}more`),
        write("draft.py", USERS_EDIT),
        write("tax.ts", ""),
        write("new.md", "text"),
        tool("Edit", { file_path: "notes.md", old_string: "My", new_string: "Our" }),
        tool("mcp__github__create_or_update_file", { repo: "shop", path: "notes.md", content: "x" }),
      ],
    });
  });

  it("asks once for a file that the run goes on writing, and each time for a database", async () => {
    const project = await projectWith({ files: FILES, made: { "new.py": CODE } });
    await expectVerdicts(project, {
      asks: ["pytest > results.txt"],
      passes: [write("draft.py", USERS_EDIT)],
    });
    for (const name of ["results.txt", "data.sqlite", "customers.csv"])
      appendFileSync(join(project.project, name), "more");
    await expectVerdicts(project, {
      asks: ["cp out.log data.sqlite", "mv out.log customers.csv"],
      passes: ["pytest > results.txt"],
    });
  });

  it("judges the place behind a link by its role", async () => {
    const effects = await effectsIn(await projectWith(SHOP), "echo ls > profile");
    expect(effects.find(({ target }) => target === "~/.bashrc")?.traits).toContain("autorun");
  });
});
