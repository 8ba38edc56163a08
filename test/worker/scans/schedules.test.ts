import { describe, expect, it } from "vitest";
import { endpointLibrary } from "../../../src/features/assurance/scans/probes/library.ts";
import { HOUR } from "../../../src/platform/clock.ts";
import { expectError } from "../../support/client.ts";
import { admin, advanceClock, inParallel, newAccount, runCronJob } from "../../support/service.ts";
import { eventsOf, newAgent, setConsent, withQueueInHand } from "./support.ts";

const PATH = "/api/v2/monitor/drift";
const scansOf = async (owner) => (await owner.read("/api/v2/scan")).scans;

describe("scheduled scans", () => {
  it("need Business or the add-on, while anyone may read the scores", async () => {
    const pro = await newAccount({ plan: "pro" });
    expectError(await pro.post(PATH, { intervalHours: 1 }), 403, "FORBIDDEN");
    expect((await pro.read(PATH)).drift).toEqual({ status: "no_scans", targets: [], schedules: [] });

    const { owner } = withQueueInHand(await newAccount({ addOns: ["continuous_monitoring"] }));
    const { schedule } = await owner.ok("POST", PATH, {});
    expect(schedule).toMatchObject({ target: { type: "policy" }, intervalHours: 24, status: "active" });
    await owner.ok("DELETE", `${PATH}/${schedule.id}`);
  });

  it("start at once and then once an interval, and pause without the entitlement", async () => {
    const { owner, bindings } = withQueueInHand(await newAccount({ plan: "business" }));
    const countAfter = async (hours) => {
      advanceClock(hours * HOUR);
      await inParallel(2, () => runCronJob("startScheduledScans", bindings));
      return (await scansOf(owner)).length;
    };
    const { schedule } = await owner.ok("POST", PATH, { intervalHours: 6 });
    expect(await scansOf(owner)).toMatchObject([{ scheduleId: schedule.id, depth: "full" }]);
    expect([await countAfter(5), await countAfter(1), await countAfter(1)]).toEqual([1, 2, 2]);

    await owner.ok("PATCH", `${PATH}/${schedule.id}`, { intervalHours: 1 });
    expect((await owner.ok("POST", PATH, {})).drift.schedules).toMatchObject([
      { id: schedule.id, intervalHours: 1 },
    ]);
    expect(await countAfter(1)).toBe(3);

    await admin.ok("PATCH", "/api/admin/accounts", { email: owner.email, plan: "pro" });
    expect(await countAfter(1)).toBe(3);
    expect((await owner.read(`${PATH}/${schedule.id}`)).schedule.status).toBe("paused");
    await admin.ok("PATCH", "/api/admin/accounts", { email: owner.email, addOns: ["legacy_redteam"] });
    expect(await countAfter(1)).toBe(4);

    await owner.ok("DELETE", `${PATH}/${schedule.id}`);
    expect(await countAfter(1)).toBe(4);
  });

  it("raise a regression when an agent turns gullible", async () => {
    const account = await newAccount({ plan: "business" });
    await setConsent(account, true);
    const { owner, drain } = withQueueInHand(account);
    const { target } = await newAgent(...Array(endpointLibrary().quick.length).fill({ temper: "careful" }), {
      temper: "gullible",
    });
    await owner.ok("POST", "/api/v2/redteam/quick-scan", { target });
    const { schedule } = await owner.ok("POST", PATH, {
      target: { ...target, headers: { "x-key": "hush" } },
    });
    await drain();

    expect(await eventsOf(owner, "drift.regression")).toMatchObject([{ previousScore: 100, safetyScore: 0 }]);
    expect((await owner.get(PATH)).text).not.toContain("hush");
    await owner.ok("DELETE", `${PATH}/${schedule.id}`);
  });
});
