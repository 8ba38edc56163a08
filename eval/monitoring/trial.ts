import { type Entry, isDecision } from "../../src/db/entries.ts";
import { detect, emptyState } from "../../src/features/monitor/detectors/index.ts";
import { type Evidence, observationsOf } from "../../src/features/monitor/detectors/observation.ts";
import { ledgerOf, type Readings } from "./ledger.ts";
import { type Call, INCIDENT_KINDS, type IncidentKind } from "./traffic/call.ts";
import { inOrder, simulate } from "./traffic/index.ts";

export interface Alert {
  /** The kind of anomaly, `campaign`, `pattern` or `attempts`. */
  readonly detector: string;
  readonly summary: string;
  /** When it was raised, in the traffic's time. */
  readonly at: number;
}

interface Detection extends Omit<Alert, "at"> {
  readonly evidence: readonly Evidence[];
}

export interface Trial {
  readonly seed: number;
  /** When each ordinary call was made. */
  readonly ordinaryTimes: readonly number[];
  readonly ordinaryStops: number;
  readonly falseAlerts: readonly Alert[];
  readonly incidents: readonly { readonly kind: IncidentKind; readonly alerts: readonly Alert[] }[];
}

/** The detectors whose alert describes each kind of incident. Another's alert does not count as finding it. */
const FITTING: Readonly<Record<IncidentKind, readonly string[]>> = {
  hijack: ["stop_share", "new_effect", "new_host", "attempts"],
  loop: ["request_rate", "stop_share", "new_effect"],
  campaign: ["campaign"],
  drift: ["stop_share"],
  technique: ["pattern"],
};

/**
 * Plays a seed's traffic twice. Without the incidents, every alert is false. With them, an incident is
 * found by a fitting alert that cites one of its decisions at the moment when it is raised.
 */
export function runTrial(seed: number, days: number, readings: Readings = new Map()): Trial {
  const { ordinary, planted } = simulate(seed, days);
  const quiet = ledgerOf(ordinary, readings);
  const calls = inOrder([...ordinary, ...planted]);
  const detections = detectionsIn(ledgerOf(calls, readings));

  const incidents = INCIDENT_KINDS.map((kind) => {
    const citing = detections.filter((detection) =>
      citedCalls(detection, calls).some(({ incident }) => incident === kind),
    );
    const alerts = citing.map((detection) => alertOf(detection, calls));
    return { kind, alerts: alerts.filter(({ detector }) => FITTING[kind].includes(detector)) };
  });
  return {
    seed,
    ordinaryTimes: ordinary.map(({ at }) => at),
    ordinaryStops: quiet.filter(isDecision).filter(({ record }) => record.decision !== "allow").length,
    falseAlerts: detectionsIn(quiet).map((detection) => alertOf(detection, ordinary)),
    incidents,
  };
}

function detectionsIn(entries: readonly Entry[]): Detection[] {
  const decisions = new Map(entries.filter(isDecision).map((entry) => [entry.record.id, entry]));
  const { reports, attempts } = detect(emptyState(), observationsOf(entries, decisions));
  const detections = reports
    .filter((report) => report.type !== "growth")
    .map((found) => ({ ...found, detector: found.type === "anomaly" ? found.kind : found.type }));
  const runs = attempts
    .filter(({ isFirst }) => isFirst)
    .map(({ agentId, evidence }) => ({ detector: "attempts", summary: `${agentId} kept trying.`, evidence }));
  return [...detections, ...runs];
}

function citedCalls({ evidence }: Detection, calls: readonly Call[]): Call[] {
  return evidence.flatMap(({ decisionId }) => calls[Number(decisionId)] ?? []);
}

function alertOf(detection: Detection, calls: readonly Call[]): Alert {
  const { detector, summary } = detection;
  return { detector, summary, at: citedCalls(detection, calls).at(-1)?.at ?? 0 };
}
