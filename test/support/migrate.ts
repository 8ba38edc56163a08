import { env } from "cloudflare:workers";
import { afterEach, vi } from "vitest";
import { ensureMigrated } from "../../src/db/migrate.ts";

await ensureMigrated(env);

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});
