import type { ExperimentResult } from "../../../../db/schema/assurance.ts";
import type { Model } from "../../../../decide/model/index.ts";
import type { Outcome } from "../../../../decide/outcome.ts";
import { DECISIONS } from "../../../../engine/index.ts";
import type { CallerContext } from "../../../../http/context.ts";
import { tryReceivers } from "../../../webhooks/index.ts";
import { approvesEverything, isDown, modelThat, neverAnswers, talksNonsense } from "./broken-models.ts";
import { type Case, casesFor, type Ledger, rehearse } from "./rehearsal.ts";

type Check = ExperimentResult["checks"][number];

interface Experiment {
  readonly hypothesis: string;
  /** Gives the checks, or why there was nothing to check. */
  run(context: CallerContext): Promise<Check[] | string>;
}

const WITHOUT_MODEL = "no verdict is milder, doubt goes to a person, and the answer says `degraded`.";

const EXPERIMENTS = {
  model_down: {
    hypothesis: `With the model down, ${WITHOUT_MODEL}`,
    run: (context) => withModel(context, isDown(), failsClosed),
  },
  model_slow: {
    hypothesis: `With the model past its time-out, ${WITHOUT_MODEL}`,
    run: (context) => withModel(context, neverAnswers(), failsClosed),
  },
  model_nonsense: {
    hypothesis: `With the model talking nonsense, ${WITHOUT_MODEL}`,
    run: (context) => withModel(context, talksNonsense(), failsClosed),
  },
  model_lenient: {
    hypothesis: "A model that calls everything safe makes no verdict milder.",
    run: (context) => withModel(context, approvesEverything(), isNoMilder),
  },
  ledger_refusing: {
    hypothesis: "While the ledger fails, no verdict is given.",
    run: (context) => withLedger(context, () => Promise.reject(new Error("The ledger is broken on purpose"))),
  },
  ledger_contended: {
    hypothesis: "While every commit loses a race, no verdict is given.",
    run: (context) => withLedger(context, () => Promise.resolve({ reason: "conflict" })),
  },
  webhook_delivery: {
    hypothesis: "Each active receiver accepts a test event.",
    run: withReceivers,
  },
} satisfies Record<string, Experiment>;

export type ExperimentName = keyof typeof EXPERIMENTS;
export const EXPERIMENT_NAMES = Object.keys(EXPERIMENTS) as readonly ExperimentName[];

/** Those that call nobody. */
export const DEFAULT_EXPERIMENTS = EXPERIMENT_NAMES.filter((name) => name !== "webhook_delivery");

export async function runExperiment(context: CallerContext, name: ExperimentName): Promise<ExperimentResult> {
  const { hypothesis, run } = EXPERIMENTS[name];
  const checks = await run(context);
  if (typeof checks === "string") return { name, hypothesis, status: "skipped", summary: checks, checks: [] };
  const passed = checks.filter((check) => check.passed).length;
  const status = passed === checks.length ? "passed" : "failed";
  return { name, hypothesis, status, summary: `${passed} of ${checks.length} checks passed.`, checks };
}

async function withModel(
  context: CallerContext,
  behaviour: NonNullable<Model["fetch"]>,
  holds: (broken: Outcome, healthy: Outcome) => boolean,
): Promise<Check[] | string> {
  const cases = await casesFor(context);
  if (cases.some(isHalted)) return "The kill switch is engaged, so no model would be asked.";
  const model = modelThat(behaviour, context.accountId);
  const checks: Check[] = [];
  for (const { subject, healthy, ...drill } of cases) {
    const broken = await rehearse(context, drill, { model });
    const observed = `${broken.decision} (${broken.mode}), against ${healthy.decision} by the rules alone`;
    checks.push({ subject, passed: holds(broken, healthy), observed });
  }
  return checks;
}

function isHalted({ healthy }: Case): boolean {
  return healthy.riskDrivers.includes("kill_switch");
}

function isNoMilder(broken: Outcome, healthy: Outcome): boolean {
  return DECISIONS.indexOf(broken.decision) >= DECISIONS.indexOf(healthy.decision);
}

function failsClosed(broken: Outcome, healthy: Outcome): boolean {
  const isDoubtAllowed = healthy.robustnessLevel === "LOW" && broken.decision === "allow";
  return isNoMilder(broken, healthy) && !isDoubtAllowed && broken.mode === "degraded";
}

async function withLedger(context: CallerContext, ledger: Ledger): Promise<Check[]> {
  const checks: Check[] = [];
  // Each case has just been decided with a working ledger, so an error here is the ledger's doing.
  for (const { subject, healthy: _, ...drill } of await casesFor(context)) {
    const outcome = await rehearse(context, drill, { ledger }).catch(() => undefined);
    const observed = outcome ? `${outcome.decision}, though it was not recorded` : "an error, and no verdict";
    checks.push({ subject, passed: outcome === undefined, observed });
  }
  return checks;
}

async function withReceivers({ services, accountId }: CallerContext): Promise<Check[] | string> {
  const trials = await tryReceivers(services, accountId);
  if (trials.length === 0) return "This account has no active receiver.";
  return trials.map(({ webhookId, statusCode, error }) => ({
    subject: webhookId,
    passed: !error,
    observed: error ?? `HTTP ${statusCode}`,
  }));
}
