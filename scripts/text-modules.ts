import { buildConsole } from "./console.ts";
import { buildMigrations } from "./migrations.ts";
import { buildSbom } from "./sbom.ts";

/** Writes the files under dist/ that the Worker imports. wrangler runs this before it bundles. */
export async function buildTextModules(): Promise<void> {
  buildMigrations();
  await Promise.all([buildConsole(), buildSbom()]);
}

if (import.meta.main) await buildTextModules();
