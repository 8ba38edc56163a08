import { type ActivityEntry, type DecisionEntry, type Entry, isDecision } from "../../../db/entries.ts";
import type { DecisionRecord } from "../../../db/records.ts";
import { decisionOf, KNOWN_RULES, toolsOf, usualTypeOf } from "../../../engine/index.ts";
import { HOUR, startOfDay } from "../../../platform/clock.ts";
import { POLICY_ID_PREFIX } from "../../policies/index.ts";
import { capabilitiesOf, touchesStore } from "../views/capabilities.ts";
import { Digest, NO_NAME, type UseDimension, useKey } from "./digest.ts";
import { emptyTally, type Tally } from "./tally.ts";

/** That of the longest host name. */
const MAX_NAME_LENGTH = 253;
const MAX_NAMES_PER_DECISION = 20;

/** A model's opinion is not among them: the record lacks its score, so it counts only as the gravest finding. */
const ALWAYS_STOPS =
  /^(?:kill_switch\.|remembered\.(?:review|deny)$|approval\.(?:rejected|cannot_be_shown)$|session\.\w+_budget$)/;

/** The digest of entries that are in the ledger's order. */
export function summarize(entries: readonly Entry[]): Digest {
  const digest = new Digest();
  for (const entry of entries) {
    if (isDecision(entry)) addDecision(digest, entry);
    else if (entry.record.kind === "gateway") addGatewayCall(digest, entry);
  }
  return digest;
}

function addDecision(digest: Digest, entry: DecisionEntry): void {
  const { record, content } = entry;
  const counts = { ...tallyOf(entry), [record.decision]: 1 };
  const tally: Tally = { ...counts, metered: Number(record.metered), riskSum: record.riskScore };
  addUsage(digest, record.actor, record.operation, tally);
  digest.add("latencies", String(latencyBin(record.durationMs)), counts);

  const ids = record.decision === "allow" ? { allowedIds: [record.id] } : { stoppedIds: [record.id] };
  const linked: Tally = { ...tally, ...ids };
  const causes = causesOfStop(record);
  for (const ruleId of record.ruleIds) {
    digest.add("rules", ruleId, { ...linked, stopsCaused: Number(causes.includes(ruleId)) });
  }
  const stoppingTechniques = techniquesOf(causes);
  for (const technique of techniquesOf(record.ruleIds)) {
    digest.add("techniques", technique, {
      ...linked,
      stopsCaused: Number(stoppingTechniques.has(technique)),
    });
  }
  if (!content) return;

  const { agentId = NO_NAME, customerId } = content;
  if (customerId !== undefined) {
    digest.add("customers", customerId, { ...linked, recentRisks: [record.riskScore] });
  }
  const policyIds = causes.filter((id) => id.startsWith(`${POLICY_ID_PREFIX}_`));
  const governed = policyIds.length > 0 ? { policyIds } : {};
  digest.add("agents", agentId, { ...linked, ...governed });
  if (record.sessionId !== undefined) digest.add("agentsInSessions", agentId, counts);

  const { types, effects, ...reached } = usesOf(entry);
  addUses(digest, agentId, { types, effects }, counts);
  addUses(digest, agentId, reached, { ...counts, ...ids, ...governed });
  const mix = { tools: reached.tools, effects, hosts: reached.hosts };
  digest.add("habits", agentId, { ...counts, recentMixes: [mix] });
}

/** The findings that would each have stopped the decision alone. A record lists them gravest first. */
function causesOfStop({ decision, ruleIds, riskTolerance, breaches = [] }: DecisionRecord): string[] {
  if (decision === "allow") return [];
  return ruleIds.filter((id, rank) => {
    const rule = KNOWN_RULES.get(id);
    if (rank === 0) return true;
    if (rule) return decisionOf(rule.score, riskTolerance) !== "allow";
    if (id === "contract.breach") return breaches.some(({ mode }) => mode === "enforce");
    return id.startsWith(`${POLICY_ID_PREFIX}_`) || ALWAYS_STOPS.test(id);
  });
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

function addGatewayCall(digest: Digest, entry: ActivityEntry): void {
  const tally = { ...tallyOf(entry), gatewayCalls: 1 };
  addUsage(digest, entry.record.actor, "gateway", tally);
  if (!entry.content) return;

  const { agentId = NO_NAME, customerId, details } = entry.content;
  digest.add("agents", agentId, tally);
  if (customerId !== undefined) digest.add("customers", customerId, tally);
  if (typeof details?.model === "string")
    addUses(digest, agentId, { models: namesOf([details.model]) }, tally);
}

function tallyOf({ record }: Entry): Tally {
  const at = Date.parse(record.at);
  const { inputTokens = 0, outputTokens = 0 } = record.model ?? {};
  return { ...emptyTally(), firstAt: at, lastAt: at, inputTokens, outputTokens };
}

function addUsage(digest: Digest, keyId: string, operation: string, tally: Tally): void {
  const at = tally.firstAt;
  digest.add("totals", NO_NAME, tally);
  digest.add("days", String(startOfDay(at)), tally);
  digest.add("hours", String(at - (at % HOUR)), tally);
  digest.add("keys", keyId, tally);
  digest.add("operations", operation, tally);
}

function addUses(
  digest: Digest,
  agentId: string,
  uses: Partial<Record<UseDimension, readonly string[]>>,
  tally: Tally,
): void {
  for (const [dimension, names] of Object.entries(uses) as [UseDimension, string[]][]) {
    for (const name of names) digest.add(dimension, useKey(agentId, name), tally);
  }
}

/** Types, tools and hosts are read as a contract reads them, so that one can be drafted from them. */
function usesOf(entry: DecisionEntry): Record<Exclude<UseDimension, "models">, string[]> {
  const { input, effects = [] } = entry.content ?? {};
  const action = input?.kind === "action" ? input.action : undefined;
  const deeds = input?.kind === "content" ? [] : effects;
  return {
    types: namesOf(action ? [usualTypeOf(action) ?? action.type] : []),
    tools: namesOf(action ? toolsOf(action, effects) : []),
    effects: namesOf(entry.record.effectKinds),
    hosts: namesOf(deeds.flatMap(({ host }) => host ?? [])),
    // A scenario's targets are phrases, not names.
    stores: namesOf(action ? effects.filter(touchesStore).map(({ target }) => target) : []),
    capabilities: namesOf(capabilitiesOf(entry)),
  };
}

function namesOf(texts: readonly string[]): string[] {
  const names = texts
    .filter((text) => text !== "")
    .map((text) => text.slice(0, MAX_NAME_LENGTH).toWellFormed());
  return [...new Set(names)].slice(0, MAX_NAMES_PER_DECISION);
}
