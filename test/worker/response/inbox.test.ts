import { expect, test } from "vitest";
import { newAccount } from "../../support/service.ts";
import { plantAnomaly, plantCampaign, plantPattern } from "../monitor/plant.ts";
import { addIncident } from "./support.ts";

const enterprise = () => newAccount({ plan: "enterprise" });
const inboxOf = async (owner, query = "") => (await owner.read(`/api/v2/inbox?${query}`)).items;
const typesIn = async (owner, query) => (await inboxOf(owner, query)).map(({ type }) => type);

test("the inbox pages through every type, newest first, and filters by type and status", async () => {
  const owner = await enterprise();
  const anomaly = await plantAnomaly(owner);
  const incident = await addIncident(owner);
  const pattern = await plantPattern(owner);

  const all = await inboxOf(owner);
  expect(all).toMatchObject([
    { id: pattern.id, type: "pattern", title: pattern.summary, priority: null },
    { id: incident.id, type: "incident", title: incident.title, priority: incident.priority },
    { id: anomaly.id, type: "anomaly", agentIds: [anomaly.agentId] },
  ]);
  let cursor = "";
  for (const [index, item] of all.entries()) {
    const page = await owner.read(`/api/v2/inbox?limit=1&cursor=${cursor}`);
    expect(page.items).toEqual([item]);
    expect(page.nextCursor).toBe(index < all.length - 1 ? item.id : null);
    cursor = page.nextCursor;
  }

  await owner.ok("PATCH", `/api/v2/anomalies/${anomaly.id}`, { status: "dismissed" });
  expect(await typesIn(owner, "status=dismissed")).toEqual(["anomaly"]);
  expect(await typesIn(owner, "status=open")).toEqual(["pattern", "incident"]);
  expect(await typesIn(owner, "type=incident")).toEqual(["incident"]);
  expect(await inboxOf(await enterprise())).toEqual([]);
});

test("a campaign is listed once, as its incident, and follows the incident's status", async () => {
  const owner = await enterprise();
  const campaignPath = `/api/v2/correlate/${(await plantCampaign(owner)).id}`;
  const [incident, ...others] = await inboxOf(owner);
  expect([incident.type, others]).toEqual(["incident", []]);
  expect(await typesIn(owner, "type=campaign")).toEqual(["campaign"]);

  await owner.ok("PATCH", campaignPath, { note: "Seen." });
  for (const status of ["acknowledged", "resolved", "open"]) {
    await owner.ok("PATCH", `/api/v2/incidents/${incident.id}`, { status });
    expect((await owner.read(campaignPath)).campaign).toMatchObject({ status, note: "Seen." });
    expect(await inboxOf(owner)).toMatchObject([{ id: incident.id, status }]);
  }

  await owner.ok("DELETE", `/api/v2/incidents/${incident.id}`);
  expect(await typesIn(owner)).toEqual(["campaign"]);
});

test("a dismissed campaign stays dismissed, and does not close its incident", async () => {
  const owner = await enterprise();
  const campaignPath = `/api/v2/correlate/${(await plantCampaign(owner)).id}`;
  await owner.ok("PATCH", campaignPath, { status: "dismissed" });
  const [incident] = await inboxOf(owner, "status=open");
  expect(incident.type).toBe("incident");

  await owner.ok("PATCH", `/api/v2/incidents/${incident.id}`, { status: "resolved" });
  expect((await owner.read(campaignPath)).campaign.status).toBe("dismissed");
});
