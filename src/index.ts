import { app, FEATURES } from "./app.ts";
import { consumeBatch, runCronJobs } from "./background/consume.ts";
import { ensureMigrated, migrateDatabases } from "./db/migrate.ts";
import { servicesOf } from "./db/services.ts";
import type { Env } from "./platform/env.ts";

export { AccountObject } from "../durable-objects/account-object.ts";
export { AddressLimiter } from "../durable-objects/address-limiter.ts";

export default {
  fetch: app.fetch,
  async queue(batch, env, context): Promise<void> {
    await ensureMigrated(env);
    await consumeBatch(servicesOf(env, FEATURES), batch, context);
  },
  async scheduled(_controller, env): Promise<void> {
    // Every time, for a database that was down at the first try or has been restored to an older schema.
    await migrateDatabases(env);
    await runCronJobs(servicesOf(env, FEATURES));
  },
} satisfies ExportedHandler<Env>;
