import { eq } from "drizzle-orm";
import { callAccount } from "../../../db/account/api.ts";
import { announceChanges, auditStatements } from "../../../db/changes.ts";
import { noteHistory } from "../../../db/cursor.ts";
import type { Statement } from "../../../db/database.ts";
import { accounts } from "../../../db/schema/accounts.ts";
import { type Cursor, cursors } from "../../../db/schema/cursors.ts";
import type { Services } from "../../../db/services.ts";
import { placeholderFor } from "./lost-accounts.ts";
import { realignSettings } from "./realign.ts";
import { advance } from "./step.ts";

/** The first step after a restore: finds out what has become of the account, and notes the restore in its ledger. */
export async function reopenAccount(services: Services, cursor: Cursor): Promise<boolean> {
  const { db, env } = services;
  const { accountId } = cursor;
  const isOurs = eq(accounts.id, accountId);
  const standing = await callAccount(env, accountId, (account) => account.standing());
  const account = await db.select().from(accounts).where(isOurs).get();
  if (!account && !standing.isDeleted && standing.treeSize === 0) {
    // Another deployment's, in a bucket or database that the two have shared.
    await db.delete(cursors).where(eq(cursors.accountId, accountId));
    return false;
  }

  const placeholder = account
    ? []
    : placeholderFor(db, accountId, standing.isDeleted ? 0 : standing.settingsVersion);
  if (standing.isDeleted || account?.deletedAt) {
    // The cron job purges it.
    const gone = db.update(accounts).set({ deletedAt: Date.now(), email: accountId }).where(isOurs);
    await advance(services, cursor, { step: null }, [...placeholder, gone]);
    return false;
  }

  // An account that has been idle since has not told its cursor how far it had come.
  await callAccount(env, accountId, (object) => object.drain());
  await noteHistory(db, accountId, { start: standing.treeSize, end: standing.treeSize });

  if (account) await realignSettings(services, accountId);
  const statements: Statement[] = [
    ...placeholder,
    ...auditStatements(services, {
      accountId,
      actor: "admin",
      name: "database.restored",
      subjectId: accountId,
    }),
  ];
  if (!(await advance(services, cursor, { step: "refilling" }, statements))) return false;
  await announceChanges(services, accountId);
  return true;
}
