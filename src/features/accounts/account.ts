import { eq } from "drizzle-orm";
import * as z from "zod";
import { changeSettings } from "../../db/changes.ts";
import { ACCOUNT_MODES, type Account, accounts, CREDENTIAL_KINDS } from "../../db/schema/accounts.ts";
import { madeBy } from "../../decide/caller.ts";
import { productionNamesSchema, RISK_TOLERANCES } from "../../engine/index.ts";
import { editRoute } from "../../http/edit-route.ts";
import { OVERSIGHT_LIMITS } from "../../http/own-windows.ts";
import { type Frozen, okWith, route } from "../../http/route.ts";
import { allowanceOf, retentionDaysOf } from "../../plans/allowance.ts";
import { ADD_ON_IDS, entitlementsOf } from "../../plans/entitlements.ts";
import { isoTime } from "../../platform/clock.ts";
import { PLAN_IDS } from "../../platform/plan-ids.ts";
import { OWNERS, READERS } from "../../platform/roles.ts";
import { choice, count, optional, timestamp } from "../../platform/schemas.ts";
import { agentModesPatch, patchAgentModes } from "./agent-modes.ts";
import { describeKey, keySchema } from "./keys.ts";
import { personSchema } from "./members/member.ts";
import { queuePurge } from "./purge.ts";

export const accountSchema = z.object({
  id: z.string(),
  email: z.string(),
  plan: z.enum(PLAN_IDS),
  addOns: z.array(z.enum(ADD_ON_IDS)),
  entitlements: z.array(z.string()).describe("What the plan and the add-ons unlock."),
  includedDecisions: z.int().describe("A month. -1 means no limit."),
  auditRetentionDays: z.int().describe("-1 means no limit."),
  mode: z.enum(ACCOUNT_MODES),
  agentModes: z
    .record(z.string(), z.enum(ACCOUNT_MODES))
    .describe("The agents that have a mode of their own."),
  riskTolerance: z.enum(RISK_TOLERANCES),
  productionNames: z.array(z.string()),
  overageCap: count.nullable(),
  storeContent: z.boolean(),
  createdAt: timestamp,
});

export function describeAccount(account: Account): Frozen<z.output<typeof accountSchema>> {
  const { id, email, plan, addOns, riskTolerance, productionNames, overageCap, storeContent, createdAt } =
    account;
  return {
    id,
    email,
    plan,
    addOns,
    entitlements: entitlementsOf(account),
    includedDecisions: allowanceOf(account).included,
    auditRetentionDays: retentionDaysOf(account),
    mode: account.mode,
    agentModes: account.agentModes,
    riskTolerance,
    productionNames,
    overageCap,
    storeContent,
    createdAt: isoTime(createdAt),
  };
}

export const getAccount = route({
  name: "getAccount",
  method: "GET",
  path: "/api/account",
  summary: "Read the account, and the key or login that asks",
  access: READERS,
  limits: OVERSIGHT_LIMITS,
  response: okWith({
    account: accountSchema,
    credential: keySchema.extend({ kind: z.enum(CREDENTIAL_KINDS) }),
    person: personSchema.nullable().describe("The member whom that key or login belongs to."),
  }),
  handle: ({ caller: { account, credential, person } }) => ({
    ok: true,
    account: describeAccount(account),
    credential: { ...describeKey(credential), kind: credential.kind },
    person: person && { id: person.id, name: person.name, email: person.email },
  }),
});

export const updateAccount = editRoute({
  name: "updateAccount",
  method: "PATCH",
  path: "/api/account",
  summary: "Change the account's settings",
  access: OWNERS,
  body: z.strictObject({
    mode: optional(choice(ACCOUNT_MODES)).describe(
      "`observe` records each verdict and answers `allow`. The kill switch still stops.",
    ),
    agentModes: optional(agentModesPatch),
    riskTolerance: optional(choice(RISK_TOLERANCES)),
    productionNames: optional(productionNamesSchema),
    overageCap: count.nullable().optional().describe("Overage decisions a month. `null` removes the cap."),
    storeContent: optional(z.boolean()).describe("With `false`, later decisions keep hashes and no text."),
  }),
  response: okWith({ account: accountSchema }),
  current: async ({ services, accountId }) => {
    const account = await services.db.select().from(accounts).where(eq(accounts.id, accountId)).get();
    return account ? describeAccount(account) : null;
  },
  async handle({ services, caller, accountId, body }) {
    const changes = givenOf(body);
    const { modes: agentModes, update } = patchAgentModes(caller.account, body.agentModes ?? {});
    if (Object.keys(changes).length > 0) {
      await changeSettings(services, {
        ...madeBy(caller),
        name: "account.updated",
        subjectId: accountId,
        details: changes,
        statements: [
          services.db
            .update(accounts)
            .set({ ...changes, agentModes: update })
            .where(eq(accounts.id, accountId)),
        ],
      });
    }
    return { ok: true, account: describeAccount({ ...caller.account, ...changes, agentModes }) };
  },
});

export const deleteAccount = route({
  name: "deleteAccount",
  method: "DELETE",
  path: "/api/account",
  summary: "Delete the account and all of its data",
  description: "Its keys stop working at once, and its data goes in the background. This cannot be undone.",
  access: OWNERS,
  response: okWith({}),
  async handle({ services, caller, accountId }) {
    // The id takes the address's place, which frees the address at once.
    const gone = { deletedAt: Date.now(), email: accountId };
    const statements = [services.db.update(accounts).set(gone).where(eq(accounts.id, accountId))];
    await changeSettings(services, {
      ...madeBy(caller),
      name: "account.deleted",
      subjectId: accountId,
      statements,
    });
    await queuePurge(services, accountId);
    return { ok: true };
  },
});

type Given<Fields> = { [Name in keyof Fields]?: Exclude<Fields[Name], undefined> };

export function givenOf<Fields extends object>(fields: Fields): Given<Fields> {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as Given<Fields>;
}
