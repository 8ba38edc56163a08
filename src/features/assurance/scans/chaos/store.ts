import { and, desc, eq } from "drizzle-orm";
import * as z from "zod";
import { emit } from "../../../../db/emit.ts";
import {
  chaosExperiments,
  EXPERIMENT_STATUSES,
  type ExperimentResult,
  type ExperimentRow,
} from "../../../../db/schema/scans.ts";
import type { Services } from "../../../../db/services.ts";
import { newEvent, type StoredEvent } from "../../../../events/event.ts";
import type { Frozen } from "../../../../http/route.ts";
import { isoTime } from "../../../../platform/clock.ts";
import { newId } from "../../../../platform/ids.ts";
import { timestamp } from "../../../../platform/schemas.ts";
import { EXPERIMENT_NAMES } from "./experiments.ts";

export const experimentSchema = z.object({
  id: z.string(),
  name: z.string(),
  hypothesis: z.string(),
  status: z.enum(EXPERIMENT_STATUSES),
  passed: z.boolean().nullable().describe("`null` if it was skipped."),
  summary: z.string(),
  checks: z.array(z.object({ subject: z.string(), passed: z.boolean(), observed: z.string() })),
  createdAt: timestamp,
});

export type ChaosExperiment = Frozen<z.output<typeof experimentSchema>>;

export async function storeExperiment(
  services: Services,
  accountId: string,
  result: ExperimentResult,
): Promise<ChaosExperiment> {
  const row = { id: newId("exp"), accountId, name: result.name, result, createdAt: Date.now() };
  const events = result.status === "failed" ? [failureOf(row)] : [];
  await emit(services, events, [services.db.insert(chaosExperiments).values(row)]);
  return presentExperiment(row);
}

/** The newest result of each experiment that the account has run. */
export async function latestChaosResults({ db }: Services, accountId: string): Promise<ChaosExperiment[]> {
  const [first, ...others] = EXPERIMENT_NAMES.map((name) =>
    db
      .select()
      .from(chaosExperiments)
      .where(and(eq(chaosExperiments.accountId, accountId), eq(chaosExperiments.name, name)))
      .orderBy(desc(chaosExperiments.id))
      .limit(1),
  );
  return first ? (await db.batch([first, ...others])).flat().map(presentExperiment) : [];
}

export function presentExperiment({ id, result, createdAt }: ExperimentRow): ChaosExperiment {
  const passed = result.status === "skipped" ? null : result.status === "passed";
  return { id, ...result, passed, createdAt: isoTime(createdAt) };
}

function failureOf({ id, accountId, result }: ExperimentRow): StoredEvent {
  return newEvent(accountId, "chaos.failure", id, {
    summary: `The experiment ${result.name} failed: ${result.summary}`,
    experimentId: id,
    experiment: result.name,
    failedChecks: result.checks.filter(({ passed }) => !passed).length,
  });
}
