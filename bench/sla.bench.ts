/** Times the reading of safety objectives whose windows hold few and many decisions, in the real Worker. */

import { withService } from "../scripts/scratch-service.ts";
import type { NewEntry } from "../src/db/entries.ts";
import type { DecisionRecord } from "../src/db/records.ts";
import { SLA_METRICS } from "../src/events/kinds/response.ts";
import { type Ledger, medianTimes, openLedger } from "./support/ledger.ts";
import { formatDuration, printTable } from "./support/measure.ts";

const SIZES = [10_000, 100_000];
const MAX_MILLISECONDS = 250;
const MAX_RATIO = 3;
const ROUNDS = { warmUps: 10, runs: 50 };

/** The most costly case: an objective that is missed also looks up decisions to show. */
const STRICT = { max: 0, windowMinutes: 1440 };

interface Standing {
  readonly sla: { readonly objectives: readonly { readonly samples: number }[] };
}

function decisionAt(accountId: string, index: number): NewEntry {
  const record: DecisionRecord = {
    kind: "decision",
    id: `decision-${index}`,
    accountId,
    actor: "bench",
    operation: "authorize",
    decision: index % 50 === 0 ? "deny" : "allow",
    riskScore: 0,
    riskLevel: "LOW",
    riskTolerance: "MEDIUM",
    ruleIds: [],
    effectKinds: [],
    engineVersion: "bench",
    settingsHash: "",
    inputHash: "",
    contentHash: "",
    metered: false,
    durationMs: index % 997,
  };
  return { record, salt: "", content: "{}" };
}

/** Resolves once the objectives count every decision. */
async function fill({ accountId, call, append }: Ledger, size: number): Promise<void> {
  for (const metric of SLA_METRICS) await call("/api/v2/sla", { name: metric, metric, ...STRICT });
  await append(size, (index) => decisionAt(accountId, index));
  let counted = 0;
  while (counted < size) {
    const { sla } = await (await call("/api/v2/sla")).json<Standing>();
    counted = Math.max(...sla.objectives.map(({ samples }) => samples));
  }
}

await withService({ accounts: SIZES.length }, async (service) => {
  const ledgers = await Promise.all(service.accounts.map(({ ownerKey }) => openLedger(service, ownerKey)));
  for (const [index, ledger] of ledgers.entries()) await fill(ledger, SIZES[index] ?? 0);

  const [small = 0, large = 0] = await medianTimes(ledgers, ROUNDS, () => "/api/v2/sla");
  printTable([
    ["Median", ...SIZES.map((size) => `${size} decisions`), "Ratio"],
    [
      "One objective of each metric",
      formatDuration(small),
      formatDuration(large),
      (large / small).toFixed(2),
    ],
  ]);
  if (large > MAX_MILLISECONDS || large > MAX_RATIO * small) {
    console.error(
      `The large account must take at most ${MAX_MILLISECONDS} ms, and ${MAX_RATIO} times as long.`,
    );
    process.exitCode = 1;
  }
});
