import { eq } from "drizzle-orm";
import * as z from "zod";
import { callAccount } from "../../db/account/api.ts";
import { changeSettings } from "../../db/changes.ts";
import { accounts } from "../../db/schema/accounts.ts";
import type { Services } from "../../db/services.ts";
import { okWith, route } from "../../http/route.ts";
import { UNLIMITED } from "../../plans/catalog.ts";
import { ADD_ON_IDS } from "../../plans/entitlements.ts";
import { ApiError } from "../../platform/errors.ts";
import { planName } from "../../platform/plan-ids.ts";
import { choice, count, optional } from "../../platform/schemas.ts";
import { accountSchema, describeAccount, givenOf } from "./account.ts";
import { passwordStatements } from "./login.ts";
import { newPassword } from "./passwords.ts";
import { emailAddress } from "./signup.ts";

const ADMIN = "admin";
const MAX_RETENTION_DAYS = 36_500;

const contracted = z.int().min(UNLIMITED);
const contractNote = "-1 means no limit, and `null` the plan's own figure.";

export const adminUpdateAccount = route({
  name: "adminUpdateAccount",
  method: "PATCH",
  path: "/api/admin/accounts",
  summary: "Change an account's plan, contract or password, as the operator",
  access: "admin",
  errors: ["NOT_FOUND"],
  body: z.strictObject({
    email: emailAddress,
    plan: optional(planName),
    includedDecisions: contracted.nullable().optional().describe(contractNote),
    auditRetentionDays: contracted.max(MAX_RETENTION_DAYS).nullable().optional().describe(contractNote),
    credits: optional(count).describe("The balance to set."),
    addOns: optional(z.array(choice(ADD_ON_IDS))),
    password: optional(newPassword).describe("Ends every login."),
  }),
  response: okWith({ account: accountSchema }),
  async handle({ services, body: { email, credits, password, ...terms } }) {
    const { db } = services;
    const account = await db.select().from(accounts).where(eq(accounts.email, email)).get();
    if (!account) throw new ApiError("NOT_FOUND", "No account has this e-mail address.");

    const accountId = account.id;
    const creditsGranted = credits === undefined ? undefined : await grantFor(services, accountId, credits);
    const changes = givenOf({ ...terms, creditsGranted });
    const hasChanges = Object.keys(changes).length > 0;
    const statements = [
      ...(hasChanges ? [db.update(accounts).set(changes).where(eq(accounts.id, accountId))] : []),
      ...(password === undefined ? [] : await passwordStatements(services, accountId, password, ADMIN)),
    ];
    if (statements.length > 0) {
      const details = givenOf({ ...terms, credits, loginsReset: password === undefined ? undefined : true });
      const change = { accountId, actor: ADMIN, name: "account.administered", subjectId: accountId };
      await changeSettings(services, { ...change, details, statements });
    }
    return { ok: true, account: describeAccount({ ...account, ...changes }) };
  },
});

/** The total of all grants that leaves this balance. */
async function grantFor({ env }: Services, accountId: string, balance: number): Promise<number> {
  const { creditsEverDrawn } = await callAccount(env, accountId, (account) => account.usage());
  return creditsEverDrawn + balance;
}
