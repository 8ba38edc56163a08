import { execFile } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { writeLicences } from "./licences.ts";

const TSC = join(import.meta.dirname, "../../node_modules/typescript/bin/tsc");

/** Lets the CommonJS libraries in the bundle load Node's own modules. */
const REQUIRE = `import { createRequire as makeRequire } from "node:module";
const require = makeRequire(import.meta.url);`;

/** One file for each command and for what several share, so that a command reads only what it runs. */
export async function buildCli(dist: string): Promise<void> {
  const outdir = join(dist, "cli");
  rmSync(outdir, { recursive: true, force: true });
  await build({
    entryPoints: { main: "src/cli/main.ts", facts: "src/facts/index.ts" },
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: ["miniflare"],
    // Its default build loads its own files in a way that a bundler cannot follow.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    banner: { js: REQUIRE },
    logLevel: "warning",
  });
  copyFileSync("src/engine/text/model/weights.bin", join(outdir, "weights.bin"));
}

/** Module for module, with declarations, so that a user's bundler can leave out what is not called. */
async function buildSdk(dist: string): Promise<void> {
  const outDir = join(dist, "lib");
  rmSync(outDir, { recursive: true, force: true });
  const args = [TSC, "--project", "tsconfig.client.json", "--outDir", outDir];
  await promisify(execFile)(process.execPath, args).catch(({ stdout, stderr }) => {
    throw new Error(`The SDK does not compile.\n${stdout}${stderr}`);
  });
}

async function buildWorker(dist: string): Promise<void> {
  // Loading wrangler takes a second, which the other parts need not wait for.
  const { buildBundle } = await import("../bundle.ts");
  const bundle = await buildBundle();
  mkdirSync(dist, { recursive: true });
  writeFileSync(join(dist, "worker.json"), JSON.stringify(bundle));
}

export async function buildPackage(dist: string): Promise<void> {
  await Promise.all([buildCli(dist), buildSdk(dist), buildWorker(dist)]);
  writeLicences(dist);
}
