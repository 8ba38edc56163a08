import { and, eq, isNotNull, ne } from "drizzle-orm";
import * as z from "zod";
import { type Change, changeSettings } from "../../../db/changes.ts";
import type { Statement } from "../../../db/database.ts";
import { credentials, type LoginMethod } from "../../../db/schema/accounts.ts";
import { members, type SsoProvider, ssoProviders } from "../../../db/schema/members.ts";
import { madeBy } from "../../../decide/caller.ts";
import type { CallerContext } from "../../../http/context.ts";
import { editRoute } from "../../../http/edit-route.ts";
import { okWith, route } from "../../../http/route.ts";
import { isoTime } from "../../../platform/clock.ts";
import { encrypt } from "../../../platform/encryption.ts";
import { ApiError, invalid, notFound } from "../../../platform/errors.ts";
import { outboundUrl, requireAllowedTarget } from "../../../platform/outbound.ts";
import { OWNERS, READERS } from "../../../platform/roles.ts";
import { label, optional, timestamp } from "../../../platform/schemas.ts";
import { hasMember, isMemberOf, isOwnerWithPassword } from "../members/member.ts";
import { providerOf, secretPurpose, signInUrl } from "./provider.ts";

const DISCOVERY_PATH = /\/\.well-known\/openid-configuration\/?$/;

const ssoAnswer = okWith({
  sso: z
    .object({ issuer: z.string(), clientId: z.string(), required: z.boolean(), updatedAt: timestamp })
    .nullable(),
  signInUrl: z.string().describe("Where members sign in, and the redirect URI to give the provider."),
});

const ssoTerms = z.strictObject({
  issuer: outboundUrl.overwrite((url) => url.replace(DISCOVERY_PATH, "")),
  clientId: label.trim().min(1),
  clientSecret: optional(label.trim().min(1)).describe(
    "Leave it out to keep that of the same issuer and client.",
  ),
  required: optional(z.boolean()).describe(
    "Refuses passwords, except an owner's with a second factor. Unchanged if left out.",
  ),
});

type Terms = z.output<typeof ssoTerms>;

function answerWith(context: CallerContext, provider: SsoProvider | undefined): z.output<typeof ssoAnswer> {
  const url = signInUrl(context, context.accountId);
  if (!provider) return { ok: true, sso: null, signInUrl: url };
  const { issuer, clientId, required, updatedAt } = provider;
  return { ok: true, sso: { issuer, clientId, required, updatedAt: isoTime(updatedAt) }, signInUrl: url };
}

export const getSso = route({
  name: "getSso",
  method: "GET",
  path: "/api/sso",
  summary: "Read the account's OpenID Connect provider",
  access: READERS,
  response: ssoAnswer,
  handle: async (context) => answerWith(context, await providerOf(context.services, context.accountId)),
});

export const setSso = editRoute({
  name: "setSso",
  method: "PUT",
  path: "/api/sso",
  summary: "Set the account's OpenID Connect provider",
  description:
    "To require it, call this with a login that came through it as it is now set. One owner must have a password and a second factor.",
  access: OWNERS,
  requires: "sso",
  errors: ["CONFLICT", "UPSTREAM_ERROR"],
  body: ssoTerms,
  response: ssoAnswer,
  current: async (context) => answerWith(context, await providerOf(context.services, context.accountId)).sso,
  async handle(context) {
    const { services, caller, accountId, body } = context;
    const old = await providerOf(services, accountId);
    const provider = await providerFrom(context, old, body);
    const { issuer, clientId, required } = provider;
    const isNewlyRequired = required && !(old?.required && old.clientSecret === provider.clientSecret);
    if (isNewlyRequired) requireTried(context, provider);

    const upsert = services.db
      .insert(ssoProviders)
      .values(provider)
      .onConflictDoUpdate({ target: ssoProviders.accountId, set: provider });
    await changeSettings(services, {
      ...madeBy(caller),
      name: "sso.updated",
      subjectId: accountId,
      details: { issuer, clientId, required },
      statements: [
        upsert,
        ...(isSameClient(old, body) ? [] : forgetIdentities(context)),
        ...(isNewlyRequired ? [endOtherLogins(context, "password")] : []),
      ],
      ...(required && { onlyIf: anOwnerIsExempt(context) }),
    });
    return answerWith(context, provider);
  },
});

export const deleteSso = route({
  name: "deleteSso",
  method: "DELETE",
  path: "/api/sso",
  summary: "Remove the provider, and end the other logins that came through it",
  access: OWNERS,
  errors: ["NOT_FOUND"],
  response: okWith({}),
  async handle(context) {
    const { services, caller, accountId } = context;
    const provider = await providerOf(services, accountId);
    if (!provider) throw notFound("provider");
    await changeSettings(services, {
      ...madeBy(caller),
      name: "sso.deleted",
      subjectId: accountId,
      details: { issuer: provider.issuer },
      statements: [
        services.db.delete(ssoProviders).where(eq(ssoProviders.accountId, accountId)),
        ...forgetIdentities(context),
      ],
    });
    return { ok: true };
  },
});

function isSameClient(old: SsoProvider | undefined, { issuer, clientId }: Terms): old is SsoProvider {
  return old?.issuer === issuer && old.clientId === clientId;
}

/** A stored secret is never sent to another issuer. Without a new one nothing is fetched, so a provider may be down. */
async function providerFrom(
  { services, accountId }: CallerContext,
  old: SsoProvider | undefined,
  terms: Terms,
): Promise<SsoProvider> {
  const { issuer, clientId, clientSecret, required = old?.required ?? false } = terms;
  if (clientSecret === undefined) {
    if (!isSameClient(old, terms)) throw invalid("clientSecret", "is needed for a new issuer or client");
    return { ...old, required };
  }
  requireAllowedTarget(services.settings, "issuer", issuer);
  const { discover } = await import("./oidc.ts");
  await discover(services, issuer);
  const encrypted = encrypt(services.settings, secretPurpose(accountId), clientSecret);
  return { accountId, issuer, clientId, clientSecret: encrypted, required, updatedAt: Date.now() };
}

function requireTried({ caller: { credential } }: CallerContext, provider: SsoProvider): void {
  if (credential.method === "sso" && credential.createdAt > provider.updatedAt) return;
  throw new ApiError(
    "CONFLICT",
    "Only a provider that is known to work can be required. Save it without that, sign in through it, and then require it.",
  );
}

function anOwnerIsExempt({ services, accountId }: CallerContext): NonNullable<Change["onlyIf"]> {
  return {
    condition: hasMember(services, accountId, isOwnerWithPassword(isNotNull(members.totpSecret))),
    otherwise: () =>
      new ApiError(
        "CONFLICT",
        "First one owner needs a password and a second factor, to get in when the provider is down.",
      ),
  };
}

/** A subject means something only at the provider that gave it. */
function forgetIdentities(context: CallerContext): Statement[] {
  const { services, accountId } = context;
  return [
    services.db.update(members).set({ ssoSubject: null }).where(isMemberOf(accountId)),
    endOtherLogins(context, "sso"),
  ];
}

function endOtherLogins({ services, accountId, caller }: CallerContext, method: LoginMethod): Statement {
  const isOther = and(eq(credentials.accountId, accountId), ne(credentials.id, caller.credential.id));
  return services.db.delete(credentials).where(and(isOther, eq(credentials.method, method)));
}
