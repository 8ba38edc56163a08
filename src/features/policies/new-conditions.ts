import { and, eq } from "drizzle-orm";
import { policies } from "../../db/schema/policies.ts";
import { checkValues } from "../../engine/index.ts";
import type { CallerContext } from "../../http/context.ts";
import { invalidAt } from "../../http/validate.ts";
import { describeProblem } from "./schemas.ts";

/**
 * Refuses a condition that compares a field with a value it never has. One that the account has saved already
 * passes, so that its policy can still be renamed, put in shadow or sent back in a list.
 */
export async function requirePossibleValues(
  { services: { db }, accountId }: CallerContext,
  when: string,
  path: readonly PropertyKey[] = [],
): Promise<void> {
  const problem = checkValues(when);
  if (!problem) return;
  const isSaved =
    (await db.$count(policies, and(eq(policies.accountId, accountId), eq(policies.when, when)))) > 0;
  if (!isSaved) throw invalidAt([...path, "when"], describeProblem(problem));
}

export async function requirePossibleValuesIn(
  context: CallerContext,
  listed: readonly { when: string }[],
): Promise<void> {
  for (const [index, { when }] of listed.entries())
    await requirePossibleValues(context, when, ["policies", index]);
}
