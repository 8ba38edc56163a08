import { and, eq, exists, lt, or, type SQL, sql } from "drizzle-orm";
import * as z from "zod";
import { changeSettings } from "../../db/changes.ts";
import { type Credential, credentials } from "../../db/schema/accounts.ts";
import { type Caller, madeBy } from "../../decide/caller.ts";
import type { CallerContext } from "../../http/context.ts";
import { newestRows, pageFields, pageQuery } from "../../http/paging.ts";
import { idParams, okWith, route } from "../../http/route.ts";
import { PLANS, UNLIMITED } from "../../plans/catalog.ts";
import { isoTime, isoTimeOrNull } from "../../platform/clock.ts";
import { ApiError, notFound } from "../../platform/errors.ts";
import { OWNERS, READERS, ROLES, type Role } from "../../platform/roles.ts";
import { choice, displayName, instant, label, optional, timestamp } from "../../platform/schemas.ts";
import { isUnrevoked, isUsable, newCredential } from "./credentials.ts";

export const keySchema = z.object({
  id: z.string(),
  name: z.string(),
  role: z.enum(ROLES),
  agentId: z.string().nullable(),
  memberId: z.string().nullable().describe("The member whom it belongs to, and ends with."),
  hint: z.string().describe("The secret's last characters."),
  createdAt: timestamp,
  expiresAt: timestamp.nullable(),
});

const issuedKey = okWith({ apiKey: z.string().describe("It is shown only here."), key: keySchema });

const keyTerms = z.strictObject({
  name: displayName,
  role: choice(ROLES),
  agentId: optional(label).describe("Binds the key to one agent: it can speak for no other."),
  expiresAt: optional(instant.refine((time) => time > Date.now(), "must be in the future")),
});

export function describeKey(key: Credential): z.output<typeof keySchema> {
  const { id, name, role, agentId, memberId, hint, createdAt, expiresAt } = key;
  return {
    id,
    name,
    role,
    agentId,
    memberId,
    hint,
    createdAt: isoTime(createdAt),
    expiresAt: isoTimeOrNull(expiresAt),
  };
}

export const listKeys = route({
  name: "listKeys",
  method: "GET",
  path: "/api/keys",
  summary: "List the keys that have not been revoked",
  access: READERS,
  query: z.object(pageQuery),
  response: okWith({ keys: z.array(keySchema), ...pageFields }),
  async handle({ services, accountId, query }) {
    const { items, nextCursor } = await newestRows(
      services.db,
      credentials,
      isUnrevoked(accountId, "key"),
      query,
    );
    return { ok: true, keys: items.map(describeKey), nextCursor };
  },
});

export const createKey = route({
  name: "createKey",
  method: "POST",
  path: "/api/keys",
  summary: "Make a key",
  access: OWNERS,
  errors: ["PLAN_LIMIT_EXCEEDED"],
  body: keyTerms,
  response: issuedKey,
  async handle(context) {
    const { name, role, agentId = null, expiresAt = null } = context.body;
    const memberId = holderOf(context.caller, role);
    return { ok: true, ...(await issueKey(context, { name, role, agentId, memberId, expiresAt })) };
  },
});

/** Makes a key in the caller's name. Throws PLAN_LIMIT_EXCEEDED where the plan has no room for it. */
export async function issueKey(
  context: CallerContext,
  terms: Pick<Credential, "name" | "role" | "agentId" | "memberId" | "expiresAt">,
): Promise<{ apiKey: string; key: z.output<typeof keySchema> }> {
  const { services, caller, accountId } = context;
  const { secret, credential } = newCredential(services.settings, { ...terms, accountId, kind: "key" });
  const key = describeKey(credential);
  await changeSettings(services, {
    ...madeBy(caller),
    name: "key.created",
    subjectId: key.id,
    details: { ...terms, expiresAt: key.expiresAt },
    statements: [services.db.insert(credentials).values(credential)],
    onlyIf: { condition: hasRoomForKey(context), otherwise: () => tooManyKeys(context) },
  });
  return { apiKey: secret, key };
}

