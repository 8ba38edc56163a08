import { openDatabase } from "../db/database.ts";
import { metered, type Usage } from "../db/metered.ts";
import { historyBindingsOf } from "../db/placement.ts";
import type { Services } from "../db/services.ts";

/** D1 allows an invocation 1,000. The rest is for the step that is under way when these run out. */
const MAX_QUERIES = 400;
/** Bounds an invocation's CPU time, most of which goes into parsing what it reads. */
const MAX_CHARACTERS_READ = 16_000_000;

/** The same services, which count their use of every database against one budget. Those that have one keep it. */
export function withBudget(services: Services): Services {
  if (services.usage) return services;
  const usage: Usage = { queries: 0, characters: 0 };
  const databases = historyBindingsOf(services.env).map(([name, database]) => [
    name,
    metered(database, usage),
  ]);
  const env = { ...services.env, ...Object.fromEntries(databases) };
  return { ...services, env, db: openDatabase(env.DB), usage };
}

/** Once it is, work stops at its next step and queues what is left. */
export function isBudgetSpent({ usage }: Services): boolean {
  return usage !== undefined && (usage.queries >= MAX_QUERIES || usage.characters >= MAX_CHARACTERS_READ);
}
