import { type Database, openDatabase } from "../db/database.ts";
import type { Usage } from "../db/metered.ts";
import type { Env } from "./env.ts";
import type { Feature } from "./feature.ts";
import { parseSettings, type Settings } from "./settings.ts";

/** What every route, queue consumer and chore works with. */
export interface Services {
  readonly env: Env;
  readonly settings: Settings;
  readonly db: Database;
  readonly features: readonly Feature[];
  /** Present where the work has a budget: see budget.ts. */
  readonly usage?: Readonly<Usage>;
}

const servicesByEnv = new WeakMap<Env, Services>();

export function servicesOf(env: Env, features: readonly Feature[]): Services {
  let services = servicesByEnv.get(env);
  if (!services) {
    services = { env, settings: parseSettings(env), db: openDatabase(env.DB), features };
    servicesByEnv.set(env, services);
  }
  return services;
}
