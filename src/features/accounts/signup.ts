import * as z from "zod";
import { announceChanges, auditStatements } from "../../db/changes.ts";
import { brokeConstraint, runBatch } from "../../db/database.ts";
import { newAccountId } from "../../db/placement.ts";
import { accounts, credentials } from "../../db/schema/accounts.ts";
import { members } from "../../db/schema/members.ts";
import type { Services } from "../../db/services.ts";
import { isAdmin } from "../../http/guards.ts";
import { type Limits, okWith, route } from "../../http/route.ts";
import { ApiError } from "../../platform/errors.ts";
import { newId } from "../../platform/ids.ts";
import { logFault } from "../../platform/log.ts";
import { FIRST_KEY_NAME, newCredential } from "./credentials.ts";
import { hashPassword, newPassword } from "./passwords.ts";

const MAX_EMAIL_LENGTH = 254;

/** Each of these costs a password hash, and guessing must be slow. */
export const PASSWORD_LIMITS: Limits = { perAddress: 10 };

export const emailAddress = z
  .string()
  .trim()
  .toLowerCase()
  .normalize()
  .max(MAX_EMAIL_LENGTH)
  .regex(/^[^\s@\p{C}]+@[^\s@.\p{C}]+(\.[^\s@.\p{C}]+)+$/u, "must be an e-mail address")
  .meta({ examples: ["you@example.com"] });

export const signup = route({
  name: "signup",
  method: "POST",
  path: "/api/auth/signup",
  summary: "Open an account",
  description: "Where the operator has closed signup, it takes the admin token as its key.",
  access: "open",
  limits: PASSWORD_LIMITS,
  errors: ["FORBIDDEN", "CONFLICT"],
  body: z.object({
    email: emailAddress,
    password: newPassword,
    tosAccepted: z
      .literal(true, "must be true")
      .describe("Accepts the terms at the catalog's `termsUrl`, if there are any."),
  }),
  response: okWith({
    apiKey: z.string().describe("An owner key. It is shown only here."),
    accountId: z.string(),
  }),
  async handle(context) {
    const { services, body } = context;
    if (services.settings.SERVICE_SIGNUP === "closed" && !isAdmin(context)) {
      throw new ApiError("FORBIDDEN", "The operator has closed signup on this service.");
    }
    const passwordHash = await hashPassword(services.settings, body.email, body.password);
    return { ok: true, ...(await openAccount(services, body.email, passwordHash)) };
  },
});

export async function openAccount(
  services: Services,
  email: string,
  passwordHash: string,
): Promise<{ apiKey: string; accountId: string }> {
  const { db, env, settings } = services;
  const accountId = newAccountId(env, settings.SERVICE_HISTORY_DATABASES);
  const plan = settings.SERVICE_DEFAULT_PLAN;
  const termsUrl = settings.SERVICE_TERMS_URL;
  const memberId = newId("mem");
  const createdAt = Date.now();
  const owner = { id: memberId, accountId, email, name: email, role: "owner", passwordHash } as const;
  const terms = {
    accountId,
    kind: "key",
    name: FIRST_KEY_NAME,
    role: "owner",
    agentId: null,
    memberId,
    expiresAt: null,
  } as const;
  const { secret, credential } = newCredential(services.settings, terms);
  const opened = {
    accountId,
    actor: credential.id,
    personId: memberId,
    name: "account.opened",
    subjectId: accountId,
    details: { plan, ...(termsUrl && { termsUrl }) },
  };
  try {
    await runBatch(db, [
      db.insert(accounts).values({ id: accountId, email, passwordHash: "", plan, createdAt }),
      db.insert(members).values({ ...owner, createdAt, joinedAt: createdAt }),
      db.insert(credentials).values(credential),
      ...auditStatements(services, opened),
    ]);
  } catch (fault) {
    if (!brokeConstraint(fault, "UNIQUE", "accounts.email")) throw fault;
    throw new ApiError("CONFLICT", "An account with this e-mail address exists. Log in instead.");
  }
  // Failing now would lose the only copy of the key. The object catches up at the first request.
  await announceChanges(services, accountId).catch((fault: unknown) =>
    logFault("signup.not_announced", fault),
  );
  return { apiKey: secret, accountId };
}
