import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { storeEvent } from "../../../src/db/emit.ts";
import { playbookRuns } from "../../../src/db/schema/incidents.ts";
import { incidents } from "../../../src/features/incidents/index.ts";
import { expectError } from "../../support/client.ts";
import { HARMLESS, inParallel, newAccount, runCronJob, services } from "../../support/service.ts";
import {
  addContract,
  addIncident,
  addPlaybook,
  eventOf,
  incidentsOf,
  raise,
  raised,
  settle,
  verdictOn,
  visit,
} from "./support.ts";

const SPIKE = { anomalyId: "ano_1", kind: "request_rate", agentId: "bot", decisionIds: [] };

const runsOf = async (owner, { id }) => (await owner.read(`/api/v2/playbooks/${id}/runs`)).runs;
const outcomesOf = async (owner, playbook) =>
  (await runsOf(owner, playbook)).map(({ steps }) => steps.map(({ outcome }) => outcome));
const toleranceOf = async (owner) => (await owner.read("/api/account")).account.riskTolerance;
const stoppedOf = async (owner) =>
  (await owner.read("/api/v2/kill-switch")).switches.map(({ agentId }) => agentId).toSorted();

async function tolerantAccount() {
  const owner = await newAccount();
  await owner.ok("PATCH", "/api/account", { riskTolerance: "HIGH" });
  return owner;
}

test("an agent that breaks its contract is stopped, and again after its release", async () => {
  const owner = await newAccount();
  await addContract(owner, { allowedHosts: [] });
  const playbook = await addPlaybook(owner, "contract.violation", "stop_agent", "open_incident");
  for (let round = 0; round < 2; round++) {
    expect(await verdictOn(owner, HARMLESS)).toBe("allow");
    await verdictOn(owner, visit("example.com"));
    await settle(owner);
    expect(await verdictOn(owner, HARMLESS)).toBe("deny");
    expect(await stoppedOf(owner)).toEqual(["bot"]);
    await owner.ok("PUT", "/api/v2/kill-switch", { engaged: false, agentId: "bot" });
  }
  expect(await incidentsOf(owner)).toHaveLength(1);
  expect((await owner.read(`/api/v2/playbooks/${playbook.id}`)).playbook.runs).toMatchObject([
    { status: "completed" },
    { status: "completed" },
  ]);
});

test("an event that is delivered many times, at once and later, runs a playbook once", async () => {
  const owner = await tolerantAccount();
  const playbook = await addPlaybook(owner, "anomaly.spike", "tighten_tolerance", "stop_agent", "escalate");
  const event = eventOf(owner, "anomaly.spike", SPIKE);
  await storeEvent(services().db, event);
  const deliver = () => incidents.onEvents(services(), owner.accountId, [event]);
  await inParallel(4, deliver);
  await owner.ok("PUT", "/api/v2/kill-switch", { engaged: false, agentId: "bot" });
  await deliver();

  expect(await outcomesOf(owner, playbook)).toEqual([["done", "done", "done"]]);
  expect([await toleranceOf(owner), await stoppedOf(owner)]).toEqual(["MEDIUM", []]);
  expect(await raised(owner, "incident.escalated")).toMatchObject([
    { priority: "P1", playbookIds: [playbook.id] },
  ]);
});

test("a run that a crash cut short is finished, and changes nothing twice", async () => {
  const owner = await tolerantAccount();
  const playbook = await addPlaybook(
    owner,
    "anomaly.spike",
    "tighten_tolerance",
    "open_incident",
    "escalate",
    "stop_agent",
  );
  await raise(owner, "anomaly.spike", SPIKE);
  // As if each step had taken effect and its result had not been stored.
  const crashed = { status: "running", results: [], finishedAt: null, leasedUntil: 0 };
  await services().db.update(playbookRuns).set(crashed).where(eq(playbookRuns.playbookId, playbook.id));
  await runCronJob("resumeStrandedRuns");
  await settle(owner);

  expect(await outcomesOf(owner, playbook)).toEqual([["done", "done", "done", "done"]]);
  expect(await toleranceOf(owner)).toBe("MEDIUM");
  expect(await incidentsOf(owner)).toMatchObject([{ priority: "P1", occurrences: 1 }]);
});

