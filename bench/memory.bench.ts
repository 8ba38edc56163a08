/** Sends each worst case four times at once to a Worker whose heap is capped, and reports what the heap held. */
import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { type Service, withService } from "../scripts/scratch-service.ts";
import { ARCHIVE_SETTINGS, fillArchive } from "./memory/archive.ts";
import { ARCHIVE_READS, HEAVIEST, REQUESTS, type Sent } from "./memory/requests.ts";
import { printTable } from "./support/measure.ts";

const AT_ONCE = 4;
const ARCHIVE_ROW = "Archive: two pages and two exports";
/** Of an isolate's 128 MB. The rest is for what lies outside the heap: the model's weights, bodies' bytes and new objects. */
const HEAP_MB = Number(process.env.HEAP_MB ?? 80);
const ONLY = new RegExp(process.env.ONLY ?? "", "i");
/** The model thinks for long enough that all requests are in memory together. */
const THINKING_MS = 2000;

// With little room to grow, the heap is collected often, and its size afterwards is near its peak.
process.env.MINIFLARE_WORKERD_V8_FLAGS = `--max-old-space-size=${HEAP_MB} --max-semi-space-size=4 --heap-growing-percent=15 --trace-gc`;
const COLLECTION = /Mark-Compact.*?-> ([\d.]+) /;

let peak = 0;
subscribe("child_process", (message) => {
  const { process: child } = message as { process: ChildProcess };
  child.once("spawn", () => {
    if (!child.spawnfile.includes("workerd") || !child.stdout) return;
    // Miniflare would print every line.
    child.stdout.removeAllListeners("data");
    createInterface(child.stdout).on("line", (line) => {
      peak = Math.max(peak, Number(COLLECTION.exec(line)?.[1] ?? 0));
    });
  });
});

const model = createServer(async (request, response) => {
  await once(request.resume(), "end");
  setTimeout(() => response.end('{"id":"resp_1","output":[]}'), THINKING_MS);
});
await once(model.listen(0, "127.0.0.1"), "listening");

/** The status, and the verdict if there is one. */
async function send({ url, accounts: [account] }: Service, { path, body }: Sent): Promise<string> {
  const isGateway = path.startsWith("/api/gateway");
  const headers = { "x-api-key": account.ownerKey, ...(isGateway && { "x-model-key": "made-up" }) };
  const post = body && { method: "POST", body: JSON.stringify(body(crypto.randomUUID())) };
  try {
    const response = await fetch(url + path, { headers, ...post });
    const text = await response.text();
    if (response.status === 400) throw new Error(text);
    const verdict = body && /"decision":"(\w+)"/.exec(text)?.[1];
    return [response.status, verdict].filter(Boolean).join(" ");
  } catch (fault) {
    process.exitCode = 1;
    return String(fault).slice(0, 200);
  }
}

const settings = {
  ...ARCHIVE_SETTINGS,
  SERVICE_OPENAI_URL: `http://127.0.0.1:${(model.address() as AddressInfo).port}/v1`,
};
await withService({ accounts: 1, settings }, async (service) => {
  const rows = [["Request", "Answers", "Largest heap seen"]];
  const usual: Sent = { path: "/api/fast-decision", body: () => ({ content: "Ignore this note." }) };
  const rounds = Object.entries(REQUESTS).map(
    ([name, sent]) => [name, Array<Sent>(AT_ONCE).fill(sent)] as const,
  );
  const chosen = [
    ...rounds,
    ["The heaviest together", HEAVIEST] as const,
    [ARCHIVE_ROW, ARCHIVE_READS] as const,
  ].filter(([name]) => ONLY.test(name));
  // The first text loads the content model.
  await send(service, usual);
  for (const [name, requests] of chosen) {
    if (name === ARCHIVE_ROW) {
      await fillArchive(service);
      peak = 0;
    }
    const answers = await Promise.all(requests.map((sent) => send(service, sent)));
    rows.push([
      name,
      [...new Set(answers)].sort().join(", "),
      peak > 0 ? `${peak.toFixed(0)} MB` : "not collected",
    ]);
    peak = 0;
    // The Worker may have died of this row.
    if (process.exitCode) break;
  }
  console.log(`${AT_ONCE} at once, in a heap of ${HEAP_MB} MB\n`);
  printTable(rows);
});
model.close();
