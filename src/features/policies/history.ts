import { and, desc, eq, inArray, isNotNull, lt, sql } from "drizzle-orm";
import * as z from "zod";
import type { Change } from "../../db/changes.ts";
import { changes } from "../../db/schema/accounts.ts";
import type { CallerContext } from "../../http/context.ts";
import { isoTime } from "../../platform/clock.ts";
import { timestamp } from "../../platform/schemas.ts";
import type { Plan } from "./plan.ts";
import { definitionOf, definitionSchema, POLICY_ID_PREFIX } from "./schemas.ts";

/** The subject of a change to the whole set. Its details hold each policy's part, under the policy's id. */
const WHOLE_SET = "policies";

const CHANGE_NAMES = ["policy.created", "policy.updated", "policy.deleted"] as const;

export const revisionSchema = z.object({
  settingsVersion: z.int().describe("The version of the account's settings that this change made."),
  change: z.enum(CHANGE_NAMES),
  at: timestamp,
  actor: z.string().describe("The id of the key or login that made it."),
  policy: definitionSchema
    .nullable()
    .describe("As it was saved, with secrets masked. Null once deleted, or if the day's storage was used."),
});

export const deletionSchema = z.object({
  id: z.string(),
  name: z.string(),
  deletedAt: timestamp,
  actor: z.string().describe("The id of the key or login that deleted it."),
});

type Deletion = z.output<typeof deletionSchema>;
type Revision = z.output<typeof revisionSchema>;

export function replacementChange(plan: Plan): Pick<Change, "name" | "subjectId" | "details"> {
  const parts = [
    ...plan.created.map((row) => [row.id, { change: "policy.created", ...definitionOf(row) }]),
    ...plan.updated.map((row) => [row.id, { change: "policy.updated", ...definitionOf(row) }]),
    ...plan.deleted.map((row) => [row.id, { change: "policy.deleted", name: row.name }]),
  ];
  return { name: "policies.replaced", subjectId: WHOLE_SET, details: Object.fromEntries(parts) };
}

/** Those deleted singly, and those that a replacement left out. The newest policy comes first. */
export async function listDeletions(
  { services, accountId }: CallerContext,
  { limit, before }: { readonly limit: number; readonly before: string | undefined },
): Promise<Deletion[]> {
  const rows = await services.db.all<Omit<Deletion, "deletedAt"> & { at: number }>(sql`
    SELECT * FROM (
      SELECT subject_id AS id, details ->> 'name' AS name, at, actor FROM ${changes}
      WHERE account_id = ${accountId} AND subject_id GLOB ${`${POLICY_ID_PREFIX}_*`} AND name = 'policy.deleted'
      UNION ALL
      SELECT part.key, part.value ->> 'name', at, actor FROM ${changes}, json_each(details) AS part
      WHERE account_id = ${accountId} AND subject_id = ${WHOLE_SET}
        AND iif(part.type = 'object', part.value ->> 'change', NULL) = 'policy.deleted'
    ) WHERE ${before === undefined ? sql`TRUE` : sql`id < ${before}`} ORDER BY id DESC LIMIT ${limit}`);
  return rows.map(({ at, ...deletion }) => ({ ...deletion, deletedAt: isoTime(at) }));
}

/** Newest first. They outlast the policy. */
export async function listRevisions(
  { services, accountId }: CallerContext,
  policyId: string,
  { limit, before }: { readonly limit: number; readonly before: number | undefined },
): Promise<Revision[]> {
  // A replacement's details can be a megabyte, so only this policy's part leaves the database.
  const details = sql<string>`CASE WHEN ${changes.subjectId} = ${WHOLE_SET}
    THEN (SELECT value FROM json_each(${changes.details}) WHERE key = ${policyId})
    WHEN ${inArray(changes.name, [...CHANGE_NAMES])} THEN ${changes.details} END`;
  const rows = await services.db
    .select({ version: changes.version, at: changes.at, actor: changes.actor, name: changes.name, details })
    .from(changes)
    .where(
      and(
        eq(changes.accountId, accountId),
        inArray(changes.subjectId, [policyId, WHOLE_SET]),
        before === undefined ? undefined : lt(changes.version, before),
        isNotNull(details),
      ),
    )
    .orderBy(desc(changes.version))
    .limit(limit);

  return rows.map(({ version, at, actor, name, details }) => {
    const { change = name, ...definition } = JSON.parse(details);
    const policy = change === "policy.deleted" || "omitted" in definition ? null : definition;
    return { settingsVersion: version, change, at: isoTime(at), actor, policy };
  });
}
