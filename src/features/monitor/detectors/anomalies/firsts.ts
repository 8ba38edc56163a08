import type { Effect } from "../../../../engine/index.ts";
import { isStop, stoppingRules } from "../grounds.ts";
import { hostsOf, payloadsOf, recipientsOf, shown } from "../indicators.ts";
import { keyOf, type Observation } from "../observation.ts";
import type { Baseline } from "./baseline.ts";
import { isProven, isSettled, markGrowth, meet, type Repertoire } from "./repertoire.ts";

/** Before this, an agent that changes things may not yet have shown the rarer parts of its work. */
const MATURE_DECISIONS = 1000;

/** What a decision holds that its agent has never done, where that is worth telling. */
export interface Firsts {
  readonly hosts: readonly string[];
  readonly effects: readonly string[];
}

interface Thing {
  readonly key: string;
  readonly value: string;
}

/** Adds the decision to the agent's repertoires. */
export function meetFirsts(baseline: Baseline, observation: Observation): Firsts {
  const { record, content, at } = observation;
  const { effects = [] } = content;
  const isStopped = isStop(record);
  const isDenied = isStopped && record.decision === "deny";
  const asEffects = (names: readonly string[]): Thing[] =>
    [...new Set(names)].map((value) => ({ value, key: keyOf(record, "effect", value) }));
  const newsIn = (repertoire: Repertoire, things: readonly Thing[]): Thing[] => {
    const isNews = isDenied || isClosed(repertoire, baseline);
    const firsts = meet(repertoire, things, at);
    if (firsts.length > 0 && !isDenied) markGrowth(repertoire, baseline.decisions);
    return isNews ? firsts : [];
  };

  const hosts = [
    ...newsIn(baseline.hosts, hostsOf(observation)),
    ...newsIn(baseline.uploadHosts, hostsOf(observation, effects.filter(isUpload))),
  ];
  meet(baseline.dealings, [...recipientsOf(observation), ...(isStopped ? payloadsOf(observation) : [])], at);

  // Every agent that changes things is held for review sooner or later, and a person is told of it anyway.
  const rules = meet(baseline.rules, asEffects(stoppingRules(record).map(({ id }) => id)), at);
  const risky = isStopped && (isDenied || !baseline.hasActed) ? rules : [];
  if (record.decision === "allow") {
    risky.push(...newsIn(baseline.powers, asEffects(effects.filter(isPower).map(({ kind }) => kind))));
    baseline.hasActed ||= content.effects ? effects.some(changesSomething) : true;
  }
  return {
    hosts: [...new Set(hosts.map(({ value }) => shown({ kind: "host", value }).value))],
    effects: risky.map(({ value }) => value),
  };
}

function isClosed(repertoire: Repertoire, { decisions, hasActed }: Baseline): boolean {
  const isKnownWell = !hasActed || isProven(repertoire) || decisions >= MATURE_DECISIONS;
  return isKnownWell && isSettled(repertoire, decisions);
}

function isUpload({ kind, reversible }: Effect): boolean {
  return kind === "send" && !reversible;
}

/** Weighty even when it is allowed. */
function isPower({ kind, reversible, reach }: Effect): boolean {
  if (kind === "delete") return !reversible && reach !== "workspace";
  return kind === "spend" || kind === "grant" || kind === "disable";
}

function changesSomething(effect: Effect): boolean {
  return isUpload(effect) || !["read", "execute", "send"].includes(effect.kind);
}
