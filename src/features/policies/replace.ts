import { and, eq } from "drizzle-orm";
import { changeSettings } from "../../db/changes.ts";
import { type Database, inInsertableParts, isAmong, type Statement } from "../../db/database.ts";
import { accounts } from "../../db/schema/accounts.ts";
import { policies } from "../../db/schema/policies.ts";
import { madeBy } from "../../decide/caller.ts";
import type { CallerContext } from "../../http/context.ts";
import { ApiError } from "../../platform/errors.ts";
import { replacementChange } from "./history.ts";
import { type Plan, planReplacement } from "./plan.ts";
import type { ListedPolicy } from "./schemas.ts";

const MAX_ATTEMPTS = 4;

class SettingsMoved extends Error {}

/** Makes `wanted` the account's policies in one change, so that no decision meets half of each set. */
export async function replacePolicies(
  context: CallerContext,
  wanted: readonly ListedPolicy[],
  { dryRun }: { readonly dryRun: boolean },
): Promise<Plan> {
  const { services, accountId } = context;
  const { db } = services;
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const [[account], current] = await db.batch([
      db.select({ version: accounts.version }).from(accounts).where(eq(accounts.id, accountId)),
      db.select().from(policies).where(eq(policies.accountId, accountId)).orderBy(policies.id),
    ]);
    if (!account) break;
    const plan = planReplacement(accountId, current, wanted);
    if (dryRun || (await carryOut(context, plan, account.version))) return plan;
  }
  throw new ApiError("CONFLICT", "The account's settings kept changing meanwhile. Nothing was replaced.");
}

/** False when the settings are no longer those that the plan was made for. */
async function carryOut(context: CallerContext, plan: Plan, version: number): Promise<boolean> {
  const { services, caller, accountId } = context;
  if (plan.created.length + plan.updated.length + plan.deleted.length === 0) return true;
  try {
    await changeSettings(services, {
      ...madeBy(caller),
      ...replacementChange(plan),
      statements: statementsOf(services.db, accountId, plan),
      onlyIf: { condition: eq(accounts.version, version), otherwise: () => new SettingsMoved() },
    });
    return true;
  } catch (error) {
    if (error instanceof SettingsMoved) return false;
    throw error;
  }
}

function statementsOf(db: Database, accountId: string, { created, updated, deleted }: Plan): Statement[] {
  const outdatedIds = [...updated, ...deleted].map(({ id }) => id);
  return [
    db.delete(policies).where(and(eq(policies.accountId, accountId), isAmong(policies.id, outdatedIds))),
    ...inInsertableParts([...updated, ...created], policies).map((rows) => db.insert(policies).values(rows)),
  ];
}
