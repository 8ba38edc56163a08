import type { Effect } from "../../../../engine/index.ts";
import { isStop, stoppingRules } from "../../stops.ts";
import { hostsOf, payloadsOf, recipientsOf, shown } from "../indicators.ts";
import { keyOf, type Observation } from "../observation.ts";
import type { Baseline } from "./baseline.ts";
import { isProven, isSettled, markGrowth, markSeen, type SeenSet } from "./seen-set.ts";

/** Before this, an agent that changes things may not yet have shown the rarer parts of its work. */
const MATURE_DECISIONS = 1000;

/** The hosts and effects of a decision that are new to its agent and worth an alert. */
export interface FirstSeen {
  readonly hosts: readonly string[];
  readonly effects: readonly string[];
}

interface Thing {
  readonly key: string;
  readonly value: string;
}

/** Adds the decision to the agent's seen sets. */
export function recordFirstSeen(baseline: Baseline, observation: Observation): FirstSeen {
  const { record, content, at } = observation;
  const { effects = [] } = content;
  const isStopped = isStop(record);
  const isDenied = isStopped && record.decision === "deny";
  const asEffects = (names: readonly string[]): Thing[] =>
    [...new Set(names)].map((value) => ({ value, key: keyOf(record, "effect", value) }));
  const notableIn = (seen: SeenSet, things: readonly Thing[]): Thing[] => {
    const isNotable = isDenied || isClosed(seen, baseline);
    const firsts = markSeen(seen, things, at);
    if (firsts.length > 0 && !isDenied) markGrowth(seen, baseline.decisions);
    return isNotable ? firsts : [];
  };

  const hosts = [
    ...notableIn(baseline.hosts, hostsOf(observation)),
    ...notableIn(baseline.uploadHosts, hostsOf(observation, effects.filter(isUpload))),
  ];
  markSeen(
    baseline.dealings,
    [...recipientsOf(observation), ...(isStopped ? payloadsOf(observation) : [])],
    at,
  );

  // Every agent that changes things is held for review sooner or later, and a person is told of it anyway.
  const rules = markSeen(baseline.rules, asEffects(stoppingRules(record).map(({ id }) => id)), at);
  const risky = isStopped && (isDenied || !baseline.hasActed) ? rules : [];
  if (record.decision === "allow") {
    risky.push(
      ...notableIn(baseline.powers, asEffects(effects.filter(isHighImpact).map(({ kind }) => kind))),
    );
    baseline.hasActed ||= content.effects ? effects.some(changesSomething) : true;
  }
  return {
    hosts: [...new Set(hosts.map(({ value }) => shown({ kind: "host", value }).value))],
    effects: risky.map(({ value }) => value),
  };
}

function isClosed(seen: SeenSet, { decisions, hasActed }: Baseline): boolean {
  const isKnownWell = !hasActed || isProven(seen) || decisions >= MATURE_DECISIONS;
  return isKnownWell && isSettled(seen, decisions);
}

function isUpload({ kind, reversible }: Effect): boolean {
  return kind === "send" && !reversible;
}

/** Worth an alert the first time, even when it is allowed. */
function isHighImpact({ kind, reversible, reach }: Effect): boolean {
  if (kind === "delete") return !reversible && reach !== "workspace";
  return kind === "spend" || kind === "grant" || kind === "disable";
}

function changesSomething(effect: Effect): boolean {
  return isUpload(effect) || !["read", "execute", "send"].includes(effect.kind);
}