test("playbooks chain, but none runs on an event that it led to", async () => {
  const owner = await newAccount();
  const onCreated = await addPlaybook(owner, "incident.created", "open_incident", "escalate");
  const onEscalated = await addPlaybook(
    owner,
    "incident.escalated",
    "open_incident",
    "escalate",
    "stop_agent",
  );
  await addIncident(owner, { agentId: "bot" });
  await settle(owner);
  expect(await incidentsOf(owner)).toMatchObject([{ priority: "P0" }]);
  expect(await outcomesOf(owner, onCreated)).toEqual([["skipped", "done"]]);
  expect(await outcomesOf(owner, onEscalated)).toEqual([["skipped", "done", "done"]]);
});

test("a campaign stops each of its agents, and an event without one stops nothing", async () => {
  const owner = await newAccount();
  await addPlaybook(owner, "attack.campaign_detected", "stop_agent");
  const onScan = await addPlaybook(
    owner,
    "scan.failed",
    "stop_agent",
    "tighten_tolerance",
    "tighten_tolerance",
  );
  await raise(owner, "scan.failed", { scanId: "scn_1" });
  expect(await outcomesOf(owner, onScan)).toEqual([["skipped", "done", "skipped"]]);
  expect([await toleranceOf(owner), await stoppedOf(owner)]).toEqual(["LOW", []]);

  await raise(owner, "attack.campaign_detected", {
    campaignId: "cmp_1",
    agentIds: ["a", "b"],
    sessionIds: [],
    decisionIds: [],
  });
  expect(await stoppedOf(owner)).toEqual(["a", "b"]);
});

test("no playbook runs while it is off, for a test event, or for an event older than itself", async () => {
  const owner = await newAccount();
  const older = { ...eventOf(owner, "anomaly.spike", SPIKE), at: Date.now() - 1 };
  const playbook = await addPlaybook(owner, "anomaly.spike", "stop_agent");
  await incidents.onEvents(services(), owner.accountId, [older]);
  await raise(owner, "anomaly.spike", { ...SPIKE, test: true });
  await owner.ok("PATCH", `/api/v2/playbooks/${playbook.id}`, { enabled: false });
  await raise(owner, "anomaly.spike", SPIKE);
  expect(await runsOf(owner, playbook)).toEqual([]);
});

test("every template can be sent as it is", async () => {
  const owner = await newAccount();
  const { templates } = await owner.read("/api/v2/playbooks/templates");
  for (const template of templates) {
    const { playbook } = await owner.ok("POST", "/api/v2/playbooks", template);
    expect(playbook).toMatchObject({ enabled: true, trigger: template.trigger, steps: template.steps });
  }
  expect((await owner.read("/api/v2/playbooks")).playbooks).toHaveLength(templates.length);
});

test.each([
  [{ trigger: "contract.broken" }, "trigger must be one of"],
  [{ steps: [] }, "steps must not be empty"],
  [{ steps: [{ type: "reboot" }] }, "steps[0].type must be one of"],
  [{ steps: [{ type: "stop_agent", agentId: "bot" }] }, "steps[0].agentId is not a known"],
  [{ steps: [{ type: "stop_agent", priority: "P0" }] }, "steps[0].priority belongs only to"],
])("%j is refused", async (fields, message) => {
  const body = { name: "Contain", trigger: "sla.violated", steps: [{ type: "escalate" }], ...fields };
  const answer = await (await newAccount()).post("/api/v2/playbooks", body);
  expectError(answer, 400, "VALIDATION_ERROR");
  expect(answer.body.message).toContain(message);
});
