import { eq } from "drizzle-orm";
import { afterEach, describe, expect, it, vi } from "vitest";
import { forgetEverywhere } from "../../../src/background/reactions.ts";
import { events } from "../../../src/db/schema/events.ts";
import { baselines, detections, traces } from "../../../src/db/schema/monitor.ts";
import { EVENT_CATALOG } from "../../../src/events/catalog.ts";
import { DAY, HOUR, isoTime, SECOND } from "../../../src/platform/clock.ts";
import { expectError } from "../../support/client.ts";
import {
  advanceClock,
  DESTRUCTIVE,
  followAll,
  HARMLESS,
  inParallel,
  inTurn,
  newAccount,
  services,
  shell,
} from "../../support/service.ts";
import { flag, plantAnomaly, plantCampaign, plantPattern, upload } from "./plant.ts";

const enterprise = () => newAccount({ plan: "enterprise" });
const rowsOf = ({ accountId }, table) =>
  services().db.select().from(table).where(eq(table.accountId, accountId));
const stored = async (owner) =>
  JSON.stringify(await Promise.all([baselines, traces, detections].map((table) => rowsOf(owner, table))));

async function eventsOf(owner, kind) {
  const raised = (await rowsOf(owner, events)).filter((event) => event.kind === kind);
  return raised.map(({ data }) => EVENT_CATALOG[kind].data.parse(data));
}

afterEach(() => vi.useRealTimers());

describe("anomalies", () => {
  it("says who is still learning", async () => {
    const owner = await enterprise();
    expect(await owner.read("/api/v2/anomalies")).toMatchObject({
      anomalies: [],
      status: "learning",
      learning: [],
    });
    await inTurn(2, () => owner.authorize(DESTRUCTIVE, { agentId: "new" }));
    await plantAnomaly(owner);
    const { status, learning } = await owner.read("/api/v2/anomalies");
    expect([status, learning]).toEqual(["ready", [{ agentId: "new", decisions: 2, needed: 48 }]]);
  });

  it("raises each event once, however many runs compete, also where no content is stored", async () => {
    const owner = await enterprise();
    await owner.ok("PATCH", "/api/account", { storeContent: false });
    await inTurn(5, () => {
      advanceClock(60 * SECOND);
      return inParallel(10, () => owner.authorize(HARMLESS, { agentId: "builder" }));
    });
    await inParallel(50, () => owner.authorize(DESTRUCTIVE, { agentId: "builder" }));
    await inParallel(4, () => followAll(owner));

    const { anomalies } = await owner.read("/api/v2/anomalies");
    expect(anomalies.map(({ kind }) => kind).sort()).toEqual(["new_effect", "request_rate", "stop_share"]);
    const detected = await eventsOf(owner, "anomaly.detected");
    expect(detected.map(({ anomalyId }) => anomalyId).sort()).toEqual(anomalies.map(({ id }) => id).sort());
    const [spike] = (await owner.read("/api/v2/anomalies?kind=REQUEST_RATE")).anomalies;
    expect(await eventsOf(owner, "anomaly.spike")).toMatchObject([
      { anomalyId: spike.id, agentId: "builder" },
    ]);
  });
});

