import { createExecutionContext, waitOnExecutionContext } from "cloudflare:test";
import { eq } from "drizzle-orm";
import { describe, expect, it, vi } from "vitest";
import { forgetEverywhere } from "../../../src/background/reactions.ts";
import { events } from "../../../src/db/schema/events.ts";
import { DEAD_LETTER_QUEUE_NAME } from "../../../src/features/webhooks/delivery/queue.ts";
import worker from "../../../src/index.ts";
import { DAY, SECOND } from "../../../src/platform/clock.ts";
import { subscribe } from "../../support/receiver.ts";
import { advanceClock, envWith, runCronJob, services } from "../../support/service.ts";
import { countsOf, deliveriesOf, KIND, newSubscriber, withQueuesInHand } from "./support.ts";

/** A delivery whose first message is waiting. */
async function underWay(...replies) {
  const queues = withQueuesInHand(await newSubscriber());
  const receiver = await subscribe(queues.owner, [KIND], ...replies);
  const { delivery } = await queues.owner.ok("POST", `${receiver.path}/test`);
  return { ...queues, receiver, delivery };
}

/** The cron job runs each minute, so what it finds after 30 seconds is picked up within 90. */
async function recover({ env, waiting, drain }, { id }) {
  advanceClock(30 * SECOND);
  await runCronJob("requeueOverdueDeliveries", env);
  const ours = waiting.splice(0).filter(({ body }) => body.deliveryId === id);
  waiting.push(...ours);
  return drain();
}

describe("nothing is lost or doubled", () => {
  it("when the queue repeats every message", async () => {
    const { owner, receiver, waiting, consume } = await underWay(500);
    const seen = [];
    while (waiting.length > 0) {
      seen.push(waiting.shift());
      await Promise.all([seen.at(-1), ...seen].map(consume));
    }
    expect(await receiver.requests()).toHaveLength(6);
    expect(await countsOf(owner, receiver)).toEqual({ delivered: 0, failed: 1 });
  });

  it.each([0, 1, 5, 6])("when the queue drops the message that follows %i attempts", async (made) => {
    const queues = await underWay(500);
    const { owner, receiver, delivery, waiting, consume } = queues;
    for (let attempt = 0; attempt < made; attempt++) await consume(waiting.shift());
    waiting.length = 0;
    await recover(queues, delivery);
    expect(await receiver.requests()).toHaveLength(6);
    expect(await countsOf(owner, receiver)).toEqual({ delivered: 0, failed: 1 });
  });

  it("when the queue is down after the commit", async () => {
    vi.spyOn(console, "error").mockImplementation(() => undefined);
    const queues = withQueuesInHand(await newSubscriber());
    const receiver = await subscribe(queues.owner, [KIND]);
    const env = envWith({ DELIVERY_QUEUE: { sendBatch: () => Promise.reject(new Error("down")) } });
    const { delivery } = await queues.owner.with({ env }).ok("POST", `${receiver.path}/test`);
    await recover(queues, delivery);
    expect(await countsOf(queues.owner, receiver)).toEqual({ delivered: 1, failed: 0 });
  });

  it("when an attempt reports back only after it was made up for", async () => {
    const queues = await underWay(200);
    const { owner, receiver, delivery, waiting, env } = queues;
    const { queue, body } = waiting.shift();
    const [reply, context] = [Promise.withResolvers(), createExecutionContext()];
    const stalled = { ...env, PUBLIC_NETWORK: { fetch: () => reply.promise } };
    await worker.queue({ queue, messages: [{ body }] }, stalled, context);
    await recover(queues, delivery);
    expect(await receiver.requests()).toHaveLength(1);

    reply.resolve(new Response());
    await waitOnExecutionContext(context);
    expect(await countsOf(owner, receiver)).toEqual({ delivered: 1, failed: 0 });
  });

  it("when the platform gives up on a message that was never attempted", async () => {
    const queues = await underWay(200);
    await queues.consume({ ...queues.waiting.shift(), queue: DEAD_LETTER_QUEUE_NAME });
    await recover(queues, queues.delivery);
    expect(await countsOf(queues.owner, queues.receiver)).toEqual({ delivered: 1, failed: 0 });
  });
});

describe("what is kept", () => {
  /** Stores and delivers an event for each `[name, age in days, customer]`. */
  async function withPast(...past) {
    const queues = withQueuesInHand(await newSubscriber());
    const { owner, event, fanOut, drain } = queues;
    const { db } = services();
    const receiver = await subscribe(owner, [KIND]);
    const raised = past.map(([name, days, customerId]) =>
      event({ name, customerId }, Date.now() - days * DAY),
    );
    await db.insert(events).values(raised.map((stored) => ({ ...stored, dispatchedAt: stored.at })));
    await fanOut(...raised);
    await drain();

    const namesIn = (rows) => rows.map(({ data }) => data.name).toSorted();
    const left = async () => ({
      deliveries: namesIn(await deliveriesOf(owner, receiver)),
      events: namesIn(await db.select().from(events).where(eq(events.accountId, owner.accountId))),
    });
    return { ...queues, receiver, left };
  }

  it("is deliveries for 30 days, events for a year, the counts, and whatever is still on its way", async () => {
    const { owner, receiver, fanOut, event, left } = await withPast(
      ["ancient", 366],
      ["old", 31],
      ["recent", 29],
    );
    await fanOut(event({ name: "unsent" }, Date.now() - 40 * DAY));
    await runCronJob("pruneDeliveriesAndEvents");
    expect(await left()).toEqual({ deliveries: ["recent", "unsent"], events: ["old", "recent"] });
    expect(await countsOf(owner, receiver)).toEqual({ delivered: 3, failed: 0 });
  });

  it("leaves out an erased customer, and what is past the plan's retention", async () => {
    const { owner, left } = await withPast(["erased", 1, "ann"], ["kept", 1, "anna"], ["expired", 9]);
    const other = await withPast(["theirs", 9, "ann"]);
    await owner.ok("DELETE", "/api/logs?customerId=ann");
    await forgetEverywhere(services(), owner.accountId, { scope: "older", before: Date.now() - 7 * DAY });
    expect(await left()).toEqual({ deliveries: ["kept"], events: ["kept"] });
    expect(await other.left()).toEqual({ deliveries: ["theirs"], events: ["theirs"] });
  });
});
