import type { StoredEvent } from "../events/event.ts";
import type { Env } from "../platform/env.ts";
import { parseSettings, type Settings } from "../platform/settings.ts";
import type { WorkMessage } from "../platform/work.ts";
import type { Withdrawal } from "./account/withdrawals.ts";
import { type Database, openDatabase, type Statement } from "./database.ts";
import type { Entry } from "./entries.ts";
import type { Usage } from "./metered.ts";
import type { IncidentStatus } from "./schema/incidents.ts";

/** What every route, queue consumer and cron job works with. */
export interface Services {
  readonly env: Env;
  readonly settings: Settings;
  readonly db: Database;
  readonly subscribers: readonly Subscriber[];
  /** Present where the work has a budget: see background/budget.ts. */
  readonly usage?: Readonly<Usage>;
}

/** A feature's background work. All of it must be safe to repeat. */
export interface Subscriber {
  /** Handlers of the work queue, by topic. One that throws has its message retried. */
  readonly work?: Readonly<Record<string, (services: Services, message: WorkMessage) => Promise<void>>>;
  /** Consumers of the feature's own queues, by the queue's name. */
  readonly queues?: Readonly<
    Record<string, (services: Services, batch: MessageBatch, context: ExecutionContext) => Promise<void>>
  >;
  /** Run every minute, by name. Each does a bounded share of what is due. */
  readonly cronJobs?: Readonly<Record<string, (services: Services) => Promise<void>>>;
  /** Sees an account's ledger entries in order, a page at a time. It may read, and writes only by its reaction. */
  readonly onHistory?: (
    services: Services,
    accountId: string,
    entries: readonly Entry[],
  ) => Promise<Reaction>;
  /** Sees each event of one account at least once. */
  readonly onEvents?: (
    services: Services,
    accountId: string,
    events: readonly StoredEvent[],
  ) => Promise<void>;
  /** The writes by which a feature's own record follows the status of the incident that is about it. */
  readonly onIncidentStatus?: (
    db: Database,
    change: { readonly accountId: string; readonly subjectId: string; readonly status: IncidentStatus },
  ) => readonly Statement[];
  /** The writes that take away again what a restore of D1 has given back. The changes are oldest first. */
  readonly onUndone?: (db: Database, accountId: string, undone: readonly Withdrawal[]) => Statement[];
  /** Runs when an account's settings in D1 turn out to be older than its object's. The request waits for it. */
  readonly onRestored?: (services: Services, accountId: string) => Promise<void>;
  /**
   * Removes the copies of users' text that the feature keeps. A deleted account's rows go from every table
   * anyway, after this has let go of whatever lies outside D1.
   */
  readonly forget?: (services: Services, accountId: string, erasure: Erasure) => Promise<void>;
}

/** What must go from an account: one customer's text, all text from before a time, or everything. */
export type Erasure =
  /** The id is masked, as the history held it. That customer's entries have lost their text by now. */
  | { readonly scope: "customer"; readonly customerId: string }
  | { readonly scope: "older"; readonly before: number }
  | { readonly scope: "account" };

/** What a feature wants stored because of new history. It is stored once, or not at all. */
export interface Reaction {
  readonly statements: readonly Statement[];
  readonly events: readonly StoredEvent[];
}

const servicesByEnv = new WeakMap<Env, Services>();

export function servicesOf(env: Env, subscribers: readonly Subscriber[]): Services {
  let services = servicesByEnv.get(env);
  if (!services) {
    services = { env, settings: parseSettings(env), db: openDatabase(env.DB), subscribers };
    servicesByEnv.set(env, services);
  }
  return services;
}
