/** Counts what a decision is billed for and what it leaves stored, and prices a million of them. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Service, withService } from "../scripts/scratch-service.ts";
import { PLANS } from "../src/plans/catalog.ts";
import { printTable } from "./support/measure.ts";
import { type Pace, sendPaced } from "./support/paced.ts";

/** Workers Paid, in dollars for a million beyond what is included, as listed in December 2026. */
const METERS = {
  objectCalls: { title: "Object calls and alarms", price: 0.15 },
  objectRows: { title: "Rows written in objects", price: 1 },
  databaseRows: { title: "Rows written in D1", price: 1 },
  // A message is written, read and deleted.
  queueMessages: { title: "Queue messages", price: 3 * 0.4 },
};
const WORKER_REQUEST_PRICE = 0.3;
const STORE_BYTES = 10e9;
const SECONDS_IN_DAY = 86_400;

/** Long enough for the drain, the queue and the detectors to have done their part. */
const SETTLING_MS = 5000;

const LONE: Pace = { perSecond: 0.2, seconds: 50 };
const BUSY: Pace = { perSecond: 200, seconds: 60 };

type Counts = Record<keyof typeof METERS | "objectBytes" | "databaseBytes", number>;

async function countsPerDecision({ url, accounts: [account] }: Service, pace: Pace): Promise<Counts> {
  const headers = { "x-api-key": account.ownerKey };
  const { id } = (await (await fetch(`${url}/api/account`, { headers })).json<{ account: { id: string } }>())
    .account;
  const settledCounts = async (): Promise<Counts> => {
    await sleep(SETTLING_MS);
    return (await fetch(`${url}/counts?account=${id}`)).json();
  };

  const before = await settledCounts();
  const { latencies, failures } = await sendPaced(url, account.agentKey, pace);
  if (failures > 0) throw new Error(`${failures} requests failed`);
  const growth = Object.entries(await settledCounts()).map(([name, count]) => [
    name,
    (count - before[name as keyof Counts]) / latencies.length,
  ]);
  return Object.fromEntries(growth);
}

function printCosts(columns: readonly Counts[]): void {
  const names = Object.keys(METERS) as (keyof typeof METERS)[];
  const priceOf = (counts: Counts): number =>
    names.reduce((sum, name) => sum + counts[name] * METERS[name].price, WORKER_REQUEST_PRICE);
  printTable([
    ["For each decision", "Seconds apart", `${BUSY.perSecond} a second`],
    ...names.map((name) => [METERS[name].title, ...columns.map((counts) => counts[name].toFixed(2))]),
    ["Dollars for a million", ...columns.map((counts) => priceOf(counts).toFixed(2))],
  ]);
}

function printCeilings({ databaseBytes, objectBytes }: Counts): void {
  console.log(`\nStored: ${databaseBytes.toFixed(0)} bytes in D1, ${objectBytes.toFixed(0)} in the object\n`);
  const rows = Object.values(PLANS).map(({ name, requestsPerSecond }) => {
    const days = (bytes: number): string =>
      (STORE_BYTES / (bytes * requestsPerSecond * SECONDS_IN_DAY)).toFixed(1);
    return [name, String(requestsPerSecond), days(databaseBytes), days(objectBytes)];
  });
  printTable([["Plan", "Decisions a second", "Days to fill D1", "Days to fill the object"], ...rows]);
}

const wrapper = readFileSync(join(import.meta.dirname, "cost/counting-worker.js"), "utf8");
await withService({ accounts: 1, wrapper }, async (service) => {
  const lone = await countsPerDecision(service, LONE);
  // The windows keep the last minute's requests. Once they are full, what grows is the ledger.
  await countsPerDecision(service, BUSY);
  const busy = await countsPerDecision(service, BUSY);
  printCosts([lone, busy]);
  printCeilings(busy);
});
