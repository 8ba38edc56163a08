import * as z from "zod";
import {
  decisionOf,
  KNOWN_RULES,
  RISK_LEVELS,
  type RiskLevel,
  type RiskTolerance,
} from "../../../engine/index.ts";
import { periodWith } from "../../../http/paging.ts";
import { okWith, route } from "../../../http/route.ts";
import { PLAN_IDS } from "../../../platform/plan-ids.ts";
import { READERS } from "../../../platform/roles.ts";
import { count } from "../../../platform/schemas.ts";
import { agentIdOrNull, basisFields } from "../../monitor/index.ts";
import { type Fleet, fleetOf } from "../controls/facts.ts";
import { nullableFixFields, presentFix } from "../controls/fix.ts";
import { THREATS, type Threat } from "./threats.ts";

const MAX_LINKS = 4;

const POINTS_OF_SEVERITY: Readonly<Record<RiskLevel, number>> = {
  LOW: 25,
  MEDIUM: 50,
  HIGH: 75,
  CRITICAL: 100,
};
/** The shares of those points: for being exposed at all, for lacking every control, and for having met it. */
const WEIGHTS = { exposed: 0.3, undefended: 0.5, met: 0.2 };

const controlSchema = z.object({
  id: z.string().describe("As in the posture score."),
  name: z.string(),
  status: z.enum(["in_place", "partial", "missing"]),
  missingFor: z.array(agentIdOrNull),
  ...nullableFixFields,
  requiredPlan: z.enum(PLAN_IDS).nullable().describe("Set where the account's plan does not allow the fix."),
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
  decisionIds: z.array(z.string()).describe("Decisions that show the exposure."),
});

export const getThreatModel = route({
  name: "getThreatModel",
  method: "GET",
  path: "/api/v2/threat-model",
  summary: "Rank the threats that apply to what the agents do, with the controls in place or missing",
  access: READERS,
  query: periodWith({}),
  response: okWith({ threats: z.array(threatSchema).describe("Highest score first."), ...basisFields }),
  async handle({ services, caller: { account }, query }) {
    const fleet = await fleetOf(services, account, query);
    const threats = THREATS.flatMap((threat) => rate(threat, fleet, account.riskTolerance) ?? []);
    threats.sort((first, second) => second.score - first.score);
    return { ok: true, threats, ...fleet.basis };
  },
});

/** Undefined where no agent is exposed. */
function rate(
  { needs, ...threat }: Threat,
  fleet: Fleet,
  tolerance: RiskTolerance,
): z.output<typeof threatSchema> | undefined {
  const exposed = fleet.agents.filter(({ capabilities }) => needs.every((need) => capabilities.has(need)));
  if (exposed.length === 0) return undefined;

  const controls = threat.controls.map(({ id, name, protects, fixFor }): z.output<typeof controlSchema> => {
    const lacking = exposed.filter((agent) => !protects(agent, fleet.settings.policies));
    const fix = lacking.length > 0 ? fixFor(lacking, fleet) : undefined;
    const shortfall = lacking.length < exposed.length ? "partial" : "missing";
    return {
      id,
      name,
      status: fix ? shortfall : "in_place",
      missingFor: lacking.map(({ agentId }) => agentId),
      ...presentFix(fix),
      requiredPlan: fix?.plan ?? null,
    };
  });
  const [technique] = threat.taxonomy;
  const gaps = controls.flatMap(({ missingFor }) => missingFor).length / (controls.length * exposed.length);
  const stopped = fleet.stopsByTechnique.get(technique) ?? 0;
  const weight = WEIGHTS.exposed + WEIGHTS.undefended * gaps + (stopped > 0 ? WEIGHTS.met : 0);
  const rules = [...KNOWN_RULES.values()].filter(
    ({ taxonomy, score }) => taxonomy.includes(technique) && decisionOf(score, tolerance) !== "allow",
  );
  const links = exposed.flatMap(({ capabilities, decisionIds }) =>
    needs.length > 0 ? needs.flatMap((need) => capabilities.get(need) ?? []) : decisionIds,
  );
  return {
    ...threat,
    score: Math.round(POINTS_OF_SEVERITY[threat.severity] * weight),
    taxonomy: [...threat.taxonomy],
    agentIds: exposed.map(({ agentId }) => agentId),
    ruleIds: rules.map(({ id }) => id),
    controls,
    stopped,
    decisionIds: [...new Set(links)].slice(0, MAX_LINKS),
  };
}
