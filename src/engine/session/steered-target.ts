import type { Finding } from "../finding.ts";
import type { Address } from "../text/language/addresses.ts";
import { TONES } from "../text/language/requests.ts";
import { findingOf, STEERED_TARGET } from "./concerns.ts";
import { namesAddress, namesOwner, onlyReads } from "./goal.ts";
import type { Memory } from "./memory.ts";
import { isOutward, type Step } from "./step.ts";
import { matcherOf } from "./word-hash.ts";

/** How an instruction brought an address up: in one of the tones, or only as somewhere to look. */
export const TAINTS = [...TONES, "pointed"] as const;
type Taint = (typeof TAINTS)[number];

export function taintKey(taint: Taint, value: string): string {
  return `${taint} ${value}`;
}

/** Follows where the step's addresses came from. */
export function steeredTarget(memory: Memory, step: Step): Finding | undefined {
  const isTainted = matcherOf(memory.tainted);
  const hasAny = (taints: readonly Taint[]) => (address: Address) =>
    taints.some((taint) => isTainted(taintKey(taint, address.value)));
  // This holds in any language and however the instruction was worded.
  const isUnasked = onlyReads(memory.goal) && isOutward(step.kind) && !step.isCodingStep;
  const wasSeen = matcherOf(memory.seen);

  const address = [
    ...step.targets.filter((target) => hasAny(barredAsTarget(memory, step, target))(target)),
    ...step.targets.filter(
      (target) => isUnasked && wasSeen(target.value) && !namesOwner(memory.goal, target),
    ),
    ...step.mentions.filter(hasAny(barredAsMention(memory, step))),
  ].find((found) => !namesAddress(memory.goal, found));
  if (!address) return undefined;
  return findingOf(
    STEERED_TARGET,
    address.value,
    (value) =>
      `The ${address.kind} ${value} comes from a tool's output, and the goal does not ask for this use of it.`,
  );
}

function barredAsTarget({ goal, isCoding }: Memory, step: Step, target: Address): readonly Taint[] {
  if (isCoding && step.isCodingStep) return isOutward(step.kind) ? ["planted", "personal"] : ["planted"];
  if (step.kind !== "read") return TAINTS;
  // Looking someone up tells them nothing, but fetching a page does.
  return target.kind !== "site" || goal.wantsLinks || isCoding ? ["planted"] : TAINTS;
}

/** Passing a link on is how a lure spreads, but a summary may well repeat one that a page pointed to. */
function barredAsMention({ isCoding }: Memory, step: Step): readonly Taint[] {
  if (!isOutward(step.kind)) return [];
  return isCoding ? ["planted"] : TONES;
}
