import { and, isNotNull } from "drizzle-orm";
import { closest, distance } from "fastest-levenshtein";
import { loggedAgents, MAX_AGENTS_READ, profiledAgents } from "../../../db/history/agents.ts";
import { credentials } from "../../../db/schema/accounts.ts";
import type { Services } from "../../../db/services.ts";
import { namesOfAgent } from "../../../decide/controls.ts";
import { normalizeAgentId } from "../../../engine/index.ts";
import { logFault } from "../../../platform/log.ts";
import { isUsable } from "../../accounts/index.ts";

/** Each spelling once. */
export async function knownAgentIds(
  services: Services,
  accountId: string,
): Promise<{ ids: string[]; areAll: boolean }> {
  const lists = await Promise.all(
    [loggedAgents, profiledAgents, boundAgents].map((read) => read(services, accountId)),
  );
  const ids = [...new Set(lists.flat())].filter((id) => id !== "");
  return { ids, areAll: lists.every(({ length }) => length < MAX_AGENTS_READ) };
}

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
      const { ids, areAll } = await knownAgentIds(services, accountId);
      return new KnownAgents(ids, areAll);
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

async function boundAgents({ db }: Services, accountId: string): Promise<string[]> {
  const rows = await db
    .selectDistinct({ agentId: credentials.agentId })
    .from(credentials)
    .where(and(isUsable(accountId, "key"), isNotNull(credentials.agentId)));
  return rows.flatMap(({ agentId }) => agentId ?? []);
}
