import type { Service } from "../../scripts/scratch-service.ts";
import { finishBackgroundWork } from "../support/background.ts";
import { printTable, timingOf } from "../support/measure.ts";
import { requestBodies } from "./traffic.ts";
import { CONNECTIONS, runWrk, type Target } from "./wrk.ts";

const ROUNDS = 10;
const ROUND_SECONDS = 4;

export interface Contender extends Target {
  readonly name: string;
  /** Finishes what the requests left to do. Its time counts. */
  readonly finish?: () => Promise<void>;
}

export function authorize(name: string, service: Service, extraFields?: object): Contender {
  const [account] = service.accounts;
  return {
    name,
    url: `${service.url}/api/authorize`,
    key: account.agentKey,
    bodies: requestBodies(extraFields),
    finish: () => finishBackgroundWork(service, account),
  };
}

async function rateOf(contender: Contender): Promise<number> {
  const start = performance.now();
  const requests = await runWrk(contender, ROUND_SECONDS);
  await contender.finish?.();
  return (1000 * requests) / (performance.now() - start);
}

/**
 * Prints each contender's rate, and its share of the base's rate in the same round.
 * They take turns, so that noise falls on all alike. The first turn only warms them up.
 */
export async function race(base: Contender, rivals: readonly Contender[]): Promise<void> {
  console.log(`Medians of ${ROUNDS} interleaved rounds of ${ROUND_SECONDS} s, ${CONNECTIONS} connections\n`);
  const lanes = [base, ...rivals].map((contender) => ({ contender, rates: [] as number[] }));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const { contender, rates } of lanes) {
      const rate = await rateOf(contender);
      if (round > 0) rates.push(rate);
    }
  }

  const rows = lanes.map(({ contender, rates }) => {
    const shares = rates.map((rate, round) => rate / (lanes[0]?.rates[round] ?? Number.NaN));
    const range = `${Math.min(...rates).toFixed(0)}–${Math.max(...rates).toFixed(0)}`;
    return [contender.name, timingOf(rates).median.toFixed(0), range, timingOf(shares).median.toFixed(2)];
  });
  printTable([["", "Requests a second", "Range", `Against ${base.name}`], ...rows]);
}
