import { applyMigrations } from "../db/migrations.ts";
import type { Bundle } from "./bundle.ts";
import { startRuntime } from "./runtime.ts";

/** Runs under an empty Worker, so that no request or alarm meets an old schema. */
export async function migrate({ worker, databases }: Bundle, stateDir: string): Promise<void> {
  const { miniflare, stop } = await startRuntime({
    bundle: {
      modules: [{ type: "ESModule", path: "empty.js", contents: "export default { fetch() {} };" }],
      worker: { compatibilityDate: worker.compatibilityDate, d1Databases: worker.d1Databases },
    },
    settings: {},
    stateDir,
    port: 0,
  });
  try {
    for (const { binding, migrations } of databases) {
      await applyMigrations(await miniflare.getD1Database(binding), migrations);
    }
  } finally {
    await stop();
  }
}
