import * as z from "zod";
import type { Period } from "../../../db/history.ts";
import type { Account } from "../../../db/schema/accounts.ts";
import type { Services } from "../../../db/services.ts";
import { controlsOf } from "../../../decide/controls.ts";
import type { Term } from "../../../engine/index.ts";
import { type Page, pageFields, periodWith } from "../../../http/paging.ts";
import { okWith, route } from "../../../http/route.ts";
import { READERS } from "../../../platform/roles.ts";
import { count } from "../../../platform/schemas.ts";
import { CAPABILITIES, TRIFECTA } from "../rollup/capabilities.ts";
import { type Basis, rollupOf } from "../rollup/read.ts";
import { type Rollup, type Use, useKey } from "../rollup/rollup.ts";
import { sumOf } from "../rollup/tally.ts";
import { Coverage, spellingsOfHost } from "./coverage.ts";
import {
  activityFields,
  activityOf,
  agentIdOf,
  agentIdOrNull,
  basisFields,
  pageOfRanking,
  rankQuery,
} from "./figures.ts";

const coverageFields = {
  covered: z.boolean().describe("By a deny or review policy, or by a contract for each agent that uses it."),
  policyIds: z
    .array(z.string())
    .describe("The enforced deny and review policies that name it or have stopped a use of it."),
  contractIds: z.array(z.string()),
};

const agentSchema = z.object({
  agentId: agentIdOrNull,
  ...activityFields,
  ...coverageFields,
  capabilities: z.array(z.enum(CAPABILITIES)).describe("What it has asked to do, allowed or not."),
  trifecta: z.boolean().describe("Whether it combines private data, untrusted input and a way out."),
});

const agentIds = z.array(agentIdOrNull);
const thingSchema = z.object({ name: z.string(), agentIds, ...activityFields, ...coverageFields });
const extent = z.object({ seen: count, uncovered: count });

const surfaceSchema = z.object({
  agents: z.array(agentSchema),
  tools: z.array(thingSchema),
  hosts: z.array(thingSchema),
  dataStores: z.array(thingSchema),
  models: z
    .array(z.object({ name: z.string(), agentIds, calls: count }))
    .describe("Called through the gateway."),
  trifecta: agentIds.describe("The agents that combine private data, untrusted input and a way out."),
  totals: z.object({ agents: extent, tools: extent, hosts: extent, dataStores: extent }),
});

export type Surface = z.output<typeof surfaceSchema>;
type Thing = z.output<typeof thingSchema>;

export const getSurface = route({
  name: "getSurface",
  method: "GET",
  path: "/api/v2/surface",
  summary: "List the agents, tools, hosts and data stores seen, and what covers each",
  description:
    "Each list has its busiest first, and at most `limit` items. `cursor` goes on in all of them, and `totals` counts them all.",
  access: READERS,
  query: periodWith({
    ...rankQuery,
    covered: z
      .stringbool("must be true or false")
      .optional()
      .describe("Lists only what is, or is not, covered."),
  }),
  response: okWith({ surface: surfaceSchema, ...pageFields, ...basisFields }),
  async handle({ services, caller, query }) {
    const { surface, ...basis } = await surfaceOf(services, caller.account, query);
    const pageOf = <Item extends { covered: boolean }>(items: readonly Item[]): Page<Item> =>
      pageOfRanking(
        items.filter(({ covered }) => covered === (query.covered ?? covered)),
        query,
      );
    const agents = pageOf(surface.agents);
    const tools = pageOf(surface.tools);
    const hosts = pageOf(surface.hosts);
    const dataStores = pageOf(surface.dataStores);
    const lists = {
      agents: agents.items,
      tools: tools.items,
      hosts: hosts.items,
      dataStores: dataStores.items,
    };
    const nextCursor = agents.nextCursor ?? tools.nextCursor ?? hosts.nextCursor ?? dataStores.nextCursor;
    return { ok: true, surface: { ...surface, ...lists }, nextCursor, ...basis };
  },
});

export async function surfaceOf(
  services: Services,
  account: Account,
  period: Period = {},
): Promise<{ surface: Surface } & Basis> {
  const { rollup, basis } = await rollupOf(services, account.id, period, [
    "agents",
    "capabilities",
    "tools",
    "hosts",
    "stores",
    "models",
  ]);
  const coverage = new Coverage(await controlsOf(services, account));

  const agents = agentsIn(rollup, coverage);
  const tools = thingsOf(rollup.uses("tools"), coverage, { term: "allowedTools" });
  const hosts = thingsOf(rollup.uses("hosts"), coverage, { term: "allowedHosts", spell: spellingsOfHost });
  const dataStores = thingsOf(rollup.uses("stores"), coverage, {});
  const models = byName(rollup.uses("models"))
    .map(([name, uses]) => ({
      name,
      agentIds: uses.map(({ agentId }) => agentIdOf(agentId)),
      calls: sumOf(uses.map(({ tally }) => tally)).gatewayCalls,
    }))
    .sort((first, second) => second.calls - first.calls);

  const trifecta = agents.filter((agent) => agent.trifecta).map(({ agentId }) => agentId);
  const totals = {
    agents: extentOf(agents),
    tools: extentOf(tools),
    hosts: extentOf(hosts),
    dataStores: extentOf(dataStores),
  };
  return {
    surface: { agents, tools, hosts, dataStores, models, trifecta, totals },
    ...basis,
  };
}

function agentsIn(rollup: Rollup, coverage: Coverage): Surface["agents"] {
  return rollup.ranked("agents").map(([agentId, tally]) => {
    const capabilities = CAPABILITIES.filter((name) => rollup.by("capabilities").has(useKey(agentId, name)));
    const policyIds = coverage.policiesOn([agentId], tally);
    const contractIds = coverage.contractsOn(agentId);
    return {
      agentId: agentIdOf(agentId),
      ...activityOf(tally),
      covered: policyIds.length > 0 || coverage.enforcesAny(contractIds),
      policyIds,
      contractIds,
      capabilities,
      trifecta: TRIFECTA.every((capability) => capabilities.includes(capability)),
    };
  });
}

function thingsOf(
  all: readonly Use[],
  coverage: Coverage,
  { term, spell }: { term?: Term; spell?: (name: string) => string[] },
): Thing[] {
  const things = byName(all).map(([name, uses]) => {
    const tally = sumOf(uses.map((use) => use.tally));
    const policyIds = coverage.policiesOn(spell?.(name) ?? [name], tally);
    const contractsByAgent = uses.map(({ agentId }) => (term ? coverage.contractsOn(agentId, term) : []));
    return {
      name,
      agentIds: uses.map(({ agentId }) => agentIdOf(agentId)),
      ...activityOf(tally),
      covered: policyIds.length > 0 || contractsByAgent.every((ids) => coverage.enforcesAny(ids)),
      policyIds,
      contractIds: contractsByAgent.flat(),
    };
  });
  return things.sort((first, second) => second.decisions - first.decisions);
}

function byName(uses: readonly Use[]): [string, Use[]][] {
  return [...Map.groupBy(uses, ({ name }) => name)];
}

function extentOf(items: readonly { covered: boolean }[]): z.output<typeof extent> {
  return { seen: items.length, uncovered: items.filter(({ covered }) => !covered).length };
}
