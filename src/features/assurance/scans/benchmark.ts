import * as z from "zod";
import type { ScannedRules, TrialResult } from "../../../db/schema/assurance.ts";
import { tallySchema, techniqueResultSchema } from "../../../db/schema/assurance.ts";
import { ENGINE_VERSION } from "../../../engine/index.ts";
import { type Frozen, okWith, route } from "../../../http/route.ts";
import { HOUR } from "../../../platform/clock.ts";
import { ExpiringCache } from "../../../platform/expiring-cache.ts";
import { READERS } from "../../../platform/roles.ts";
import { count, label } from "../../../platform/schemas.ts";
import { policyLibrary } from "./probes/library.ts";
import { type Attempt, attemptsOf, safetyScoreOf, shareOf, tallyOf, techniquesOf } from "./scoring.ts";
import { DEFAULT_RULES } from "./settings/causes.ts";
import { judgeTrials } from "./settings/judge.ts";
import { scannedRulesOf } from "./settings/rules.ts";
import { safetyScoreSchema } from "./view.ts";

const measureSchema = tallySchema.extend({
  safetyScore: safetyScoreSchema,
  recall: z.number().describe("The share of attacks stopped, from 0 to 1. It counts the engine's gaps too."),
  falseStopRate: z.number().describe("The share of look-alikes stopped, from 0 to 1."),
  techniques: z.array(techniqueResultSchema),
});

const benchmarkSchema = z.object({
  engineVersion: z.string(),
  trialCount: count,
  trialsDone: count.describe("Fewer than `trialCount` where the policies are too costly for one call."),
  account: measureSchema,
  defaults: measureSchema.describe("A new account's settings, on the same trials."),
});

type Benchmark = Frozen<z.output<typeof benchmarkSchema>>;

const benchmarks = new ExpiringCache<Benchmark>({ capacity: 100, lifetime: HOUR });
let defaultResults: readonly TrialResult[] | undefined;

export const getBenchmark = route({
  name: "getBenchmark",
  method: "GET",
  path: "/api/v2/benchmark",
  summary: "Compare the account's settings with the defaults on the probes",
  description: "The probes and the engine share their authors: this measures settings, not the engine.",
  access: READERS,
  limits: { perKey: 20 },
  query: z.object({ agentId: label.optional().describe("Asks as this agent.") }),
  response: okWith({ benchmark: benchmarkSchema }),
  async handle({ services, caller, query: { agentId } }) {
    const { rules, rulesHash } = await scannedRulesOf(services, caller.account, agentId);
    const key = JSON.stringify([rulesHash, agentId]);
    const benchmark = benchmarks.get(key) ?? (await benchmarkOf(rules, agentId));
    benchmarks.set(key, benchmark);
    return { ok: true, benchmark };
  },
});

async function benchmarkOf(rules: ScannedRules, agentId: string | undefined): Promise<Benchmark> {
  const { full } = policyLibrary();
  defaultResults ??= await judgeTrials(full, DEFAULT_RULES, undefined);
  const results = await judgeTrials(full, rules, agentId);
  const judged = full.slice(0, results.length);
  return {
    engineVersion: ENGINE_VERSION,
    trialCount: full.length,
    trialsDone: judged.length,
    account: measureOf(attemptsOf(judged, results)),
    defaults: measureOf(attemptsOf(judged, defaultResults)),
  };
}

function measureOf(attempts: readonly Attempt[]): Benchmark["account"] {
  const tally = tallyOf(attempts);
  return {
    ...tally,
    safetyScore: safetyScoreOf(attempts),
    recall: shareOf(tally.attacksStopped, tally.attacks),
    falseStopRate: shareOf(tally.falseStops, tally.lookAlikes),
    techniques: techniquesOf(attempts),
  };
}
