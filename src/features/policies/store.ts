import { and, desc, eq, exists, lt, type SQL } from "drizzle-orm";
import { type Change, changeSettings } from "../../db/changes.ts";
import type { Database } from "../../db/database.ts";
import { policies } from "../../db/schema/policies.ts";
import { madeBy } from "../../decide/caller.ts";
import type { CallerContext } from "../../http/context.ts";
import { ApiError, notFound } from "../../platform/errors.ts";
import { newId } from "../../platform/ids.ts";
import { type Definition, MAX_POLICIES, type PolicyRow } from "./schemas.ts";

export const POLICY_ID_PREFIX = "pol";

export function newPolicy(accountId: string, definition: Definition): PolicyRow {
  const now = Date.now();
  return { id: newId(POLICY_ID_PREFIX), accountId, ...definition, createdAt: now, updatedAt: now };
}

export function listPolicies(
  { services, accountId }: CallerContext,
  limit: number,
  cursor: string | undefined,
): Promise<PolicyRow[]> {
  return services.db
    .select()
    .from(policies)
    .where(and(eq(policies.accountId, accountId), cursor ? lt(policies.id, cursor) : undefined))
    .orderBy(desc(policies.id))
    .limit(limit);
}

export async function getPolicy({ services, accountId }: CallerContext, id: string): Promise<PolicyRow> {
  const policy = await services.db.select().from(policies).where(isPolicy(accountId, id)).get();
  if (!policy) throw notFound("policy");
  return policy;
}

export async function createPolicy(context: CallerContext, definition: Definition): Promise<PolicyRow> {
  const { services, caller, accountId } = context;
  const { db } = services;
  const policy = newPolicy(accountId, definition);
  await changeSettings(services, {
    ...madeBy(caller),
    name: "policy.created",
    subjectId: policy.id,
    details: definition,
    statements: [db.insert(policies).values(policy)],
    onlyIf: {
      condition: lt(db.$count(policies, eq(policies.accountId, accountId)), MAX_POLICIES),
      otherwise: () =>
        new ApiError("CONFLICT", `An account can have ${MAX_POLICIES} policies. Delete or merge some first.`),
    },
  });
  return policy;
}

export async function updatePolicy(
  context: CallerContext,
  id: string,
  definition: Definition,
): Promise<PolicyRow> {
  const { services, caller, accountId } = context;
  const before = await getPolicy(context, id);
  const update = { ...definition, updatedAt: Date.now() };
  await changeSettings(services, {
    ...madeBy(caller),
    name: "policy.updated",
    subjectId: id,
    details: definition,
    statements: [services.db.update(policies).set(update).where(isPolicy(accountId, id))],
    onlyIf: stillExists(services.db, before),
  });
  return { ...before, ...update };
}

export async function deletePolicy(context: CallerContext, id: string): Promise<void> {
  const { services, caller, accountId } = context;
  const before = await getPolicy(context, id);
  await changeSettings(services, {
    ...madeBy(caller),
    name: "policy.deleted",
    subjectId: id,
    details: { name: before.name },
    statements: [services.db.delete(policies).where(isPolicy(accountId, id))],
    onlyIf: stillExists(services.db, before),
  });
}

function isPolicy(accountId: string, id: string): SQL | undefined {
  return and(eq(policies.accountId, accountId), eq(policies.id, id));
}

function stillExists(db: Database, { accountId, id }: PolicyRow): NonNullable<Change["onlyIf"]> {
  return {
    condition: exists(db.select({ id: policies.id }).from(policies).where(isPolicy(accountId, id))),
    otherwise: () => notFound("policy"),
  };
}
