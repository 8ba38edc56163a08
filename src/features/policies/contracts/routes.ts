import { and, eq, type SQL, sql } from "drizzle-orm";
import * as z from "zod";
import { isAmong } from "../../../db/database.ts";
import { contractBreaches, contracts } from "../../../db/schema/policies.ts";
import { type ContractTerms, isSameAgent } from "../../../engine/index.ts";
import type { CallerContext } from "../../../http/context.ts";
import { pageFields, pageQuery, periodWith } from "../../../http/paging.ts";
import { SettingsTable } from "../../../http/resource.ts";
import { type Frozen, idParams, okWith, type Route, route } from "../../../http/route.ts";
import { isoTime } from "../../../platform/clock.ts";
import { newId } from "../../../platform/ids.ts";
import { OWNERS, READERS } from "../../../platform/roles.ts";
import { label } from "../../../platform/schemas.ts";
import { rearmContract } from "../../incidents/edit.ts";
import { contractBody, contractEdit, contractSchema } from "./schemas.ts";

type ContractRow = typeof contracts.$inferSelect;
type BreachRow = typeof contractBreaches.$inferSelect;

/** All contracts are held in memory with the account's other settings. */
const MAX_CONTRACTS = 500;

const stored = new SettingsTable(contracts, {
  noun: "contract",
  entryPrefix: "contract",
  maxPerAccount: MAX_CONTRACTS,
});
const oneContract = okWith({ contract: contractSchema });

const list = route({
  name: "listContracts",
  method: "GET",
  path: "/api/v2/contracts",
  summary: "List the behaviour contracts",
  description: "`from` and `to` select by when each was created.",
  access: READERS,
  query: periodWith({ agentId: label.optional(), ...pageQuery }),
  response: okWith({ contracts: z.array(contractSchema), ...pageFields }),
  async handle(context) {
    const { agentId } = context.query;
    const { items, nextCursor } = await stored.list(
      context,
      agentId ? await bindsAgent(context, agentId) : undefined,
    );
    const breaches = await breachesOf(context, items);
    return { ok: true, contracts: items.map((contract) => present(contract, breaches)), nextCursor };
  },
});

const create = route({
  name: "createContract",
  method: "POST",
  path: "/api/v2/contracts",
  summary: "Bind an agent to a behaviour contract",
  description: `It applies from the next request on. An account can have ${MAX_CONTRACTS}.`,
  access: OWNERS,
  errors: ["CONFLICT"],
  body: contractBody,
  response: oneContract,
  async handle(context) {
    const { accountId, body } = context;
    const { agentId, mode, ...given } = body;
    const terms: ContractTerms = Object.fromEntries(
      Object.entries(given).filter(([, term]) => term !== null),
    );
    const now = Date.now();
    const contract = { id: newId("ctr"), accountId, agentId, mode, terms, createdAt: now, updatedAt: now };
    await stored.create(context, contract, body);
    return { ok: true, contract: present(contract, []) };
  },
});

const get = route({
  name: "getContract",
  method: "GET",
  path: "/api/v2/contracts/{id}",
  summary: "Get a contract",
  access: READERS,
  params: idParams,
  response: oneContract,
  async handle(context) {
    const contract = await stored.get(context, context.params.id);
    return { ok: true, contract: present(contract, await breachesOf(context, [contract])) };
  },
});

const update = route({
  name: "updateContract",
  method: "PATCH",
  path: "/api/v2/contracts/{id}",
  summary: "Change a contract",
  description: "`null` removes a term. What has been counted against its budgets stays counted.",
  access: OWNERS,
  params: idParams,
  body: contractEdit,
  response: oneContract,
  async handle(context) {
    const { services, accountId, params, body } = context;
    const { agentId, mode, ...given } = body;
    // Merged in SQL, so that two edits of different terms at once both hold.
    const terms = sql`json_patch(${contracts.terms}, ${JSON.stringify(given)})`;
    const contract = await stored.update(context, params.id, {
      values: { agentId, mode, terms, updatedAt: Date.now() },
      details: body,
      alongside: [rearmContract(services.db, accountId, params.id)],
    });
    return { ok: true, contract: present(contract, await breachesOf(context, [contract])) };
  },
});

const remove = route({
  name: "deleteContract",
  method: "DELETE",
  path: "/api/v2/contracts/{id}",
  summary: "Delete a contract",
  access: OWNERS,
  params: idParams,
  response: okWith({}),
  async handle(context) {
    const { services, accountId, params } = context;
    const isItsBreach = and(
      eq(contractBreaches.accountId, accountId),
      eq(contractBreaches.contractId, params.id),
    );
    await stored.delete(context, params.id, [services.db.delete(contractBreaches).where(isItsBreach)]);
    return { ok: true };
  },
});

async function bindsAgent({ services, accountId }: CallerContext, agentId: string): Promise<SQL> {
  const all = await services.db
    .select({ id: contracts.id, agentId: contracts.agentId })
    .from(contracts)
    .where(eq(contracts.accountId, accountId));
  const ids = all.filter((contract) => isSameAgent(contract.agentId, agentId)).map(({ id }) => id);
  return isAmong(contracts.id, ids);
}

function breachesOf(
  { services, accountId }: CallerContext,
  rows: readonly ContractRow[],
): Promise<BreachRow[]> {
  const ids = rows.map(({ id }) => id);
  return services.db
    .select()
    .from(contractBreaches)
    .where(and(eq(contractBreaches.accountId, accountId), isAmong(contractBreaches.contractId, ids)));
}

function present(
  contract: ContractRow,
  breaches: readonly BreachRow[],
): Frozen<z.output<typeof contractSchema>> {
  const { id, agentId, mode, terms, createdAt, updatedAt } = contract;
  return {
    id,
    agentId,
    mode,
    allowedTypes: terms.allowedTypes ?? null,
    allowedTools: terms.allowedTools ?? null,
    allowedHosts: terms.allowedHosts ?? null,
    maxPerHour: terms.maxPerHour ?? null,
    maxSpendPerDay: terms.maxSpendPerDay ?? null,
    breaches: breaches
      .filter(({ contractId }) => contractId === id)
      .map(({ term, count, lastAt, lastDecisionId }) => ({
        term,
        count,
        lastAt: isoTime(lastAt),
        lastDecisionId,
      })),
    createdAt: isoTime(createdAt),
    updatedAt: isoTime(updatedAt),
  };
}

export const contractRoutes: readonly Route[] = [list, create, get, update, remove];
