import { type SQL, sql } from "drizzle-orm";
import * as z from "zod";
import { type Database, isAmong } from "../../../db/database.ts";
import { isWithin } from "../../../db/history.ts";
import { contracts } from "../../../db/schema/policies.ts";
import { isSameAgent } from "../../../engine/index.ts";
import type { CallerContext } from "../../../http/context.ts";
import { editRoute } from "../../../http/edit-route.ts";
import { pageFields, pageQuery, periodWith } from "../../../http/paging.ts";
import { newTimestamps, presentTimestamps, Resource } from "../../../http/resource.ts";
import { type Frozen, idParams, okWith, type Route, route } from "../../../http/route.ts";
import { isoTime } from "../../../platform/clock.ts";
import { newId } from "../../../platform/ids.ts";
import { OWNERS, READERS } from "../../../platform/roles.ts";
import { label } from "../../../platform/schemas.ts";
import {
  type BreachCount,
  breachCountsOf,
  contractAgents,
  forgetBreaches,
  rearmContract,
} from "./breaches.ts";
import { contractBody, contractEdit, contractSchema } from "./schemas.ts";

type ContractRow = typeof contracts.$inferSelect;
type ShownContract = Frozen<z.output<typeof contractSchema>>;

/** All contracts are held in memory with the account's other settings. */
export const MAX_CONTRACTS = 500;

const ONE_CONTRACT = "/api/v2/contracts/{id}";
const NO_TERMS = {
  allowedTypes: null,
  allowedTools: null,
  allowedHosts: null,
  maxPerHour: null,
  maxSpendPerDay: null,
  grants: null,
};

const stored = new Resource(contracts, { name: "contract", maxPerAccount: MAX_CONTRACTS });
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
    const { services, accountId, query } = context;
    const bindsAgent = query.agentId ? await isAboutAgent(services.db, accountId, query.agentId) : undefined;
    const { items, nextCursor } = await stored.list(
      context,
      isWithin(contracts.createdAt, query),
      bindsAgent,
    );
    const counts = await breachCountsOf(services.db, accountId, items);
    return { ok: true, contracts: items.map((contract) => present(contract, counts)), nextCursor };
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
    const terms = Object.fromEntries(Object.entries(given).filter(([, term]) => term !== null));
    const contract = {
      id: newId("ctr"),
      accountId,
      agentId,
      mode,
      terms,
      reboundAt: null,
      ...newTimestamps(),
    };
    await stored.create(context, contract, body);
    return { ok: true, contract: present(contract, []) };
  },
});

const get = stored.getRoute(
  { path: ONE_CONTRACT, summary: "Get a contract", schema: contractSchema },
  presentOne,
);

const update = editRoute({
  name: "updateContract",
  method: "PATCH",
  path: ONE_CONTRACT,
  summary: "Change a contract",
  description:
    "`null` removes a term. What has been counted against its budgets stays counted, unless it is moved to another agent: then its budgets and breaches start afresh.",
  access: OWNERS,
  params: idParams,
  body: contractEdit,
  response: oneContract,
  current: async (context) => present(await stored.get(context, context.params.id), []),
  async handle(context) {
    const { services, accountId, params, body } = context;
    const { agentId, mode, ...given } = body;
    // Merged in SQL, so that two edits of different terms at once both hold.
    const terms = sql`json_patch(${contracts.terms}, ${JSON.stringify(given)})`;
    const before = await stored.get(context, params.id);
    const isRebound = agentId !== undefined && !isSameAgent(agentId, before.agentId);
    const contract = await stored.update(context, params.id, {
      values: { agentId, mode, terms, reboundAt: isRebound ? Date.now() : undefined },
      details: body,
      alongside: [(isRebound ? forgetBreaches : rearmContract)(services.db, accountId, params.id)],
    });
    return { ok: true, contract: await presentOne(contract, context) };
  },
});

const remove = stored.deleteRoute(
  { path: ONE_CONTRACT, summary: "Delete a contract" },
  ({ id, accountId }, { services }) => ({
    alongside: [forgetBreaches(services.db, accountId, id)],
  }),
);

/** SQL cannot compare agent ids as `isSameAgent` does. */
async function isAboutAgent(db: Database, accountId: string, agentId: string): Promise<SQL> {
  const all = await contractAgents(db, accountId);
  const ids = all.filter((contract) => isSameAgent(contract.agentId, agentId)).map(({ id }) => id);
  return isAmong(contracts.id, ids);
}

async function presentOne(contract: ContractRow, { services }: CallerContext): Promise<ShownContract> {
  return present(contract, await breachCountsOf(services.db, contract.accountId, [contract]));
}

function present(contract: ContractRow, counts: readonly BreachCount[]): ShownContract {
  const { id, agentId, mode, terms } = contract;
  const breaches = counts
    .filter(({ contractId }) => contractId === id)
    .map(({ term, count, lastAt, lastDecisionId }) => ({
      term,
      count,
      lastAt: isoTime(lastAt),
      lastDecisionId,
    }));
  return { id, agentId, mode, ...NO_TERMS, ...terms, breaches, ...presentTimestamps(contract) };
}

export const contractRoutes: readonly Route[] = [list, create, get, update, remove];
