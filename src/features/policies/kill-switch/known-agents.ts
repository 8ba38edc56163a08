import { and, isNotNull, sql } from "drizzle-orm";
import { closest, distance } from "fastest-levenshtein";
import { currentHistoryOf } from "../../../db/history.ts";
import { credentials } from "../../../db/schema/accounts.ts";
import { history } from "../../../db/schema/history.ts";
import type { Services } from "../../../db/services.ts";
import { namesOfAgent } from "../../../decide/controls.ts";
import { normalizeAgentId } from "../../../engine/index.ts";
import { logFault } from "../../../platform/log.ts";
import { isUsable } from "../../accounts/index.ts";

const MAX_AGENTS_READ = 2000;

/** The agents that the log names or a key is bound to. */
export class KnownAgents {
  readonly #byNormalForm: ReadonlyMap<string, string>;
  readonly #areAll: boolean;

  private constructor(ids: readonly string[], areAll: boolean) {
    this.#byNormalForm = new Map(ids.map((id) => [normalizeAgentId(id), id]));
    this.#areAll = areAll;
  }

  /** Never throws: a log that cannot be read must not keep anyone from stopping an agent. */
  static async of(services: Services, accountId: string): Promise<KnownAgents> {
    try {
      const [logged, bound] = await Promise.all([
        loggedAgents(services, accountId),
        boundAgents(services, accountId),
      ]);
      return new KnownAgents([...logged, ...bound], logged.length < MAX_AGENTS_READ);
    } catch (fault) {
      logFault("agents.not_read", fault, { accountId });
      return new KnownAgents([], false);
    }
  }

  /** Null where that cannot be told. */
  has(agentId: string): boolean | null {
    if (namesOfAgent(agentId).some((name) => this.#byNormalForm.has(name))) return true;
    return this.#areAll ? false : null;
  }

  /** Null if every known id differs from this one in more than half its characters. */
  nearestTo(agentId: string): string | null {
    if (this.#byNormalForm.size === 0) return null;
    const given = normalizeAgentId(agentId);
    const nearest = closest(given, [...this.#byNormalForm.keys()]);
    const isNear = distance(given, nearest) <= Math.max(given.length, nearest.length) / 2;
    return (isNear && this.#byNormalForm.get(nearest)) || null;
  }
}

/** Steps from each id to the next in the index. DISTINCT would read every entry. */
async function loggedAgents({ env }: Services, accountId: string): Promise<string[]> {
  const { db, where } = await currentHistoryOf(env, accountId);
  const first = sql`SELECT min(${history.agentId}) FROM ${history} WHERE ${where(isNotNull(history.agentId))}`;
  const rows = await db.all<{ name: string }>(sql`
    WITH RECURSIVE agents (name) AS (
      ${first}
      UNION ALL
      SELECT (${first} AND ${history.agentId} > agents.name) FROM agents WHERE name IS NOT NULL
      LIMIT ${MAX_AGENTS_READ}
    )
    SELECT name FROM agents WHERE name IS NOT NULL`);
  return rows.map(({ name }) => name);
}

async function boundAgents({ db }: Services, accountId: string): Promise<string[]> {
  const rows = await db
    .selectDistinct({ agentId: credentials.agentId })
    .from(credentials)
    .where(and(isUsable(accountId, "key"), isNotNull(credentials.agentId)));
  return rows.flatMap(({ agentId }) => agentId ?? []);
}
