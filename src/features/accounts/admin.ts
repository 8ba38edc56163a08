import { eq, isNotNull } from "drizzle-orm";
import * as z from "zod";
import { callAccount } from "../../db/account/api.ts";
import { changeSettings } from "../../db/changes.ts";
import type { Statement } from "../../db/database.ts";
import { accounts } from "../../db/schema/accounts.ts";
import { type Member, members, ssoProviders } from "../../db/schema/members.ts";
import type { Services } from "../../db/services.ts";
import { okWith, route } from "../../http/route.ts";
import { UNLIMITED } from "../../plans/catalog.ts";
import { ADD_ON_IDS } from "../../plans/entitlements.ts";
import { ApiError } from "../../platform/errors.ts";
import { planName } from "../../platform/plan-ids.ts";
import { choice, count, optional } from "../../platform/schemas.ts";
import { accountSchema, describeAccount, givenOf } from "./account.ts";
import { adoptAccountLogin } from "./members/first-member.ts";
import { isMemberOf, memberUpdate, NO_SECOND_FACTOR, passwordStatements } from "./members/member.ts";
import { hashPassword, newPassword } from "./passwords.ts";
import { emailAddress } from "./signup.ts";

export const ACCOUNT_ADMINISTERED = "account.administered";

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
    password: optional(newPassword).describe("An owner's new password. It ends their logins."),
    resetSecondFactor: optional(z.boolean()).describe(
      "Removes that owner's, and stops requiring single sign-on.",
    ),
    owner: optional(emailAddress).describe("Which owner. By default, the one with the account's address."),
  }),
  response: okWith({ account: accountSchema }),
  async handle({ services, body: { email, credits, password, resetSecondFactor, owner = email, ...terms } }) {
    const { db } = services;
    const account = await db.select().from(accounts).where(eq(accounts.email, email)).get();
    if (!account) throw new ApiError("NOT_FOUND", "No account has this e-mail address.");

    const accountId = account.id;
    const creditsGranted = credits === undefined ? undefined : await grantFor(services, accountId, credits);
    const changes = givenOf({ ...terms, creditsGranted });
    const hasChanges = Object.keys(changes).length > 0;
    const isReset = password !== undefined || resetSecondFactor === true;
    if (isReset) await adoptAccountLogin(services, email);
    const member = isReset ? await findOwner(services, accountId, owner) : undefined;
    const statements = [
      ...(hasChanges ? [db.update(accounts).set(changes).where(eq(accounts.id, accountId))] : []),
      ...(member ? await resetStatements(services, member, { password, resetSecondFactor }) : []),
    ];
    if (statements.length > 0) {
      const loginsReset = password === undefined ? undefined : true;
      const details = givenOf({ ...terms, credits, loginsReset, resetSecondFactor, memberId: member?.id });
      const change = { accountId, actor: ADMIN, name: ACCOUNT_ADMINISTERED, subjectId: accountId };
      await changeSettings(services, { ...change, details, statements });
    }
    return { ok: true, account: describeAccount({ ...account, ...changes }) };
  },
});

async function findOwner({ db }: Services, accountId: string, email: string): Promise<Member> {
  const isOwner = isMemberOf(accountId, eq(members.role, "owner"), isNotNull(members.joinedAt));
  const owners = await db.select().from(members).where(isOwner);
  const owner = owners.find((each) => each.email === email);
  if (owner) return owner;
  const addresses = owners.map((each) => each.email).join(", ");
  throw new ApiError(
    "NOT_FOUND",
    `${email} is no owner of this account. Name one in \`owner\`: ${addresses}.`,
  );
}

async function resetStatements(
  services: Services,
  owner: Member,
  { password, resetSecondFactor }: { password: string | undefined; resetSecondFactor: boolean | undefined },
): Promise<Statement[]> {
  const statements: Statement[] = [];
  if (password !== undefined) {
    const passwordHash = await hashPassword(services.settings, owner.email, password);
    statements.push(...passwordStatements(services, owner, passwordHash));
  }
  if (resetSecondFactor) {
    // Without a second factor, the owner's password would not pass the requirement.
    const isOurs = eq(ssoProviders.accountId, owner.accountId);
    const lift = services.db.update(ssoProviders).set({ required: false }).where(isOurs);
    statements.push(memberUpdate(services, owner, NO_SECOND_FACTOR), lift);
  }
  return statements;
}

/** The total of all grants that leaves this balance. */
async function grantFor({ env }: Services, accountId: string, balance: number): Promise<number> {
  const { creditsEverDrawn } = await callAccount(env, accountId, (account) => account.usage());
  return creditsEverDrawn + balance;
}
