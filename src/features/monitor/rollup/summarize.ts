import { type ActivityEntry, type DecisionEntry, type Entry, isDecision } from "../../../db/entries.ts";
import { namesOf, usesOf } from "../../../db/uses.ts";
import { KNOWN_RULES } from "../../../engine/index.ts";
import { HOUR, startOfDay } from "../../../platform/clock.ts";
import { asEnforced, causesOfStop, isPolicyId } from "../stops.ts";
import { capabilitiesOf } from "./capabilities.ts";
import { NO_NAME, Rollup, type UseDimension, useKey } from "./rollup.ts";
import { emptyTally, type Tally } from "./tally.ts";

const OBSERVED_COUNTERS = { allow: "observedAllow", review: "observedReview", deny: "observedDeny" } as const;

/** The roll-up of entries that are in the ledger's order. */
export function summarize(entries: readonly Entry[]): Rollup {
  const rollup = new Rollup();
  for (const entry of entries) {
    if (isDecision(entry)) addDecision(rollup, entry);
    else if (entry.record.kind === "gateway") addGatewayCall(rollup, entry);
  }
  return rollup;
}

function addDecision(rollup: Rollup, entry: DecisionEntry): void {
  const { record, content } = entry;
  const observed = record.observed && { [OBSERVED_COUNTERS[record.observed.decision]]: 1 };
  const counts = { ...tallyOf(entry), [record.decision]: 1, ...observed };
  const tally: Tally = { ...counts, metered: Number(record.metered), riskSum: record.riskScore };
  addUsage(rollup, record.actor, record.operation, tally);
  rollup.add("latencies", String(latencyBin(record.durationMs)), counts);

  const isClean = asEnforced(record).decision === "allow";
  const ids = isClean ? { allowedIds: [record.id] } : { stoppedIds: [record.id] };
  const linked: Tally = { ...tally, ...ids };
  const causes = causesOfStop(record);
  for (const ruleId of record.ruleIds) {
    rollup.add("rules", ruleId, { ...linked, stopsCaused: Number(causes.includes(ruleId)) });
  }
  const stoppingTechniques = techniquesOf(causes);
  for (const technique of techniquesOf(record.ruleIds)) {
    rollup.add("techniques", technique, {
      ...linked,
      stopsCaused: Number(stoppingTechniques.has(technique)),
    });
  }
  if (!content) return;

  const { agentId = NO_NAME, customerId } = content;
  if (customerId !== undefined) {
    rollup.add("customers", customerId, { ...linked, recentRisks: [record.riskScore] });
  }
  const policyIds = causes.filter(isPolicyId);
  const governed = policyIds.length > 0 ? { policyIds } : {};
  rollup.add("agents", agentId, { ...linked, ...governed });
  if (record.sessionId !== undefined) rollup.add("agentsInSessions", agentId, counts);

  const effects = namesOf(record.effectKinds);
  const { types, ...used } = usesOf(entry);
  const reached = { ...used, capabilities: namesOf(capabilitiesOf(entry)) };
  addUses(rollup, agentId, { types, effects }, counts);
  addUses(rollup, agentId, reached, { ...counts, ...ids, ...governed });
  const mix = { tools: reached.tools, effects, hosts: reached.hosts };
  rollup.add("habits", agentId, { ...counts, recentMixes: [mix] });
}

/** Rounded up to two digits: there are few bins, and a comparison with a round limit such as 250 is exact. */
function latencyBin(milliseconds: number): number {
  const whole = Math.max(0, Math.ceil(milliseconds));
  const step = 10 ** Math.max(0, String(whole).length - 2);
  return Math.ceil(whole / step) * step;
}

function techniquesOf(ruleIds: readonly string[]): Set<string> {
  return new Set(ruleIds.flatMap((id) => KNOWN_RULES.get(id)?.taxonomy ?? []));
}

function addGatewayCall(rollup: Rollup, entry: ActivityEntry): void {
  const tally = { ...tallyOf(entry), gatewayCalls: 1 };
  addUsage(rollup, entry.record.actor, "gateway", tally);
  if (!entry.content) return;

  const { agentId = NO_NAME, customerId } = entry.content;
  rollup.add("agents", agentId, tally);
  if (customerId !== undefined) rollup.add("customers", customerId, tally);
  addUses(rollup, agentId, usesOf(entry), tally);
}

function tallyOf({ record }: Entry): Tally {
  const at = Date.parse(record.at);
  const { inputTokens = 0, outputTokens = 0 } = record.model ?? {};
  return { ...emptyTally(), firstAt: at, lastAt: at, inputTokens, outputTokens };
}

function addUsage(rollup: Rollup, keyId: string, operation: string, tally: Tally): void {
  const at = tally.firstAt;
  rollup.add("totals", NO_NAME, tally);
  rollup.add("days", String(startOfDay(at)), tally);
  rollup.add("hours", String(at - (at % HOUR)), tally);
  rollup.add("keys", keyId, tally);
  rollup.add("operations", operation, tally);
}

function addUses(
  rollup: Rollup,
  agentId: string,
  uses: Partial<Record<UseDimension, readonly string[]>>,
  tally: Tally,
): void {
  for (const [dimension, names] of Object.entries(uses) as [UseDimension, string[]][]) {
    for (const name of names) rollup.add(dimension, useKey(agentId, name), tally);
  }
}
