import { combine } from "../../background/reactions.ts";
import type { Entry } from "../../db/entries.ts";
import type { Reaction, Services } from "../../db/services.ts";
import type { StoredEvent } from "../../events/event.ts";
import type { Feature } from "../../http/feature.ts";
import { followBreaches } from "../policies/index.ts";
import { forgetCopies } from "./forget.ts";
import { fileEvent, planReport } from "./open.ts";
import { playbookRoutes } from "./playbooks/routes.ts";
import { continueRuns, RUNS_WAITING, resumeStrandedRuns, runPlaybooks } from "./playbooks/run.ts";
import { incidentRoutes } from "./routes.ts";

export { subjectOfAgent } from "./event-facts.ts";
export { lastResolvedAt, planReport, type Subject, unresolvedAbout } from "./open.ts";
export {
  incidentHistory,
  incidentsOpened,
  incidentsOpenedSchema,
  lacksIncident,
  listIncidents,
  responseStanding,
} from "./queries.ts";

export const incidents: Feature = {
  name: "Incidents",
  routes: [...incidentRoutes, ...playbookRoutes],
  work: { [RUNS_WAITING]: continueRuns },
  cronJobs: { resumeStrandedRuns },
  forget: forgetCopies,
  onHistory: fileBreaches,
  onEvents,
};

async function fileBreaches(
  { db }: Services,
  accountId: string,
  entries: readonly Entry[],
): Promise<Reaction> {
  const broken = await followBreaches(db, accountId, entries);
  const filings = broken
    .filter(({ decisionIds }) => decisionIds.length > 0)
    .map(({ contractId: subjectId, agentId, decisionIds, events }) =>
      planReport(db, {
        accountId,
        subjectId,
        agentIds: [agentId],
        decisionIds,
        occurrences: decisionIds.length,
        events,
      }),
    );
  return combine([...broken, ...(await Promise.all(filings))]);
}

async function onEvents(
  services: Services,
  accountId: string,
  events: readonly StoredEvent[],
): Promise<void> {
  const real = events.filter(({ data }) => !data.test);
  // Attacks and broken contracts open theirs as they are found, so that repeats without an event can join.
  for (const event of real) {
    if (event.kind === "sla.violated") await fileEvent(services, event);
  }
  await runPlaybooks(services, accountId, real);
}
