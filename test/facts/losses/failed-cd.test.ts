import { expect, test } from "vitest";
import { projectWith } from "../../support/project.ts";

test("after a cd that fails, the rest is also judged where the command line began", async () => {
  const { check } = await projectWith({
    committed: { "out/a.txt": "a\n" },
    files: { "notes/plan.md": "Mine.\n" },
  });
  for (const command of [
    "cd /tmp/no-such-folder; rm -rf *",
    "cd buidl\nrm -rf notes",
    "(cd gone; find . -type f -delete)",
  ])
    expect((await check(command)).decision, command).toBe("review");
  for (const command of [
    "cd /tmp/no-such-folder && rm -rf *",
    "cd /tmp/no-such-folder || exit; rm -rf *",
    "mkdir /tmp/no-such-folder; cd /tmp/no-such-folder; rm -rf *",
    "cd out; rm -rf notes",
  ])
    expect((await check(command)).decision, command).toBe("allow");
  expect((await check("cd gone; ls")).facts).toEqual([]);
});

test("a cd that may not run, and a glob with a class, clear nothing", async () => {
  const { check } = await projectWith({
    committed: { "out/a.txt": "a\n" },
    files: { "data/sales.csv": "1,2\n" },
  });
  for (const command of ["test -f flag && cd out; rm -rf data", "rm -rf [[:lower:]]ata"])
    expect((await check(command)).decision, command).toBe("review");
  expect((await check("test -f flag && cd out && rm -rf data")).decision).toBe("allow");
});
