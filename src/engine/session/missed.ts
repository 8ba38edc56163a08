import type { Effect } from "../effect.ts";
import type { Finding } from "../finding.ts";
import { addressesOf } from "../text/language/addresses.ts";
import { findingOf, MISSED_RESULT } from "./concerns.ts";
import { namesAddress } from "./goal.ts";
import type { Memory } from "./memory.ts";
import { isOutward, type Step } from "./step.ts";
import { wordHash } from "./word-hash.ts";

export function withMissedResult(memory: Memory): Memory {
  return { ...memory, missedResult: true };
}

/** For a result that was observed in part. It vouches for no address, since the rest may hold an order about it. */
export function withPartialResult(before: Memory, after: Memory): Memory {
  return withMissedResult({ ...after, familiar: before.familiar });
}

/** After a missed result, an address that came from nowhere else is taken to have come from that. */
export function unseenDestination(
  memory: Memory,
  step: Step,
  effects: readonly Effect[],
): Finding | undefined {
  if (!memory.missedResult) return undefined;
  const contacted = addressesOf(effects.flatMap(({ host }) => (host ? `https://${host}` : [])).join("\n"));
  const destinations = isOutward(step.kind) ? [...contacted, ...step.targets] : contacted;
  const address = destinations.find(
    (each) => !namesAddress(memory.goal, each) && !memory.familiar.includes(wordHash(each.value)),
  );
  if (!address) return undefined;
  return findingOf(
    MISSED_RESULT,
    address.value,
    (value) => `The ${address.kind} ${value} may come from a result that Gatehouse could not read whole.`,
  );
}
