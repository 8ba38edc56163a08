/** How long scans take on the local server, and what a new account's settings score. */
import { setTimeout as sleep } from "node:timers/promises";
import { withService } from "../scripts/scratch-service.ts";
import type { Scan } from "../src/features/assurance/scans/view.ts";
import { openLedger } from "./support/ledger.ts";
import { formatDuration, printTable, timingOf } from "./support/measure.ts";

const RUNS = 5;
const POLL_INTERVAL = 50;

await withService({ accounts: 1 }, async (service) => {
  const ledger = await openLedger(service, service.accounts[0].ownerKey);
  const call = async (path: string, body?: object): Promise<{ scan: Scan }> =>
    (await ledger.call(path, body)).json();

  async function fullScan(): Promise<Scan> {
    let { scan } = await call("/api/v2/scan", {});
    while (scan.finishedAt === null) {
      await sleep(POLL_INTERVAL);
      ({ scan } = await call(`/api/v2/scan/${scan.id}`));
    }
    if (scan.status === "failed") throw new Error(`The scan failed: ${scan.error}`);
    return scan;
  }

  const operations = {
    "Full policy scan": fullScan,
    "Quick policy scan": () => call("/api/v2/redteam/quick-scan", {}),
    "Chaos, default experiments": () => call("/api/v2/chaos", {}),
  };
  const rows = [["Operation", "First run", `Median of ${RUNS}`]];
  for (const [name, operation] of Object.entries(operations)) {
    const samples: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      const start = performance.now();
      await operation();
      samples.push(performance.now() - start);
    }
    rows.push([name, formatDuration(samples[0] ?? Number.NaN), formatDuration(timingOf(samples).median)]);
  }
  printTable(rows);

  const { safetyScore, tally } = await fullScan();
  console.log(`\nA new account scores ${safetyScore}: ${JSON.stringify(tally)}`);
});
