import { eq } from "drizzle-orm";
import * as z from "zod";
import { emit } from "../../../../db/emit.ts";
import {
  chaosExperiments,
  type ExperimentResult,
  type ExperimentRow,
  experimentResultSchema,
} from "../../../../db/schema/assurance.ts";
import type { Services } from "../../../../db/services.ts";
import { newEvent, type StoredEvent } from "../../../../events/event.ts";
import { Resource } from "../../../../http/resource.ts";
import type { Frozen } from "../../../../http/route.ts";
import { isoTime } from "../../../../platform/clock.ts";
import { newId } from "../../../../platform/ids.ts";
import { timestamp } from "../../../../platform/schemas.ts";

export const storedExperiments = new Resource(chaosExperiments, {
  name: "chaosExperiment",
  noun: "experiment",
});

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

export async function latestDeliveryTest(
  services: Services,
  accountId: string,
): Promise<ChaosExperiment | undefined> {
  const isDeliveryTest = eq(chaosExperiments.name, "webhook_delivery");
  const { items } = await storedExperiments.list(
    { services, accountId, query: { limit: 1 } },
    isDeliveryTest,
  );
  return items.map(presentExperiment)[0];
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
