import * as z from "zod";
import type { Period } from "../../../db/history.ts";
import type { Services } from "../../../db/services.ts";
import { pageFields, periodWith } from "../../../http/paging.ts";
import { okWith, route } from "../../../http/route.ts";
import { READERS } from "../../../platform/roles.ts";
import { count, label } from "../../../platform/schemas.ts";
import type { Digest, Use } from "../rollup/digest.ts";
import { digestOf } from "../rollup/period.ts";
import {
  busiestFirst,
  decisionsIn,
  MIX_PARTS,
  type Mix,
  RECENT_DECISIONS,
  type Tally,
} from "../rollup/tally.ts";
import { distanceBetween, type Frequencies, frequenciesOf } from "./distance.ts";
import {
  agentIdOf,
  agentIdOrNull,
  basisFields,
  basisOf,
  pageOfRanking,
  rankQuery,
  riskFields,
  riskOf,
  rounded,
  share,
  sightingFields,
  sightingOf,
} from "./figures.ts";

/** An agent with fewer decisions has no usual mix to depart from. */
const DECISIONS_TO_LEARN = 50;

const LISTS = ["types", ...MIX_PARTS] as const;
const READ = ["agents", "habits", ...LISTS] as const;

const mixSchema = z.array(
  z.object({
    name: z.string(),
    decisions: count,
    allowed: count,
    share: share.describe("Of the agent's decisions. One decision can involve several."),
  }),
);

const names = z.array(z.string());

const driftSchema = z.object({
  distance: share.describe("The largest of the three: 0 is the same mix, and 1 has nothing in common."),
  tools: share,
  effects: share,
  hosts: share,
  firstSeen: z.object({ tools: names, effects: names, hosts: names }).describe("In no earlier decision."),
});

const fingerprintSchema = z.object({
  agentId: agentIdOrNull,
  status: z.enum(["learning", "established"]).describe(`Established from ${DECISIONS_TO_LEARN} decisions.`),
  ...sightingFields,
  ...riskFields,
  types: mixSchema,
  tools: mixSchema,
  effects: mixSchema,
  hosts: mixSchema,
  drift: driftSchema
    .nullable()
    .describe(`Its last ${RECENT_DECISIONS} decisions against those before them. Null while learning.`),
});

export type Fingerprint = z.output<typeof fingerprintSchema>;

type UsesByList = Record<(typeof LISTS)[number], readonly Use[]>;

export const listFingerprints = route({
  name: "listFingerprints",
  method: "GET",
  path: "/api/v2/fingerprint",
  summary: "Read each agent's usual mix of tools, effects and hosts, and how far it has drifted",
  access: READERS,
  query: periodWith({ ...rankQuery, agentId: label.optional() }),
  response: okWith({
    agents: z.array(fingerprintSchema).describe("Busiest first."),
    ...pageFields,
    ...basisFields,
  }),
  async handle({ services, accountId, query }) {
    const gathered = await digestOf(services, accountId, query, READ);
    const { items, nextCursor } = pageOfRanking(fingerprintsIn(gathered.digest, query.agentId), query);
    return { ok: true, agents: items, nextCursor, ...basisOf(gathered, READ) };
  },
});

/** Undefined for an agent that made no decision in the period. */
export async function fingerprintOf(
  services: Services,
  accountId: string,
  agentId: string,
  period: Period = {},
): Promise<Fingerprint | undefined> {
  const { digest } = await digestOf(services, accountId, period, READ);
  return fingerprintsIn(digest, agentId)[0];
}

function fingerprintsIn(digest: Digest, only: string | undefined): Fingerprint[] {
  const [types, tools, effects, hosts] = LISTS.map((list) =>
    Map.groupBy(digest.uses(list), ({ agentId }) => agentId),
  );
  return [...digest.by("agents")]
    .filter(([agentId, tally]) => decisionsIn(tally) > 0 && agentId === (only ?? agentId))
    .sort(([, first], [, second]) => busiestFirst(first, second))
    .map(([agentId, tally]) => {
      const uses = {
        types: types?.get(agentId) ?? [],
        tools: tools?.get(agentId) ?? [],
        effects: effects?.get(agentId) ?? [],
        hosts: hosts?.get(agentId) ?? [],
      };
      return describe(agentId, tally, uses, digest.by("habits").get(agentId)?.recentMixes ?? []);
    });
}

function describe(agentId: string, tally: Tally, uses: UsesByList, recent: readonly Mix[]): Fingerprint {
  const decisions = decisionsIn(tally);
  const isEstablished = decisions >= DECISIONS_TO_LEARN;
  return {
    agentId: agentIdOf(agentId),
    status: isEstablished ? "established" : "learning",
    ...sightingOf(tally),
    ...riskOf(tally),
    types: mixOf(uses.types, decisions),
    tools: mixOf(uses.tools, decisions),
    effects: mixOf(uses.effects, decisions),
    hosts: mixOf(uses.hosts, decisions),
    drift: isEstablished && recent.length > 0 ? driftOf(uses, decisions, recent) : null,
  };
}

function mixOf(uses: readonly Use[], agentDecisions: number): z.output<typeof mixSchema> {
  return uses
    .toSorted((first, second) => busiestFirst(first.tally, second.tally))
    .map(({ name, tally }) => {
      const decisions = decisionsIn(tally);
      return {
        name,
        decisions,
        allowed: tally.allow,
        share: rounded(Math.min(decisions / agentDecisions, 1)),
      };
    });
}

function driftOf(uses: UsesByList, decisions: number, recent: readonly Mix[]): z.output<typeof driftSchema> {
  const compare = (part: keyof Mix): { distance: number; firstSeen: string[] } => {
    const lately = frequenciesOf(recent.map((mix) => mix[part]));
    const earlier = uses[part].map(
      ({ name, tally }) => [name, Math.max(decisionsIn(tally) - (lately.counts.get(name) ?? 0), 0)] as const,
    );
    const usually: Frequencies = { counts: new Map(earlier), decisions: decisions - recent.length };
    const firstSeen = [...lately.counts.keys()].filter((name) => !usually.counts.get(name));
    return { distance: rounded(distanceBetween(usually, lately)), firstSeen };
  };
  const [tools, effects, hosts] = [compare("tools"), compare("effects"), compare("hosts")];
  return {
    distance: Math.max(tools.distance, effects.distance, hosts.distance),
    tools: tools.distance,
    effects: effects.distance,
    hosts: hosts.distance,
    firstSeen: { tools: tools.firstSeen, effects: effects.firstSeen, hosts: hosts.firstSeen },
  };
}
