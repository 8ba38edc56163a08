import { and, eq, isNull } from "drizzle-orm";
import { expect } from "vitest";
import { dispatchEvents } from "../../../src/background/dispatch.ts";
import { emit } from "../../../src/db/emit.ts";
import { events } from "../../../src/db/schema/events.ts";
import { playbookRuns } from "../../../src/db/schema/incidents.ts";
import { EVENT_CATALOG } from "../../../src/events/catalog.ts";
import { newEvent } from "../../../src/events/event.ts";
import { evaluateObjectives } from "../../../src/features/monitor/sla/evaluate.ts";
import { followAll, services, until } from "../../support/service.ts";

export const visit = (host) => ({ type: "http", url: `https://${host}/` });

export async function addContract(owner, terms) {
  return (await owner.ok("POST", "/api/v2/contracts", { agentId: "bot", mode: "enforce", ...terms }))
    .contract;
}

export async function addSla(owner, fields) {
  const body = { name: "Few stops", metric: "stop_rate", max: 0.5, windowMinutes: 60, ...fields };
  return (await owner.ok("POST", "/api/v2/sla", body)).objective;
}

export async function addIncident(owner, fields) {
  return (await owner.ok("POST", "/api/v2/incidents", { title: "Odd traffic", ...fields })).incident;
}

export async function addPlaybook(owner, trigger, ...steps) {
  const body = { name: trigger, trigger, steps: steps.map((step) => (step.type ? step : { type: step })) };
  return (await owner.ok("POST", "/api/v2/playbooks", body)).playbook;
}

/** The verdict on an action of the agent `bot`. */
export async function verdictOn(owner, action, rest) {
  return (await owner.authorize(action, { agentId: "bot", ...rest })).decision;
}

export async function incidentsOf(owner, query = "") {
  return (await owner.read(`/api/v2/incidents${query}`)).incidents;
}

/** Does all the background work now. The queue does the same beside it, as it may in production. */
export async function settle(owner) {
  const { accountId } = owner;
  const { db } = services();
  await followAll(owner);
  await evaluateObjectives(services(), owner);
  await until("the events to be handled", async () => {
    await dispatchEvents(services(), accountId);
    const running = await db.$count(
      playbookRuns,
      and(eq(playbookRuns.accountId, accountId), eq(playbookRuns.status, "running")),
    );
    return (
      !running &&
      !(await db.$count(events, and(eq(events.accountId, accountId), isNull(events.dispatchedAt))))
    );
  });
}

/** The data of the account's events of one kind, once all has settled. Each is held to its schema. */
export async function raised(owner, kind) {
  await settle(owner);
  const isWanted = and(eq(events.accountId, owner.accountId), eq(events.kind, kind));
  const rows = await services().db.select().from(events).where(isWanted).orderBy(events.at);
  for (const { data } of rows) expect(EVENT_CATALOG[kind].data.parse(data)).toEqual(data);
  return rows.map(({ data }) => data);
}

/** An event of another feature. */
export function eventOf({ accountId }, kind, data) {
  return newEvent(accountId, kind, crypto.randomUUID(), { summary: "Something happened.", ...data });
}

export async function raise(owner, kind, data) {
  await emit(services(), [eventOf(owner, kind, data)]);
  await settle(owner);
}
