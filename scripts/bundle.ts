import { readdirSync, readFileSync } from "node:fs";
import { join, matchesGlob, parse } from "node:path";
import { unstable_getMiniflareWorkerOptions } from "wrangler";
import type { Bundle } from "../src/local/bundle.ts";
import { EVERY_MINUTE } from "../src/local/cron.ts";
import { readMigrations } from "./migrations.ts";
import { inScratchFolder } from "./scratch-folder.ts";
import { readConfig, runWrangler } from "./wrangler.ts";

/** Builds the Worker of the current folder as a deployment would, and reads what wrangler.toml declares. */
export async function buildBundle(): Promise<Bundle> {
  const config = readConfig();
  const other = config.triggers.crons?.find((cron) => cron !== EVERY_MINUTE);
  if (other) throw new Error(`The local server runs only the cron "${EVERY_MINUTE}", not "${other}".`);
  // Given required secrets, wrangler would copy them from this process's environment into the bundle.
  const { workerOptions, main = "" } = unstable_getMiniflareWorkerOptions({ ...config, secrets: undefined });
  const { modulesRules = [], ...worker } = workerOptions;
  const textGlobs = modulesRules.filter((rule) => rule.type === "Text").flatMap((rule) => rule.include);
  const databases: { binding: string; migrations_dir?: string }[] = config.d1_databases;
  return {
    modules: await buildModules(`${parse(main).name}.js`, textGlobs),
    worker: { ...worker, cronTriggers: undefined },
    databases: databases.map(({ binding, migrations_dir }) => ({
      binding,
      migrations: readMigrations(migrations_dir ?? "migrations"),
    })),
  };
}

function buildModules(entry: string, textGlobs: string[]): Promise<Bundle["modules"]> {
  // A folder of its own lets several servers start at once from one checkout.
  return inScratchFolder(async (folder) => {
    await runWrangler(["deploy", "--dry-run", "--outdir", folder]);
    const read = (path: string, encoding: BufferEncoding = "utf8"): string =>
      readFileSync(join(folder, path), encoding);
    const texts = readdirSync(folder).filter((path) => textGlobs.some((glob) => matchesGlob(path, glob)));
    const binaries = readdirSync(folder).filter((path) => path.endsWith(".bin"));
    return [
      { type: "ESModule", path: entry, contents: read(entry) },
      ...texts.map((path) => ({ type: "Text" as const, path, contents: read(path) })),
      ...binaries.map((path) => ({ type: "Data" as const, path, contents: read(path, "base64") })),
    ];
  });
}
