import { ledgerOf } from "../../../eval/monitoring/ledger.ts";
import { isDecision } from "../../../src/db/entries.ts";
import { applyReports } from "../../../src/features/monitor/detectors/detection.ts";
import { detect, emptyState } from "../../../src/features/monitor/detectors/index.ts";
import { observationsOf } from "../../../src/features/monitor/detectors/observation.ts";
import { SECOND } from "../../../src/platform/clock.ts";

const readings = new Map();

/** Calls in order. Each comes `pause` after the one before, and is from "agent" unless it says otherwise. */
export function ledger(...calls) {
  let at = 0;
  const timed = calls.flat().map(({ pause = 10 * SECOND, ...call }) => {
    at += pause;
    return { agentId: "agent", at, ...call };
  });
  return ledgerOf(timed, readings);
}

export function times(count, call) {
  return Array.from({ length: count }, (_, index) => (typeof call === "function" ? call(index) : call));
}

export function observe(entries) {
  return observationsOf(
    entries,
    new Map(entries.filter(isDecision).map((entry) => [entry.record.id, entry])),
  );
}

export function found(entries, kind) {
  const detections = applyReports([], detect(emptyState(), observe(entries)).reports);
  return detections.filter((detection) => !kind || detection.type === kind || detection.kind === kind);
}

/** The ledger as it would be had these findings stopped every decision from `first` on. */
export function stoppedBy(entries, ruleId, { first = 0, decision = "deny" } = {}) {
  return entries.map((entry) =>
    isDecision(entry) && entry.record.seq >= first
      ? { ...entry, record: { ...entry.record, decision, ruleIds: [ruleId, ...entry.record.ruleIds] } }
      : entry,
  );
}

export const idsOf = ({ evidence }) => evidence.map(({ decisionId }) => Number(decisionId));
