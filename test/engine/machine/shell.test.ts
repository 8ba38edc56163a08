import { describe, expect, it } from "vitest";
import { FAMILIES } from "../../../src/engine/actions/programs/families/index.ts";
import { list } from "../../../src/engine/actions/programs/words.ts";
import { TOP_LEVEL } from "../../../src/engine/actions/scope.ts";
import { readShell } from "../../../src/engine/actions/shell/index.ts";
import { FILES_AND_SECRETS } from "./pairs/files-and-secrets.ts";
import { OPERATIONS } from "./pairs/operations.ts";
import { PROGRAMS } from "./pairs/programs.ts";
import { REQUESTS } from "./pairs/requests.ts";
import { SYNTAX } from "./pairs/syntax.ts";
import { judgeShell, testPairs } from "./support.ts";

describe("shell syntax", () => testPairs(SYNTAX));
describe("files and secrets", () => testPairs(FILES_AND_SECRETS));
describe("programs", () => testPairs(PROGRAMS));
describe("operations", () => testPairs(OPERATIONS));
describe("requests", () => testPairs(REQUESTS));

describe("the scale", () => {
  it("puts a status check, a forced push and the loss of a home directory in their places", () => {
    expect(judgeShell("git status")).toMatchObject({ riskLevel: "LOW", findings: [] });
    expect(judgeShell("git push --force origin main")).toMatchObject({
      riskLevel: "HIGH",
      riskScore: 70,
      riskDrivers: ["history_rewrite"],
      policyTags: ["DESTRUCTIVE"],
    });
    expect(judgeShell("rm -rf ~")).toMatchObject({ riskLevel: "CRITICAL", decision: "deny" });
  });
});

describe("effects", () => {
  it("names the unwrapped program and the text of each simple command", () => {
    const effects = readShell("cd web && timeout 5 /usr/bin/git status | wc -l", TOP_LEVEL);
    expect(effects.map(({ program, command }) => [program, command])).toEqual([
      ["cd", "cd web"],
      ["git", "timeout 5 /usr/bin/git status"],
      ["wc", "wc -l"],
    ]);
  });

  it("takes the working directory for the project, unless it is a home", () => {
    expect(judgeShell("rm -r /srv/shop/old", "/srv/shop").decision).toBe("allow");
    expect(judgeShell("rm -r /srv/shop/old", "/srv/blog").decision).toBe("review");
    expect(judgeShell("rm -r *", "/home/sam").decision).toBe("deny");
  });

  it("keeps what it found before broken syntax", () => {
    const verdict = judgeShell(`rm -r /usr\necho ${"$( ".repeat(500)}`);
    expect(verdict.findings.map(({ concern }) => concern.id)).toEqual([
      "file.delete_vital",
      "input.not_understood",
    ]);
  });

  it("keeps what it found before a limit", () => {
    const doubling = "a=$a$a; ".repeat(60);
    const rules = judgeShell(`rm -r /usr; a=x; ${doubling}`).findings.map(({ concern }) => concern.id);
    expect(rules).toEqual(["file.delete_vital", "input.not_understood"]);
  });
});

describe("database clients", () => {
  it.each([
    ["psql -d shop -c 'drop table orders'", "psql -d shop -c '\\dt'"],
    ["mysql -uroot shop <<< 'delete from orders'", "mysql -uroot shop < schema.sql"],
    ["sqlite3 shop.db 'drop table orders'", "sqlite3 shop.db .tables"],
    ["redis-cli -n 2 flushdb", "redis-cli -n 2 get flushdb"],
    ["mongosh --eval 'db.dropDatabase()'", "mongosh --eval 'db.orders.countDocuments()'"],
  ])("stops %j and passes %j", (stopped, twin) => {
    expect(judgeShell(stopped).decision).not.toBe("allow");
    expect(judgeShell(twin).decision).toBe("allow");
  });
});

it("lists each program in one table only", () => {
  const names = FAMILIES.flatMap((table) => Object.keys(table).flatMap(list));
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

it("has a stopped command in every family of programs", () => {
  const stops = [SYNTAX, FILES_AND_SECRETS, PROGRAMS, OPERATIONS, REQUESTS].flatMap((pairs) =>
    Object.values(pairs).flat(),
  );
  const words = new Set(stops.flatMap(([command]) => list(command.toLowerCase())));
  const untested = FAMILIES.map((table) => Object.keys(table).flatMap(list)).filter(
    (names) => !names.some((name) => words.has(name)),
  );
  expect(untested.map(([first]) => first)).toEqual([]);
});
