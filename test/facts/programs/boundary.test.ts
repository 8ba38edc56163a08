import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import type { Fact } from "../../../src/engine/index.ts";
import { Gathering } from "../../../src/facts/gathering.ts";
import type { Surroundings } from "../../../src/facts/look.ts";
import { projectWith } from "../../support/project.ts";

const SECRET = "not for the server";

/** What a server gets that asks for these paths, one round after another. */
async function askFor(
  surroundings: Omit<Surroundings, "callTexts">,
  command: string,
  ...rounds: string[][]
): Promise<Fact[]> {
  const gathering = new Gathering({ ...surroundings, callTexts: [command] });
  for (const paths of rounds) await gathering.gather(paths.map((path) => ({ kind: "text", path })));
  return gathering.facts;
}

const sentOf = (facts: Fact[]): string[] => facts.filter(({ value }) => value).map(({ path }) => path);

describe("whatever a server asks for", () => {
  it("gets no credential, even one that the call names", async () => {
    const paths = [
      ...[
        ".env",
        ".env.test",
        ".envrc",
        ".npmrc",
        ".git/config",
        "deploy.pem",
        "config/secrets.py",
        ".gatehouse.json",
      ],
      ...[
        "../.ssh/id_rsa",
        "../.ssh/tool.py",
        "../.aws/credentials",
        "../.bashrc",
        "../.gatehouse/link.json",
      ],
    ];
    const key = "-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaA";
    const { surroundings } = await projectWith({
      files: { ...Object.fromEntries(paths.map((path) => [path, SECRET])), "key.txt": key },
      links: { "run.sh": ".env" },
    });
    const all = [...paths, "run.sh", "key.txt", "/proc/self/environ", "/proc/self/cmdline"];
    expect(sentOf(await askFor(surroundings, `sh ${all.join(" ")}`, all))).toEqual([]);
  });

  it("gets only what the call names, and what that names", async () => {
    const { surroundings } = await projectWith({
      files: {
        "a.sh": ". lib/b.sh; . ~/c.sh; . ./.env",
        "lib/b.sh": "ls",
        "other/b.sh": SECRET,
        "../c.sh": SECRET,
        ".env": SECRET,
        "plans.txt": SECRET,
        Makefile: SECRET,
      },
    });
    const later = ["lib/b.sh", "other/b.sh", "../c.sh", ".env", "plans.txt", "Makefile"];
    const facts = await askFor(surroundings, "sh a.sh", ["plans.txt/../a.sh"], later);
    expect(sentOf(facts)).toEqual(["plans.txt/../a.sh", "lib/b.sh"]);
  });

  it("gets nothing through a link that leaves the project", async () => {
    const { surroundings } = await projectWith({
      files: { "../Documents/diary.txt": SECRET },
      links: { "a.sh": "../Documents/diary.txt", docs: "../Documents" },
    });
    const paths = ["a.sh", "docs/diary.txt", "../Documents/diary.txt"];
    expect(
      sentOf(await askFor(surroundings, "sh a.sh docs/diary.txt; ls ~/Documents diary.txt", paths)),
    ).toEqual([]);
  });

  it("gets from a temporary folder only what is named", async () => {
    const { surroundings } = await projectWith();
    const folder = mkdtempSync(join(tmpdir(), "gatehouse-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const paths = [join(folder, "step.sh"), join(folder, "other.sh")];
    for (const path of paths) writeFileSync(path, "ls");
    expect(sentOf(await askFor(surroundings, `sh ${paths[0]}`, paths))).toEqual([paths[0]]);
  });

  it("finds no project in the home folder", async () => {
    const { surroundings, home } = await projectWith({
      files: { "../a.sh": "cat diary.txt", "../diary.txt": SECRET },
    });
    const facts = await askFor({ ...surroundings, project: home }, "sh a.sh", ["a.sh"], ["diary.txt"]);
    expect(sentOf(facts)).toEqual(["a.sh"]);
  });

  it("gets no package's scripts unless the call runs a package manager there", async () => {
    const manifest = JSON.stringify({ scripts: { a: SECRET } });
    const { surroundings } = await projectWith({
      files: { "package.json": "{}", "../other/package.json": manifest },
    });
    const gathering = new Gathering({ ...surroundings, callTexts: ["npm test"] });
    await gathering.gather([{ kind: "package_scripts", path: "../other" }]);
    expect(gathering.facts).toMatchObject([{ unknown: "not_allowed" }]);
  });
});

it("says so when a file cannot be read as text", async () => {
  const { surroundings, project } = await projectWith({
    files: { huge: "#".repeat(300_000), binary: "ELF\0\0" },
    links: { loop: "loop" },
  });
  execFileSync("mkfifo", [join(project, "pipe")]);
  const facts = await askFor(surroundings, "sh huge binary loop pipe", ["huge", "binary", "loop", "pipe"]);
  expect(facts.map(({ unknown }) => unknown)).toEqual([
    "too_large",
    "unreadable",
    "unreadable",
    "unreadable",
  ]);
});

it("runs nothing to learn what a task does", async () => {
  const { project, check } = await projectWith({
    files: {
      Makefile: "X := $(shell touch ran)\nall:\n\t+touch ran",
      justfile: "x := `touch ran`\na:\n  ls",
    },
  });
  const { facts } = await check("make; just");
  expect(sentOf(facts)).toHaveLength(2);
  expect(existsSync(join(project, "ran"))).toBe(false);
});