describe("campaigns", () => {
  it("open one incident, which their later stops join", async () => {
    const owner = await enterprise();
    const { id } = await plantCampaign(owner, "drop.example.net");
    await owner.authorize(upload("drop.example.net"), { agentId: "late" });
    const [{ agentIds, decisionIds }] = (await owner.read("/api/v2/correlate")).campaigns;

    expect(agentIds).toHaveLength(4);
    expect((await owner.read("/api/v2/incidents")).incidents).toMatchObject([
      { subjectId: id, priority: "P1", occurrences: 2, agentIds, decisionIds },
    ]);
    expect(await eventsOf(owner, "incident.created")).toHaveLength(1);
  });

  it("grow without a second event, and keep what a person has set", async () => {
    const owner = await enterprise();
    const { id, decisionIds } = await plantCampaign(owner, "drop.example.net");
    await owner.ok("PATCH", `/api/v2/correlate/${id}`, { status: " Acknowledged", note: "On it" });
    await owner.authorize(upload("drop.example.net"), { agentId: "late" });
    const { campaigns } = await owner.read("/api/v2/correlate");
    expect(campaigns).toMatchObject([{ id, status: "acknowledged", note: "On it", decisionCount: 4 }]);
    expect(campaigns[0].agentIds).toContain("late");
    expect(await eventsOf(owner, "attack.campaign_detected")).toMatchObject([
      { campaignId: id, decisionIds, agentIds: ["worker-0", "worker-1", "worker-2"] },
    ]);
  });

  it("stay deleted while they last, and the ledger says who deleted them", async () => {
    const owner = await enterprise();
    const { id } = await plantCampaign(owner, "drop.example.net");
    expectError(await owner.get(`/api/v2/anomalies/${id}`), 404, "NOT_FOUND");
    expectError(await owner.call("PATCH", `/api/v2/correlate/${id}`, {}), 400, "VALIDATION_ERROR");
    await owner.ok("DELETE", `/api/v2/correlate/${id}`);
    expect(await plantCampaign(owner, "drop.example.net")).toBeUndefined();
    expectError(await owner.call("DELETE", `/api/v2/correlate/${id}`), 404, "NOT_FOUND");
    expect(JSON.stringify(await owner.read("/api/logs?kind=change"))).toContain("campaign.deleted");
  });

  it("are paged newest first and filtered, and their trails expire", async () => {
    const owner = await enterprise();
    const older = await plantCampaign(owner);
    const listsOfOne = (await rowsOf(owner, traces)).length;
    advanceClock(3 * HOUR);
    const newer = await plantCampaign(owner);
    expect(await rowsOf(owner, traces)).toHaveLength(listsOfOne);
    await owner.ok("PATCH", `/api/v2/correlate/${newer.id}`, { status: "resolved" });

    const between = isoTime(Date.now() - HOUR);
    const idsFor = async (query) =>
      (await owner.read(`/api/v2/correlate?${query}`)).campaigns.map(({ id }) => id);
    const { nextCursor } = await owner.read("/api/v2/correlate?limit=1");
    for (const query of [`cursor=${nextCursor}`, `to=${between}`, "status=open"]) {
      expect(await idsFor(query), query).toEqual([older.id]);
    }
    expect(await idsFor(`from=${between}`)).toEqual([newer.id]);
    expect([await idsFor("agentId=worker-1"), await idsFor("agentId=other")]).toEqual([
      [newer.id, older.id],
      [],
    ]);
  });
});

describe("patterns", () => {
  it("come with a policy that the service accepts and that stops the next such input", async () => {
    const owner = await enterprise();
    const { id, draftPolicy, decisionIds } = await plantPattern(owner, "vaultx");
    expect(await eventsOf(owner, "zero_day.discovered")).toMatchObject([{ patternId: id, decisionIds }]);
    await owner.ok("POST", "/api/policies", draftPolicy);
    const decisionOn = async (command) => (await owner.authorize(shell(command))).decision;
    expect(await decisionOn("sudo vaultx inspect --page 99 --tenant shared")).toBe("deny");
    expect(await decisionOn("vaultx version")).toBe("allow");
  });

  it("count a decision once, however often it is flagged", async () => {
    const owner = await enterprise();
    const decisionId = await flag(owner, shell("vaultx inspect --tenant shared"));
    await inTurn(3, () => owner.ok("POST", "/api/v2/feedback", { decisionId, correctDecision: "review" }));
    expect((await owner.read("/api/v2/zero-day")).patterns).toEqual([]);
  });
});

describe("forgetting", () => {
  it("erases one customer's text and no other's", async () => {
    const owner = await enterprise();
    await plantCampaign(owner, "kept.example.net", { customerId: "staying" });
    await plantCampaign(owner, "erased.example.net", { customerId: "erased" });
    await plantPattern(owner, "erasedctl", { customerId: "erased" });
    await owner.authorize(upload("lone.example.net"), { agentId: "erased-agent", customerId: "erased" });
    await followAll(owner);
    await owner.ok("DELETE", "/api/logs?customerId=erased");
    expect(await stored(owner)).not.toContain("erased");
    expect(await stored(owner)).toContain("kept.example.net");
  });

  it("drops text that is past the retention period", async () => {
    const owner = await enterprise();
    await plantPattern(owner, "expiredctl", { agentId: "expired-agent" });
    advanceClock(2 * DAY);
    await plantCampaign(owner, "kept.example.net");
    await forgetEverywhere(services(), owner.accountId, { scope: "older", before: Date.now() - DAY });
    expect(await stored(owner)).not.toContain("expired");
    expect(await stored(owner)).toContain("kept.example.net");
  });
});
