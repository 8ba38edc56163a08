/** Holds one account at Enterprise's rate for five minutes, and watches latency, backlog and memory. */

import { execFileSync } from "node:child_process";
import { withService } from "../scripts/scratch-service.ts";
import { PLANS } from "../src/plans/catalog.ts";
import { finishBackgroundWork } from "./support/background.ts";
import { formatDuration, printTable, timingOf } from "./support/measure.ts";
import { sendPaced } from "./support/paced.ts";

const MINUTES = 5;
const { requestsPerSecond: perSecond } = PLANS.enterprise;

function workerdMegabytes(): string {
  const children = execFileSync("ps", ["-o", "rss=,comm=", "--ppid", String(process.pid)], {
    encoding: "utf8",
  });
  return (Number(/(\d+) workerd/.exec(children)?.[1]) / 1024).toFixed(0);
}

await withService({ accounts: 1 }, async (service) => {
  const {
    url,
    miniflare,
    accounts: [account],
  } = service;
  const db = await miniflare.getD1Database("DB");
  const readCursor = async (): Promise<{ size: number; followed: number }> =>
    (await db.prepare("SELECT size, followed FROM cursors").first()) ?? { size: 0, followed: 0 };
  await finishBackgroundWork(service, account);
  const setUpEntries = (await readCursor()).size;

  const rows = [["Minute", "p50", "p99", "Failures", "Not yet in D1", "Not yet monitored", "workerd, MB"]];
  let all: number[] = [];
  for (let minute = 1; minute <= MINUTES; minute++) {
    const { latencies, failures } = await sendPaced(url, account.agentKey, { perSecond, seconds: 60 });
    all = all.concat(latencies);
    const { size, followed } = await readCursor();
    const { median, p99 } = timingOf(latencies);
    const counts = [failures, setUpEntries + all.length - size, size - followed];
    rows.push(
      [minute, formatDuration(median), formatDuration(p99), ...counts, workerdMegabytes()].map(String),
    );
    if (failures > 0) process.exitCode = 1;
  }
  printTable(rows);
  const { median, p99 } = timingOf(all);
  console.log(
    `\n${all.length} decisions, ${perSecond} a second: p50 ${formatDuration(median)}, p99 ${formatDuration(p99)}`,
  );
});
