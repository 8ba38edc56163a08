import { and, desc, eq, gt, lt, max, not } from "drizzle-orm";
import { announceChanges, changeSettings } from "../../../db/changes.ts";
import { type Database, isAmong } from "../../../db/database.ts";
import { changes } from "../../../db/schema/accounts.ts";
import { type KillSwitch, killSwitches } from "../../../db/schema/controls.ts";
import type { Services } from "../../../db/services.ts";
import { isSameAgent, maskSecrets, normalizeAgentId } from "../../../engine/index.ts";
import { ApiError } from "../../../platform/errors.ts";
import { derivedId } from "../../../platform/ids.ts";

/** All engaged switches are held in memory with the account's other settings. */
const MAX_STOPPED_AGENTS = 1000;

interface Setting {
  readonly accountId: string;
  readonly actor: string;
  /** Absent for the whole account. */
  readonly agentId?: string | undefined;
  readonly reason?: string | undefined;
  /** The service's own remark for the ledger. */
  readonly note?: string | undefined;
}

/** Newest first. */
export function engagedSwitches({ db }: Services, accountId: string): Promise<KillSwitch[]> {
  return db
    .select()
    .from(killSwitches)
    .where(eq(killSwitches.accountId, accountId))
    .orderBy(desc(killSwitches.engagedAt));
}

export async function lastEngagedAt({ db }: Services, accountId: string): Promise<number | null> {
  // The range of subjects lets an index skip the account's other changes.
  const isOfSwitch = and(gt(changes.subjectId, "kil_"), lt(changes.subjectId, "kil_~"));
  const last = await db
    .select({ at: max(changes.at) })
    .from(changes)
    .where(and(eq(changes.accountId, accountId), isOfSwitch, eq(changes.name, "kill_switch.engaged")))
    .get();
  return last?.at ?? null;
}

/** When each of these agents was last released. Those that never were are left out. */
export async function lastReleases(
  db: Database,
  accountId: string,
  agentIds: readonly string[],
): Promise<Map<string, number>> {
  const idOf = (agentId: string): string => switchIdOf(accountId, agentId);
  const isRelease = and(
    isAmong(changes.subjectId, agentIds.map(idOf)),
    eq(changes.name, "kill_switch.released"),
  );
  const rows = await db
    .select({ id: changes.subjectId, at: max(changes.at) })
    .from(changes)
    .where(and(eq(changes.accountId, accountId), isRelease))
    .groupBy(changes.subjectId);
  const times = new Map(rows.map(({ id, at }) => [id, at]));
  return new Map(
    agentIds.flatMap((agentId) => {
      const at = times.get(idOf(agentId));
      return at ? [[agentId, at] as const] : [];
    }),
  );
}

function switchIdOf(accountId: string, agentId: string | null): string {
  return agentId === null
    ? derivedId("kil", accountId)
    : derivedId("kil", accountId, normalizeAgentId(agentId));
}

/** Once this resolves, the very next decision or claim is denied. */
export async function engageKillSwitch(services: Services, setting: Setting): Promise<void> {
  const { db } = services;
  const { accountId, actor, agentId = null } = setting;
  const id = switchIdOf(accountId, agentId);
  const details = detailsOf(setting);
  const row = { id, accountId, agentId, reason: details.reason, engagedBy: actor, engagedAt: Date.now() };
  const isReplaced = isAmong(killSwitches.id, [id, ...(await switchIdsOf(services, setting))]);
  const others = db.$count(killSwitches, and(eq(killSwitches.accountId, accountId), not(isReplaced)));
  return changeSettings(services, {
    accountId,
    actor,
    name: "kill_switch.engaged",
    subjectId: id,
    details,
    statements: [db.delete(killSwitches).where(isReplaced), db.insert(killSwitches).values(row)],
    onlyIf: {
      condition: agentId === null ? undefined : lt(others, MAX_STOPPED_AGENTS),
      otherwise: () =>
        new ApiError(
          "CONFLICT",
          `${MAX_STOPPED_AGENTS} agents are stopped already. Release some, or revoke their keys.`,
        ),
    },
  });
}

/** Tells whether it was engaged. If not, the ledger gains no entry. */
export async function releaseKillSwitch(services: Services, setting: Setting): Promise<boolean> {
  const { accountId, actor } = setting;
  const ids = await switchIdsOf(services, setting);
  const [subjectId] = ids;
  if (subjectId === undefined) {
    // This may be the retry of a release that was stored and never announced.
    await announceChanges(services, accountId);
    return false;
  }
  await changeSettings(services, {
    accountId,
    actor,
    name: "kill_switch.released",
    subjectId,
    details: detailsOf(setting),
    statements: [services.db.delete(killSwitches).where(isAmong(killSwitches.id, ids))],
  });
  return true;
}

/** Stored switches may spell one agent in several ways. */
async function switchIdsOf(services: Services, { accountId, agentId }: Setting): Promise<string[]> {
  const engaged = await engagedSwitches(services, accountId);
  return engaged.filter((row) => isSameAgent(row.agentId, agentId)).map(({ id }) => id);
}

function detailsOf({ agentId, reason, note }: Setting): {
  agentId: string | null;
  reason: string | null;
  note?: string;
} {
  return { agentId: agentId ?? null, reason: reason ? maskSecrets(reason) : null, ...(note && { note }) };
}
