import { and, desc, eq, lt } from "drizzle-orm";
import * as z from "zod";
import { emit } from "../../../../db/emit.ts";
import { isWithin, type Period } from "../../../../db/history.ts";
import {
  chaosExperiments,
  type ExperimentResult,
  type ExperimentRow,
  experimentResultSchema,
} from "../../../../db/schema/scans.ts";
import type { Services } from "../../../../db/services.ts";
import { newEvent, type StoredEvent } from "../../../../events/event.ts";
import type { Frozen } from "../../../../http/route.ts";
import { isoTime } from "../../../../platform/clock.ts";
import { newId } from "../../../../platform/ids.ts";
import { timestamp } from "../../../../platform/schemas.ts";
import type { ExperimentName } from "./experiments.ts";

export const experimentSchema = experimentResultSchema.extend({
  id: z.string(),
  passed: z.boolean().nullable().describe("`null` if it was skipped."),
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

interface ExperimentFilter extends Period {
  readonly id?: string | undefined;
  readonly beforeId?: string | undefined;
  readonly name?: ExperimentName | undefined;
  readonly limit: number;
}

/** Newest first. */
export async function findExperiments(
  { db }: Services,
  accountId: string,
  filter: ExperimentFilter,
): Promise<ChaosExperiment[]> {
  const { id, beforeId, name, limit } = filter;
  const isWanted = and(
    eq(chaosExperiments.accountId, accountId),
    id === undefined ? undefined : eq(chaosExperiments.id, id),
    beforeId === undefined ? undefined : lt(chaosExperiments.id, beforeId),
    name && eq(chaosExperiments.name, name),
    isWithin(chaosExperiments.createdAt, filter),
  );
  const rows = await db
    .select()
    .from(chaosExperiments)
    .where(isWanted)
    .orderBy(desc(chaosExperiments.id))
    .limit(limit);
  return rows.map(presentExperiment);
}

function presentExperiment({ id, result, createdAt }: ExperimentRow): ChaosExperiment {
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
