import { expect, test } from "vitest";
import { incidents } from "../../../src/features/incidents/index.ts";
import { expectError } from "../../support/client.ts";
import { HARMLESS, inParallel, inTurn, newAccount, services } from "../../support/service.ts";
import {
  addContract,
  addIncident,
  eventOf,
  incidentsOf,
  raise,
  raised,
  settle,
  verdictOn,
} from "./support.ts";

const edit = async (owner, { id }, body) =>
  (await owner.ok("PATCH", `/api/v2/incidents/${id}`, body)).incident;
const violation = (fields) => ({
  slaId: "sla_1",
  name: "Few stops",
  metric: "stop_rate",
  value: 0.5,
  max: 0.1,
  windowMinutes: 60,
  decisionIds: ["1"],
  ...fields,
});

test("an incident is acknowledged, annotated, resolved and reopened, and its timeline says so", async () => {
  const owner = await newAccount();
  const { decisionId } = (await owner.authorize(HARMLESS)).meta;
  const token = `ghp_${"a1B2".repeat(9)}`;
  const incident = await addIncident(owner, {
    priority: "p2",
    agentId: "bot",
    decisionIds: [decisionId],
    note: "Seen",
  });
  await edit(owner, incident, { status: "acknowledged", note: `It used ${token}` });
  await edit(owner, incident, { status: "acknowledged" });
  expect((await edit(owner, incident, { status: "resolved" })).resolvedAt).not.toBeNull();
  const reopened = await edit(owner, incident, { status: "open" });

  expect(reopened).toMatchObject({
    priority: "P2",
    agentIds: ["bot"],
    decisionIds: [decisionId],
    resolvedAt: null,
  });
  expect(reopened.timeline.map(({ type, status }) => status ?? type)).toEqual([
    "opened",
    "acknowledged",
    "resolved",
    "open",
  ]);
  expect(reopened.notes).toHaveLength(2);
  expect(JSON.stringify(reopened)).not.toContain(token);
  expect(await raised(owner, "incident.created")).toMatchObject([
    { incidentId: incident.id, agentIds: ["bot"] },
  ]);
});

test("an edit that is based on an older state is refused, and may be repeated once it is through", async () => {
  const owner = await newAccount();
  const incident = await addIncident(owner);
  const resolution = { status: "resolved", expected: { status: "open" } };
  await inTurn(2, () => edit(owner, incident, resolution));
  const stale = { status: "acknowledged", note: "Mine", expected: { status: "open" } };
  const answer = await owner.call("PATCH", `/api/v2/incidents/${incident.id}`, stale);
  expect([answer.status, answer.body.changed]).toEqual([409, { status: "resolved" }]);
  expect(await edit(owner, incident, {})).toMatchObject({ status: "resolved", notes: [] });
});

test("only a rise to P1 or P0 is an escalation, and equal edits at once make one", async () => {
  const owner = await newAccount();
  const incident = await addIncident(owner);
  await edit(owner, incident, { priority: "P2" });
  await inParallel(5, () => edit(owner, incident, { priority: "P1" }));
  for (const priority of ["P0", "P1"]) await edit(owner, incident, { priority });
  const escalations = await raised(owner, "incident.escalated");
  expect(
    escalations.map(({ previousPriority, priority }) => `${previousPriority} ${priority}`).toSorted(),
  ).toEqual(["P1 P0", "P2 P1"]);
});

test("repeats join one incident, also when they are delivered twice and at once", async () => {
  const owner = await newAccount();
  const events = [violation(), violation({ decisionIds: ["2"] })].map((data) =>
    eventOf(owner, "sla.violated", data),
  );
  await inParallel(6, (index) => incidents.onEvents(services(), owner.accountId, [events[index % 2]]));
  const [incident, ...others] = await incidentsOf(owner);
  expect(others).toEqual([]);
  expect(incident).toMatchObject({ priority: "P1", occurrences: 2 });
  expect(incident.decisionIds.toSorted()).toEqual(["1", "2"]);
  expect(await raised(owner, "incident.created")).toHaveLength(1);
});

test("a repeat after the resolution opens a new incident, and the old one then stays resolved", async () => {
  const owner = await newAccount();
  await raise(owner, "sla.violated", violation());
  const resolved = await edit(owner, (await incidentsOf(owner))[0], { status: "resolved" });
  expect(resolved.timeline[0]).toMatchObject({ actor: "monitoring", summary: "Something happened." });
  await raise(owner, "sla.violated", violation());
  expect(await incidentsOf(owner, "?status=open")).toHaveLength(1);
  expectError(
    await owner.call("PATCH", `/api/v2/incidents/${resolved.id}`, { status: "open" }),
    409,
    "CONFLICT",
  );
});

test("an event that only tries a receiver opens nothing", async () => {
  const owner = await newAccount();
  await raise(owner, "sla.violated", violation({ test: true }));
  expect(await incidentsOf(owner)).toEqual([]);
});

test("the list is filtered and paged, and a deletion is in the log", async () => {
  const owner = await newAccount();
  const [first] = await inTurn(3, (index) =>
    addIncident(owner, { priority: `P${index}`, agentId: `agent-${index % 2}` }),
  );
  const prioritiesIn = async (query) =>
    (await incidentsOf(owner, query)).map(({ priority }) => priority).toSorted();
  expect(await prioritiesIn("?agentId=agent-0")).toEqual(["P0", "P2"]);
  expect(await prioritiesIn("?priority=P1")).toEqual(["P1"]);
  expect(await prioritiesIn("?to=2020-01-01")).toEqual([]);
  const { nextCursor } = await owner.read("/api/v2/incidents?limit=2");
  expect(await incidentsOf(owner, `?cursor=${nextCursor}`)).toHaveLength(1);

  await owner.ok("DELETE", `/api/v2/incidents/${first.id}`);
  expect(await prioritiesIn("")).toEqual(["P1", "P2"]);
  expect((await owner.get("/api/logs?kind=change")).text).toContain("incident.deleted");
});

test("erasure and retention take the agent ids that incidents copied, and no others", async () => {
  const owner = await newAccount();
  await addIncident(owner, { agentId: "typed-in" });
  for (const agentId of ["erased", "kept"]) {
    await addContract(owner, { agentId, allowedTypes: [] });
    await verdictOn(owner, HARMLESS, { agentId, customerId: agentId });
  }
  await settle(owner);
  const agentIds = async () => (await incidentsOf(owner)).flatMap((incident) => incident.agentIds).toSorted();

  await owner.ok("DELETE", "/api/logs?customerId=erased");
  expect(await agentIds()).toEqual(["kept", "typed-in"]);
  await incidents.forget(services(), owner.accountId, { scope: "older", before: Date.now() + 1 });
  expect(await agentIds()).toEqual(["typed-in"]);
});
