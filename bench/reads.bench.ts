/** Times every monitoring read over HTTP with 10,000 and with 100,000 decisions, in the real Worker. */
import { withService } from "../scripts/scratch-service.ts";
import { type FilledLedger, fillLedger } from "./support/filled-ledger.ts";
import { medianTimes } from "./support/ledger.ts";
import { formatDuration, printTable } from "./support/measure.ts";

const SIZES = [10_000, 100_000];
const MAX_MILLISECONDS = 250;
const MAX_RATIO = 3;
const ROUNDS = { warmUps: 5, runs: 31 };

const PLAIN_READS = ["anomalies", "correlate", "zero-day", "contracts", "sla", "incidents", "playbooks"];
const VIEWS = [
  "overview",
  "fingerprint",
  "threat-intel",
  "surface",
  "threat-model",
  "tenant-risk",
  "costs",
  "usage",
];

type Read = readonly [name: string, pathFor: (ledger: FilledLedger) => string];

const READS: readonly Read[] = [
  ...PLAIN_READS.map((path): Read => [path, () => path]),
  ...VIEWS.flatMap((path): Read[] => [
    [path, () => path],
    [`${path}, a period`, ({ period }) => `${path}?${period}`],
  ]),
  ["forensics, a decision", ({ decisionId }) => `forensics?decisionId=${decisionId}`],
  ["forensics, a session", () => "forensics?sessionId=session-10"],
  ["forensics, an agent", ({ period }) => `forensics?agentId=agent-3&${period}`],
  ["forensics, an incident", ({ incidentId }) => `forensics?incidentId=${incidentId}`],
];

await withService({ accounts: SIZES.length }, async (service) => {
  const ledgers: FilledLedger[] = [];
  for (const [index, { ownerKey }] of service.accounts.entries())
    ledgers.push(await fillLedger(service, ownerKey, SIZES[index] ?? 0));

  const rows = [["Read, median", ...SIZES.map((size) => `${size} decisions`), "Ratio"]];
  const tooSlow: string[] = [];
  for (const [name, pathFor] of READS) {
    const [small = 0, large = 0] = await medianTimes(
      ledgers,
      ROUNDS,
      (ledger) => `/api/v2/${pathFor(ledger)}`,
    );
    rows.push([name, formatDuration(small), formatDuration(large), (large / small).toFixed(2)]);
    if (large > MAX_MILLISECONDS || large > MAX_RATIO * small) tooSlow.push(name);
  }
  printTable(rows);
  if (tooSlow.length === 0) return;
  console.error(
    `Over ${MAX_MILLISECONDS} ms, or ${MAX_RATIO} times as long in the large ledger: ${tooSlow.join("; ")}.`,
  );
  process.exitCode = 1;
});
