import * as z from "zod";
import { type Account, credentials } from "../../../db/schema/accounts.ts";
import type { Services } from "../../../db/services.ts";
import { controlsOf } from "../../../decide/controls.ts";
import { decisionOf, KNOWN_RULES, RISK_LEVELS, type RiskLevel } from "../../../engine/index.ts";
import { periodWith } from "../../../http/paging.ts";
import { okWith, route } from "../../../http/route.ts";
import { READERS } from "../../../platform/roles.ts";
import { count } from "../../../platform/schemas.ts";
import { isUsable } from "../../accounts/index.ts";
import { type Digest, useKey } from "../../monitor/rollup/digest.ts";
import { digestOf } from "../../monitor/rollup/period.ts";
import { decisionsIn, sumOf, type Tally } from "../../monitor/rollup/tally.ts";
import {
  agentIdOf,
  agentIdOrNull,
  basisFields,
  basisOf,
  decisionIds,
  decisionIdsOf,
} from "../../monitor/views/figures.ts";
import type { Setup } from "./defences.ts";
import { THREATS, type Threat } from "./threats.ts";

const READ = ["agents", "agentsInSessions", "capabilities", "techniques"] as const;

const POINTS_OF_SEVERITY: Readonly<Record<RiskLevel, number>> = {
  LOW: 25,
  MEDIUM: 50,
  HIGH: 75,
  CRITICAL: 100,
};
/** The shares of those points: for being exposed at all, for lacking every control, and for having met it. */
const WEIGHTS = { exposed: 0.3, undefended: 0.5, met: 0.2 };

const controlSchema = z.object({
  name: z.string(),
  status: z.enum(["in_place", "partial", "missing"]),
  missingFor: z.array(agentIdOrNull),
  fix: z.string().nullable(),
});

const threatSchema = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  severity: z.enum(RISK_LEVELS),
  score: count.describe("0 to 100, from its severity, the controls that are missing and whether it was met."),
  taxonomy: z.array(z.string()),
  agentIds: z.array(agentIdOrNull).describe("Those that are exposed."),
  ruleIds: z
    .array(z.string())
    .describe("The built-in rules that stop it under the account's risk tolerance."),
  controls: z.array(controlSchema),
  stopped: count.describe("The account's decisions in which a rule against it took part in a stop."),
  decisionIds: decisionIds.describe("Decisions that show the exposure."),
});

type Assessment = z.output<typeof threatSchema>;

export const getThreatModel = route({
  name: "getThreatModel",
  method: "GET",
  path: "/api/v2/threat-model",
  summary: "Rank the threats that apply to what the agents do, with the controls in place or missing",
  access: READERS,
  query: periodWith({}),
  response: okWith({ threats: z.array(threatSchema).describe("Highest score first."), ...basisFields }),
  async handle({ services, caller: { account }, query }) {
    const gathered = await digestOf(services, account.id, query, READ);
    const setup = await setupOf(services, account, gathered.digest);
    const threats = THREATS.flatMap((threat) => assess(threat, account, gathered.digest, setup) ?? []);
    threats.sort((first, second) => second.score - first.score);
    return { ok: true, threats, ...basisOf(gathered, READ) };
  },
});

async function setupOf(services: Services, account: Account, digest: Digest): Promise<Setup> {
  const keys = await services.db
    .selectDistinct({ agentId: credentials.agentId })
    .from(credentials)
    .where(isUsable(account.id, "key"));
  return {
    controls: await controlsOf(services, account),
    agentsWithBoundKeys: new Set(keys.flatMap(({ agentId }) => agentId ?? [])),
    agentsInSessions: new Set(digest.by("agentsInSessions").keys()),
  };
}

/** Undefined where no agent is exposed. */
function assess(threat: Threat, account: Account, digest: Digest, setup: Setup): Assessment | undefined {
  const { id, name, description, severity, taxonomy, defences } = threat;
  const exposed = exposedTo(threat, digest);
  if (exposed.size === 0) return undefined;

  const controls = defences.map((defence): z.output<typeof controlSchema> => {
    const missingFor = [...exposed.keys()]
      .filter((agentId) => !defence.protects(agentId, setup))
      .map(agentIdOf);
    if (missingFor.length === 0) return { name: defence.name, status: "in_place", missingFor, fix: null };
    const status = missingFor.length < exposed.size ? "partial" : "missing";
    return { name: defence.name, status, missingFor, fix: defence.fix };
  });
  const gaps = controls.flatMap(({ missingFor }) => missingFor).length / (controls.length * exposed.size);
  const stopped = digest.by("techniques").get(taxonomy[0])?.stopsCaused ?? 0;
  const weight = WEIGHTS.exposed + WEIGHTS.undefended * gaps + (stopped > 0 ? WEIGHTS.met : 0);
  const rules = [...KNOWN_RULES.values()].filter(
    (rule) =>
      rule.taxonomy.includes(taxonomy[0]) && decisionOf(rule.score, account.riskTolerance) !== "allow",
  );
  return {
    id,
    name,
    description,
    severity,
    score: Math.round(POINTS_OF_SEVERITY[severity] * weight),
    taxonomy: [...taxonomy],
    agentIds: [...exposed.keys()].map(agentIdOf),
    ruleIds: rules.map((rule) => rule.id),
    controls,
    stopped,
    decisionIds: decisionIdsOf(sumOf([...exposed.values()].flat())),
  };
}

/** Each agent that has all that the threat needs, with the tallies that show it. */
function exposedTo({ needs }: Threat, digest: Digest): Map<string, Tally[]> {
  const exposed = new Map<string, Tally[]>();
  for (const [agentId, tally] of digest.by("agents")) {
    const shown = needs.flatMap((need) => digest.by("capabilities").get(useKey(agentId, need)) ?? []);
    if (decisionsIn(tally) === 0 || shown.length < needs.length) continue;
    exposed.set(agentId, needs.length > 0 ? shown : [tally]);
  }
  return exposed;
}
