import { and, eq, isNull, max, sql } from "drizzle-orm";
import { callAccount, type Standing } from "../../../db/account/api.ts";
import type { Withdrawal } from "../../../db/account/withdrawals.ts";
import { announceChanges, auditStatements } from "../../../db/changes.ts";
import { precondition, retryOnConflict } from "../../../db/compare-and-set.ts";
import { isAmong, runBatch } from "../../../db/database.ts";
import { accounts, changes, credentials } from "../../../db/schema/accounts.ts";
import { SETTINGS_RESTORED } from "../../../db/schema/cursors.ts";
import type { Services } from "../../../db/services.ts";
import { withdrawFromMembers } from "../../accounts/index.ts";

/**
 * Brings settings that a restore has wound back into line with the account's object, which lets no request
 * through until then. Whatever access was taken away since is taken away again. It is safe to repeat.
 */
export async function realignSettings(services: Services, accountId: string): Promise<void> {
  await retryOnConflict(() => realign(services, accountId));
  await announceChanges(services, accountId);
}

async function realign(services: Services, accountId: string): Promise<void> {
  const { db, env } = services;
  const isOurs = eq(accounts.id, accountId);
  // In this order, D1 is behind only if it has been restored.
  const standing = await callAccount(env, accountId, (object) => object.standing());
  const account = await db
    .select()
    .from(accounts)
    .where(and(isOurs, isNull(accounts.deletedAt)))
    .get();
  if (!account) return;
  if (standing.isDeleted) {
    // The cron job purges it.
    await db.update(accounts).set({ deletedAt: Date.now(), email: accountId }).where(isOurs);
    return;
  }

  const revoked = await revokedSince(services, accountId, standing);
  const undone = await undoneWithdrawals(services, accountId, standing);
  const changesUndone = Math.max(standing.settingsVersion - account.version, revoked.length + undone.length);
  if (changesUndone === 0) return;

  const { statements, lockedOut } = await withdrawFromMembers(services, accountId, undone);
  await runBatch(db, [
    precondition(db, db.$count(accounts, and(isOurs, eq(accounts.version, account.version)))),
    // The object ignores a change whose version it has seen.
    db
      .update(accounts)
      .set({ version: sql`max(${accounts.version}, ${standing.settingsVersion})` })
      .where(isOurs),
    db
      .update(credentials)
      .set({ revokedAt: Date.now() })
      .where(and(eq(credentials.accountId, accountId), isAmong(credentials.id, revoked))),
    ...statements,
    ...services.subscribers.flatMap(({ onUndone }) => onUndone?.(db, accountId, undone) ?? []),
    ...auditStatements(services, {
      accountId,
      actor: "admin",
      name: SETTINGS_RESTORED,
      subjectId: accountId,
      details: { changesUndone, revokedAgain: revoked, lockedOut },
    }),
  ]);
}

/** Those that this database neither holds nor has repeated, oldest first. */
async function undoneWithdrawals(
  { db }: Services,
  accountId: string,
  { finalActs }: Standing,
): Promise<Withdrawal[]> {
  const kept = finalActs.filter((act) => act.kind === "withdrawal");
  const isOurs = eq(changes.accountId, accountId);
  const versions = kept.map(({ version }) => version);
  const [known, [repeated]] = await db.batch([
    db
      .select({ id: changes.id })
      .from(changes)
      .where(and(isOurs, isAmong(changes.version, versions))),
    db
      .select({ upTo: max(changes.version) })
      .from(changes)
      .where(and(isOurs, eq(changes.subjectId, accountId), eq(changes.name, SETTINGS_RESTORED))),
  ]);
  const knownIds = new Set(known.map(({ id }) => id));
  return kept
    .filter(({ id, version }) => version > (repeated?.upTo ?? 0) && !knownIds.has(id))
    .sort((first, second) => first.version - second.version);
}

/** The credentials that are valid only because the change that ended them has been undone. */
async function revokedSince({ db }: Services, accountId: string, { finalActs }: Standing): Promise<string[]> {
  const revocations = finalActs.filter((act) => act.kind === "revocation");
  const credentialIds = revocations.map(({ credentialId }) => credentialId);
  const [known, valid] = await db.batch([
    db
      .select({ id: changes.id })
      .from(changes)
      .where(and(eq(changes.accountId, accountId), isAmong(changes.subjectId, credentialIds))),
    db
      .select({ id: credentials.id })
      .from(credentials)
      .where(and(isAmong(credentials.id, credentialIds), isNull(credentials.revokedAt))),
  ]);
  const knownIds = new Set(known.map(({ id }) => id));
  const undone = new Set(revocations.filter(({ id }) => !knownIds.has(id)).map((act) => act.credentialId));
  return valid.map(({ id }) => id).filter((id) => undone.has(id));
}
