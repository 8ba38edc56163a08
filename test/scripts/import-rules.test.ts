import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { inScratchFolder } from "../../scripts/scratch-folder.ts";

const LAYERS = "noRestrictedImports";

const REFUSED = [
  ["src/app.ts", 'await import("./local/server.ts")', LAYERS],
  ["src/index.ts", 'import "./features/b/store.ts"', LAYERS],
  ["src/features/a/a.ts", 'import "../b/store.ts"', LAYERS],
  ["src/features/a/deep/a.ts", 'import type { A } from "../../b/store.ts"', LAYERS],
  ["src/features/a/engine.ts", 'import "../../engine/rule.ts"', LAYERS],
  ["src/features/a/tables.ts", 'import { b } from "../../db/schema/b.ts"', "plugin"],
  ["src/http/a.ts", 'export * from "../features/a/index.ts"', LAYERS],
  ["src/decide/a.ts", 'import type { A } from "../http/b.ts"', LAYERS],
  ["src/decide/engine.ts", 'import "../engine/rule.ts"', LAYERS],
  ["src/decide/object.ts", 'import "../../durable-objects/a.ts"', LAYERS],
  ["src/db/a.ts", 'import "../decide/b.ts"', LAYERS],
  ["src/events/a.ts", 'import "../db/b.ts"', LAYERS],
  ["src/platform/a.ts", 'import "../plans/b.ts"', LAYERS],
  ["src/client/a.ts", 'import "../platform/b.ts"', LAYERS],
  ["src/cli/a.ts", 'import "../engine/rule.ts"', LAYERS],
  ["src/console/a.ts", 'import "../cli/b.ts"', LAYERS],
  ["durable-objects/a.ts", 'import "../src/http/b.ts"', LAYERS],
  ["src/json/a.ts", 'import "../proof/hash.ts"', LAYERS],
  ["src/engine/proof.ts", 'import "../proof/hash.ts"', LAYERS],
  ["src/engine/http.ts", 'import "../http/b.ts"', LAYERS],
  ["src/engine/actions/guard/http.ts", 'import "../../../http/b.ts"', LAYERS],
  ["src/engine/cloudflare.ts", 'import "cloudflare:workers"', LAYERS],
  ["src/proof/node.ts", 'import "node:crypto"', "noNodejsModules"],
  ["src/hosts/fetch.ts", "fetch(url)", "noRestrictedGlobals"],
  ["src/engine/now.ts", "Date.now()", "noJsRestrictedProperties"],
  ["src/engine/random.ts", "Math.random()", "noJsRestrictedProperties"],
  ["src/engine/date.ts", "new Date()", "plugin"],
  ["src/db/hen.ts", 'import type { Egg } from "./egg.ts"; export type Hen = Egg[]', "noImportCycles"],
  ["src/db/egg.ts", 'import type { Hen } from "./hen.ts"; export type Egg = Hen[]', "noImportCycles"],
];

const ACCEPTED = [
  ["src/features/a/fine.ts", 'import "../b/index.ts"; import "../../engine/index.ts"; import "./deep/b.ts"'],
  ["src/features/a/own.ts", 'import "../../db/schema/a.ts"; import "../../db/schema/history.ts"'],
  ["src/engine/actions/guard/fine.ts", 'import "../http/request.ts"; new Date(0); "fetch(url)"'],
];

const report = await inScratchFolder(async (folder) => {
  cpSync("lint", join(folder, "lint"), { recursive: true });
  const config = { extends: ["./lint/imports.jsonc"], linter: { rules: { preset: "none" } } };
  for (const [path, text] of [["biome.json", JSON.stringify(config)], ...REFUSED, ...ACCEPTED]) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const args = ["lint", "--reporter=github", "--max-diagnostics=none"];
  return spawnSync(resolve("node_modules/.bin/biome"), args, { cwd: folder, encoding: "utf8" }).stdout;
});

const complaintsAbout = (path) => report.split("\n").filter((line) => line.includes(`${path},`));

test.each(REFUSED)("refuses in %s: %s", (path, _text, rule) => {
  expect(complaintsAbout(path)).toEqual([expect.stringContaining(rule)]);
});

test.each(ACCEPTED)("accepts in %s: %s", (path) => {
  expect(complaintsAbout(path)).toEqual([]);
});

test("every folder of src has its rules", () => {
  const rules = readFileSync("lint/imports.jsonc", "utf8");
  const folders = readdirSync("src").filter((name) => !name.includes("."));
  expect(folders.filter((name) => !rules.includes(`"src/${name}/`))).toEqual([]);
});
