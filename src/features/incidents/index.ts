import { combine } from "../../background/reactions.ts";
import type { Entry } from "../../db/entries.ts";
import type { Reaction, Services } from "../../db/services.ts";
import type { StoredEvent } from "../../events/event.ts";
import type { Feature } from "../../http/feature.ts";
import { HISTORY_GREW } from "../../platform/work.ts";
import { evaluateObjectives, OBJECTIVES_DUE, queueDueObjectives } from "../monitor/sla/evaluate.ts";
import { deleteOldMeasurements, recordMeasurements } from "../monitor/sla/record.ts";
import { slaRoutes } from "../monitor/sla/routes.ts";
import { draftContract } from "../monitor/views/contract-draft.ts";
import { contractRoutes } from "../policies/contracts/routes.ts";
import { reportBreaches } from "../policies/contracts/violations.ts";
import { forgetAgents } from "./forget.ts";
import { fileEvent } from "./open.ts";
import { playbookRoutes } from "./playbooks/routes.ts";
import { continueRuns, RUNS_WAITING, resumeStrandedRuns, runPlaybooks } from "./playbooks/run.ts";
import { incidentRoutes } from "./routes.ts";

export { planReport } from "./open.ts";

export const incidents: Feature = {
  name: "Response",
  routes: [...contractRoutes, draftContract, ...slaRoutes, ...incidentRoutes, ...playbookRoutes],
  // A feature's handler of HISTORY_GREW runs after the history has been followed.
  work: {
    [HISTORY_GREW]: evaluateObjectives,
    [OBJECTIVES_DUE]: evaluateObjectives,
    [RUNS_WAITING]: continueRuns,
  },
  cronJobs: { queueDueObjectives, resumeStrandedRuns, deleteOldMeasurements },
  forget: forgetAgents,
  onHistory,
  onEvents,
};

async function onHistory(
  services: Services,
  accountId: string,
  entries: readonly Entry[],
): Promise<Reaction> {
  const statements = await recordMeasurements(services, accountId, entries);
  return combine([{ statements, events: [] }, await reportBreaches(services.db, accountId, entries)]);
}

async function onEvents(
  services: Services,
  accountId: string,
  events: readonly StoredEvent[],
): Promise<void> {
  const real = events.filter(({ data }) => !data.test);
  // Campaigns and broken contracts open theirs as they are found, so that repeats without an event can join.
  for (const event of real) {
    if (event.kind === "sla.violated") await fileEvent(services, event);
  }
  await runPlaybooks(services, accountId, real);
}