/** A key that reads or steers the account ends with the member who saw its secret. A service's key stays. */
function holderOf({ person }: Caller, role: Role): string | null {
  return person && READERS.includes(role) ? person.id : null;
}

export const rotateKey = route({
  name: "rotateKey",
  method: "POST",
  path: "/api/keys/{id}/rotate",
  summary: "Give a key a new secret, and new terms if any are sent",
  description:
    "The old secret stops working at once. The key keeps its id, and with it its approvals and sessions.",
  access: OWNERS,
  errors: ["PLAN_LIMIT_EXCEEDED"],
  params: idParams,
  body: keyTerms.extend({ name: optional(keyTerms.shape.name), role: optional(keyTerms.shape.role) }),
  response: issuedKey,
  async handle(context) {
    const { services, caller, accountId, body } = context;
    const { db } = services;
    const old = await findKey(context);
    const isExpired = old.expiresAt !== null && old.expiresAt <= Date.now();
    const { name = old.name, role = old.role, agentId = old.agentId } = body;
    const expiresAt = body.expiresAt ?? (isExpired ? null : old.expiresAt);
    // Whoever rotates a key learns its secret, so it cannot go on speaking for another member.
    const staysWithMember = role === old.role && old.memberId === caller.person?.id;
    const memberId = staysWithMember ? old.memberId : holderOf(caller, role);
    const { secret, credential } = newCredential(services.settings, {
      accountId,
      kind: "key",
      name,
      role,
      agentId,
      memberId,
      expiresAt,
    });
    const rotated = { ...credential, id: old.id, createdAt: old.createdAt };
    const key = describeKey(rotated);

    const isThisKey = eq(credentials.id, old.id);
    const takesItsOwnPlace = exists(
      db
        .select()
        .from(credentials)
        .where(and(isThisKey, isUsable(accountId, "key"))),
    );
    await changeSettings(services, {
      ...madeBy(caller),
      name: "key.rotated",
      subjectId: old.id,
      details: { name, role, agentId, memberId, expiresAt: key.expiresAt },
      statements: [
        db
          .update(credentials)
          .set(rotated)
          .where(and(isThisKey, isUnrevoked(accountId, "key"))),
      ],
      onlyIf: {
        condition: or(takesItsOwnPlace, isExpired ? hasRoomForKey(context) : undefined),
        otherwise: () => (isExpired ? tooManyKeys(context) : notFound("key")),
      },
    });
    return { ok: true, apiKey: secret, key };
  },
});

export const revokeKey = route({
  name: "revokeKey",
  method: "DELETE",
  path: "/api/keys/{id}",
  summary: "Revoke a key",
  access: OWNERS,
  params: idParams,
  response: okWith({}),
  async handle(context) {
    const { services, caller } = context;
    const { id, name } = await findKey(context);
    const statements = [
      services.db.update(credentials).set({ revokedAt: Date.now() }).where(eq(credentials.id, id)),
    ];
    await changeSettings(services, {
      ...madeBy(caller),
      name: "key.revoked",
      subjectId: id,
      details: { name },
      statements,
    });
    return { ok: true };
  },
});

async function findKey({ services, accountId, params }: CallerContext<{ id: string }>): Promise<Credential> {
  const isWanted = and(eq(credentials.id, params.id), isUnrevoked(accountId, "key"));
  const key = await services.db.select().from(credentials).where(isWanted).get();
  if (!key) throw notFound("key");
  return key;
}

function hasRoomForKey({ services, caller: { account } }: CallerContext): SQL | undefined {
  const { maxApiKeys } = PLANS[account.plan];
  if (maxApiKeys === UNLIMITED) return sql`true`;
  return lt(services.db.$count(credentials, isUsable(account.id, "key")), maxApiKeys);
}

function tooManyKeys({ caller }: CallerContext): ApiError {
  const { name, maxApiKeys } = PLANS[caller.account.plan];
  const keys = maxApiKeys === 1 ? "one key" : `${maxApiKeys} keys`;
  return new ApiError(
    "PLAN_LIMIT_EXCEEDED",
    `The ${name} plan allows ${keys}. Rotate or revoke one, or upgrade.`,
  );
}
