import { and, eq, isNull, lt, type SQL, sql } from "drizzle-orm";
import { maskJson } from "../engine/index.ts";
import { isLargerThan } from "../json/size.ts";
import { PLANS } from "../plans/catalog.ts";
import { ApiError } from "../platform/errors.ts";
import { newId } from "../platform/ids.ts";
import { callAccount } from "./account/api.ts";
import { precondition } from "./compare-and-set.ts";
import { brokeConstraint, runBatch, type Statement } from "./database.ts";
import { accounts, changes, credentials } from "./schema/accounts.ts";
import type { Services } from "./services.ts";

const MAX_UNMETERED_DETAILS = 1000;
// Of larger details, once the day's storage is used.
const MAX_KEPT_FIELDS = 5;
const MAX_KEPT_FIELD_SIZE = 300;

export interface Change {
  readonly accountId: string;
  /** The id of the key or login that acts, or a part of the service, such as `admin`. */
  readonly actor: string;
  /** The member who acts. By default, the one whom `actor` belongs to. */
  readonly personId?: string;
  /** What happens, such as `key.revoked`. */
  readonly name: string;
  readonly subjectId: string;
  /** Shown in the log. Leave secrets out. */
  readonly details?: Readonly<Record<string, unknown>>;
  readonly statements: readonly Statement[];
  /** It fails as a write conflict if the settings are no longer at this version. */
  readonly basedOn?: number;
  /** Checked in the same transaction, before the statements, so a limit holds under concurrency. */
  readonly onlyIf?: { readonly condition: SQL | undefined; readonly otherwise: () => Error };
}

export class AccountDeleted extends Error {}

/**
 * Changes an account's settings. The change, its audit row and the new version are one transaction. Once
 * this returns, the ledger has the entry and no request passes under the old settings.
 */
export async function changeSettings(services: Services, change: Change): Promise<void> {
  const { db } = services;
  const { accountId, basedOn } = change;
  const [details, version] = await Promise.all([
    detailsToStore(services, change),
    objectVersion(services, accountId),
  ]);
  // After a restore, the change would take a version that the ledger has, and would hide the restore too.
  const isRestored = and(
    eq(accounts.id, accountId),
    isNull(accounts.deletedAt),
    lt(accounts.version, version),
  );
  const condition = and(eq(db.$count(accounts, isRestored), 0), change.onlyIf?.condition);
  const checks =
    basedOn === undefined
      ? []
      : [
          precondition(
            db,
            db.$count(accounts, and(eq(accounts.id, accountId), eq(accounts.version, basedOn))),
          ),
        ];
  try {
    await runBatch(db, [
      ...checks,
      ...auditStatements(services, { ...change, details }, condition),
      ...change.statements,
    ]);
  } catch (fault) {
    if (!brokeConstraint(fault, "NOT NULL", "changes.version")) throw fault;
    if ((await db.$count(accounts, isRestored)) === 0)
      throw change.onlyIf?.otherwise() ?? new AccountDeleted();
    await noticeRestore(services, accountId);
    throw new ApiError("UNAVAILABLE", "The service's database has just been restored. Try again.");
  }
  await announceChanges(services, accountId);
}

/** A change is stored even while the object is down, so that it holds as soon as the object is back. */
function objectVersion({ env }: Services, accountId: string): Promise<number> {
  return callAccount(env, accountId, (account) => account.settingsVersion()).catch(() => 0);
}

/** Resolves once the account's restored settings are in line with its object. */
export async function noticeRestore(services: Services, accountId: string): Promise<void> {
  for (const { onRestored } of services.subscribers) await onRestored?.(services, accountId);
}

export async function settingsVersionOf({ db }: Services, accountId: string): Promise<number> {
  const account = await db
    .select({ version: accounts.version })
    .from(accounts)
    .where(eq(accounts.id, accountId))
    .get();
  if (!account) throw new AccountDeleted();
  return account.version;
}

/** A change draws no quota and can describe a megabyte of policies, so its details count as stored text. */
async function detailsToStore(
  { db, env }: Services,
  { accountId, details = {} }: Change,
): Promise<NonNullable<Change["details"]>> {
  if (!isLargerThan(details, MAX_UNMETERED_DETAILS)) return details;
  const [owner, storedBytes] = await Promise.all([
    db.select({ plan: accounts.plan }).from(accounts).where(eq(accounts.id, accountId)).get(),
    callAccount(env, accountId, (account) => account.storedBytesToday()),
  ]);
  if (!owner || storedBytes < PLANS[owner.plan].storedBytesPerDay) return details;
  const short = Object.entries(details).filter((field) => !isLargerThan(field, MAX_KEPT_FIELD_SIZE));
  return { ...Object.fromEntries(short.slice(0, MAX_KEPT_FIELDS)), omitted: "storage_allowance" };
}

/** Has the account object take in every change so far. */
export async function announceChanges({ env }: Services, accountId: string): Promise<void> {
  await callAccount(env, accountId, (account) => account.catchUp(accountId));
}

/** A batch cannot branch, but it can fail: where the condition is false, the audit row has no version. */
export function auditStatements(
  { db }: Services,
  change: Omit<Change, "statements">,
  condition: SQL | undefined = change.onlyIf?.condition,
): Statement[] {
  const { accountId, actor, name, subjectId, details = {} } = change;
  const isOurs = eq(accounts.id, accountId);
  const nextVersion = sql<number>`${accounts.version} + 1`;
  const versionIfAllowed = db
    .select({ nextVersion })
    .from(accounts)
    .where(and(isOurs, isNull(accounts.deletedAt), condition));
  const personOfActor = db
    .select({ id: credentials.memberId })
    .from(credentials)
    .where(eq(credentials.id, actor));

  return [
    db.insert(changes).values({
      accountId,
      version: sql`${versionIfAllowed}`,
      id: newId("chg"),
      at: Date.now(),
      actor,
      personId: change.personId ?? sql`${personOfActor}`,
      name,
      subjectId,
      details: maskJson(details),
    }),
    db.update(accounts).set({ version: nextVersion }).where(isOurs),
  ];
}
