import * as z from "zod";
import {
  ATLAS_TECHNIQUES,
  DECISIONS,
  decisionOf,
  EDITIONS,
  KNOWN_RULES,
  levelOf,
  OWASP_RISKS,
  RISK_LEVELS,
  type RiskTolerance,
} from "../../../engine/index.ts";
import { periodWith } from "../../../http/paging.ts";
import { okWith, route } from "../../../http/route.ts";
import { isoTime } from "../../../platform/clock.ts";
import { READERS } from "../../../platform/roles.ts";
import { choice, count, timestamp } from "../../../platform/schemas.ts";
import { rollupOf } from "../rollup/read.ts";
import type { Rollup } from "../rollup/rollup.ts";
import { decisionsIn, emptyTally } from "../rollup/tally.ts";
import { basisFields, decisionIds, decisionIdsOf } from "./figures.ts";

const techniqueSchema = z.object({
  mitre: z.string().describe(`Its id in ${EDITIONS.atlas}.`),
  name: z.string(),
  severity: z.enum(RISK_LEVELS).describe("That of the gravest rule that covers it."),
  owasp: z.array(z.object({ id: z.string(), name: z.string() })),
  rules: z.array(
    z.object({
      ruleId: z.string(),
      description: z.string(),
      severity: z.enum(RISK_LEVELS),
      decision: z.enum(DECISIONS).describe("Under the account's risk tolerance."),
      seen: count,
    }),
  ),
  seen: count.describe("The account's decisions in which one of those rules fired."),
  stopped: count.describe("Those that one of the rules stopped."),
  lastSeenAt: timestamp.nullable(),
  decisionIds,
});

type Technique = z.output<typeof techniqueSchema>;

export const getThreatIntel = route({
  name: "getThreatIntel",
  method: "GET",
  path: "/api/v2/threat-intel",
  summary: "List the techniques that the engine knows, and how often this account met each",
  access: READERS,
  query: periodWith({ severity: choice(RISK_LEVELS).optional().describe("Lists only this severity.") }),
  response: okWith({
    catalog: z.array(techniqueSchema).describe("Gravest first, and then most often met."),
    editions: z.object({ atlas: z.string(), owaspLlm: z.string(), owaspAgentic: z.string() }),
    ...basisFields,
  }),
  async handle({ services, caller, accountId, query }) {
    const { rollup, basis } = await rollupOf(services, accountId, query, ["techniques", "rules"]);
    const gravity = ({ severity }: Technique): number => RISK_LEVELS.indexOf(severity);
    const catalog = Object.entries(ATLAS_TECHNIQUES)
      .flatMap(([id, name]) => describe(id, name, rollup, caller.account.riskTolerance) ?? [])
      .filter(({ severity }) => severity === (query.severity ?? severity))
      .sort((first, second) => gravity(second) - gravity(first) || second.seen - first.seen);
    return { ok: true, catalog, editions: EDITIONS, ...basis };
  },
});

/** Undefined for a technique that no rule covers. */
function describe(
  mitre: string,
  name: string,
  rollup: Rollup,
  tolerance: RiskTolerance,
): Technique | undefined {
  const rules = [...KNOWN_RULES.values()]
    .filter(({ taxonomy }) => taxonomy.some((id) => id === mitre))
    .sort((first, second) => second.score - first.score);
  const [gravest] = rules;
  if (!gravest) return undefined;

  const related = new Set<string>(rules.flatMap(({ taxonomy }) => taxonomy));
  const met = rollup.by("techniques").get(mitre);
  const tally = met ?? emptyTally();
  return {
    mitre,
    name,
    severity: levelOf(gravest.score),
    owasp: Object.entries(OWASP_RISKS).flatMap(([id, risk]) => (related.has(id) ? { id, name: risk } : [])),
    rules: rules.map(({ id, description, score }) => ({
      ruleId: id,
      description,
      severity: levelOf(score),
      decision: decisionOf(score, tolerance),
      seen: decisionsIn(rollup.by("rules").get(id) ?? emptyTally()),
    })),
    seen: decisionsIn(tally),
    stopped: tally.stopsCaused,
    lastSeenAt: met ? isoTime(met.lastAt) : null,
    decisionIds: decisionIdsOf(tally),
  };
}
