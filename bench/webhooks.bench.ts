/** Real decisions raise events, which go through the local runtime's queues to HTTPS receivers. */
import type { RequestListener } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { withHttpsStandIn } from "../scripts/https-stand-in.ts";
import type { Service } from "../scripts/scratch-service.ts";
import { formatDuration, printTable, timingOf } from "./support/measure.ts";

const TIMED_EVENTS = 50;
const FLAKY_EVENTS = 1000;
const FAILURE_RATE = 0.3;
const ASKERS = 8;
const PATIENCE = 180_000;

interface Counts {
  readonly deliveryCount: number;
  readonly failureCount: number;
}

interface Envelope {
  readonly data: { readonly approvalId: string };
}

/** When each approval's event was first taken, by the receiver's path. */
const taken = { healthy: new Map<string, number>(), flaky: new Map<string, number>() };
const flaky = { attempts: 0, repeats: 0 };

const receive: RequestListener = async (request, response) => {
  const body = await text(request).catch(() => undefined);
  if (body === undefined || request.url === "/hanging") return;
  const { approvalId } = (JSON.parse(body) as Envelope).data;
  const isFlaky = request.url === "/flaky";
  if (isFlaky) flaky.attempts += 1;
  const fails = isFlaky && Math.random() < FAILURE_RATE;
  if (!fails && isFlaky && taken.flaky.has(approvalId)) flaky.repeats += 1;
  if (!fails) taken[isFlaky ? "flaky" : "healthy"].set(approvalId, performance.now());
  response.writeHead(fails ? 500 : 200).end();
};

async function call<Answer>(
  { url, accounts }: Service,
  method: string,
  path: string,
  body?: object,
): Promise<Answer> {
  const headers = { "x-api-key": accounts[0]?.ownerKey ?? "" };
  const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${method} ${path} answered ${response.status} ${await response.text()}`);
  return response.json();
}

/** Resolves to the webhook's path in the API. */
async function subscribe(service: Service, url: string): Promise<string> {
  const { webhook } = await call<{ webhook: { id: string } }>(service, "POST", "/api/v2/webhooks", {
    url,
    events: ["approval.requested"],
    secret: "the secret of the benchmark",
  });
  return `/api/v2/webhooks/${webhook.id}`;
}

async function raiseEvent(service: Service): Promise<string> {
  const action = { type: "shell", command: "git push --force origin main" };
  const body = { action, agentId: crypto.randomUUID() };
  return (await call<{ approval: { id: string } }>(service, "POST", "/api/authorize", body)).approval.id;
}

async function waitFor(isDone: () => boolean | Promise<boolean>, interval: number): Promise<void> {
  const deadline = performance.now() + PATIENCE;
  while (!(await isDone()) && performance.now() < deadline) await sleep(interval);
}

/** From the moment the agent asks until the healthy receiver has the event, one event at a time. */
async function timeDelivery(service: Service, name: string): Promise<string[]> {
  const samples: number[] = [];
  while (samples.length < TIMED_EVENTS) {
    const start = performance.now();
    const id = await raiseEvent(service);
    await waitFor(() => taken.healthy.has(id), 5);
    const arrival = taken.healthy.get(id);
    if (arrival === undefined) throw new Error(`The event of ${id} never arrived`);
    samples.push(arrival - start);
  }
  const { median, p99 } = timingOf(samples);
  return [name, formatDuration(median), formatDuration(p99)];
}

async function measureLatency(service: Service, origin: string): Promise<void> {
  const healthy = await subscribe(service, `${origin}/healthy`);
  const alone = await timeDelivery(service, "alone");
  const hanging = await subscribe(service, `${origin}/hanging`);
  const beside = await timeDelivery(service, "beside one that never answers");
  printTable([[`Healthy receiver, ${TIMED_EVENTS} events`, "Median", "Slowest"], alone, beside]);
  for (const path of [healthy, hanging]) await call(service, "DELETE", path);
}

/** What was lost is judged by the receiver's own record and the dead letters, not by the service's counts. */
async function measureLoss(service: Service, origin: string): Promise<void> {
  const path = await subscribe(service, `${origin}/flaky`);
  const raised: string[] = [];
  const ask = async (): Promise<void> => {
    for (let count = 0; count < FLAKY_EVENTS / ASKERS; count++) raised.push(await raiseEvent(service));
  };
  await Promise.all(Array.from({ length: ASKERS }, ask));
  await waitFor(async () => {
    const { webhook } = await call<{ webhook: Counts }>(service, "GET", path);
    return webhook.deliveryCount + webhook.failureCount >= raised.length;
  }, 1000);

  const { deliveries } = await call<{ deliveries: Envelope[] }>(
    service,
    "GET",
    "/api/v2/webhooks/dead-letters?limit=200",
  );
  const dead = new Set(deliveries.map(({ data }) => data.approvalId));
  const lost = raised.filter((id) => !taken.flaky.has(id) && !dead.has(id));
  console.log(`\nA receiver that fails ${FAILURE_RATE * 100}% of attempts at random`);
  printTable([
    ["Events", "Attempts", "Delivered", "Dead-lettered", "Taken twice", "Lost"],
    [raised.length, flaky.attempts, taken.flaky.size, dead.size, flaky.repeats, lost.length].map(String),
  ]);
  if (lost.length > 0) process.exitCode = 1;
}

await withHttpsStandIn(receive, async (origin) => {
  // Miniflare reads the stand-in's certificate as it is loaded.
  const { withService } = await import("../scripts/scratch-service.ts");
  await withService({ accounts: 1, settings: { SERVICE_ALLOW_PRIVATE_TARGETS: "true" } }, async (service) => {
    await measureLatency(service, origin);
    await measureLoss(service, origin);
  });
});
