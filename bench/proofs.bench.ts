/** Times proofs over HTTP in a small and a large ledger, in the real Worker on the local runtime. */

import { withService } from "../scripts/scratch-service.ts";
import { activityEntry } from "../src/db/entries.ts";
import type { Runtime } from "../src/local/runtime.ts";
import { type Ledger, medianTimes, openLedger } from "./support/ledger.ts";
import { formatDuration, printTable } from "./support/measure.ts";

const SIZES = [1000, 100_000];
const MAX_RATIO = 2;
const ROUNDS = { warmUps: 100, runs: 500 };
const SET_UP_ENTRIES = 10;

/** A prime, so that the runs visit entries all over the ledger. */
const STRIDE = 7919;

interface FilledLedger extends Ledger {
  readonly size: number;
}

const QUESTIONS: Record<string, (seq: number) => string> = {
  Inclusion: (seq) => `/api/v2/receipt?decisionId=entry-${seq}`,
  Consistency: (seq) => `/api/proof?from=${seq}`,
};

async function fillLedger(runtime: Runtime, key: string, size: number): Promise<FilledLedger> {
  const ledger = await openLedger(runtime, key);
  const { treeSize } = await (await ledger.call("/api/proof")).json<{ treeSize: number }>();
  const about = { accountId: ledger.accountId, actor: "bench", name: "session.started", subjectId: "bench" };
  await ledger.append(size - treeSize, (index) =>
    activityEntry({ kind: "session", id: `entry-${treeSize + index}`, ...about }, { agentId: "bench" }),
  );
  return { ...ledger, size };
}

function seqAt({ size }: FilledLedger, run: number): number {
  return SET_UP_ENTRIES + ((run * STRIDE) % (size - SET_UP_ENTRIES));
}

async function compare(ledgers: readonly FilledLedger[]): Promise<void> {
  const rows = [["Proof, median", ...SIZES.map((size) => `${size} entries`), "Ratio"]];
  for (const [name, pathFor] of Object.entries(QUESTIONS)) {
    const [small = 0, large = 0] = await medianTimes(ledgers, ROUNDS, (ledger, run) =>
      pathFor(seqAt(ledger, run)),
    );
    rows.push([name, formatDuration(small), formatDuration(large), (large / small).toFixed(2)]);
    if (large > MAX_RATIO * small) process.exitCode = 1;
  }
  printTable(rows);
  if (process.exitCode)
    console.error(`A proof in the large ledger takes more than ${MAX_RATIO} times as long.`);
}

await withService({ accounts: SIZES.length }, async (service) => {
  const ledgers: FilledLedger[] = [];
  for (const [index, { ownerKey }] of service.accounts.entries()) {
    ledgers.push(await fillLedger(service, ownerKey, SIZES[index] ?? 0));
  }
  await compare(ledgers);
});
