import type { AnomalyKind } from "../../../events/kinds/detection.ts";
import { derivedId, firstIdAt } from "../../../platform/ids.ts";
import { counted } from "../../../platform/wording.ts";
import type { DraftPolicy } from "./draft-policy.ts";
import { campaignHeadline, isQualified, patternHeadline, qualified } from "./headlines.ts";
import type { Indicator } from "./indicators.ts";
import type { Evidence, Observation } from "./observation.ts";

/** Past this many decisions, only those of a further agent are kept, up to `MAX_EVIDENCE`. */
const USUAL_EVIDENCE = 50;
export const MAX_EVIDENCE = 100;
const MAX_SUBJECTS = 10;

/** This many agents or sessions make a campaign. */
export const CAMPAIGN_ACTORS = 3;

export const ID_PREFIXES = { anomaly: "anm", campaign: "cmp", pattern: "pat" } as const;
export type DetectionType = keyof typeof ID_PREFIXES;

interface Base {
  readonly id: string;
  /** In a sentence. That of an anomaly stays as it was at the moment of detection. */
  readonly summary: string;
  /** Oldest first. */
  readonly evidence: readonly Evidence[];
  /** Also counts those that `evidence` has no room for. */
  readonly decisionCount: number;
  readonly detectedAt: number;
  readonly lastSeenAt: number;
}

export interface Anomaly extends Base {
  readonly type: "anomaly";
  readonly kind: AnomalyKind;
  readonly agentId?: string | undefined;
  /** For a share or a rate. */
  readonly measure?: { readonly observed: number; readonly usual: number };
  /** The hosts or effects that were new. */
  readonly subjects: readonly string[];
}

export interface Campaign extends Base {
  readonly type: "campaign";
  readonly shared: readonly Indicator[];
}

export interface Pattern extends Base {
  readonly type: "pattern";
  /** The program, tool or type of action. Absent from those that earlier releases stored. */
  readonly name?: string;
  readonly draftPolicy: DraftPolicy;
}

export type Detection = Anomaly | Campaign | Pattern;

/** More of something that has been detected already. */
export interface Growth {
  readonly type: "growth";
  readonly id: string;
  readonly at: number;
  readonly evidence: readonly Evidence[];
  readonly subjects?: readonly string[];
  readonly pattern?: { readonly name: string; readonly draftPolicy: DraftPolicy };
  /** What the stop shares with its campaign. */
  readonly shared?: Indicator;
  readonly isObserved?: boolean;
}

export type Report = Detection | Growth;

export function isAbout(type: DetectionType): (report: Report) => boolean {
  return ({ id }) => id.startsWith(`${ID_PREFIXES[type]}_`);
}

/** The id derives from the ledger entry that triggered it, and begins with its time, as ids do. */
export function detectedBy(
  { seq, at, record }: Observation,
  type: DetectionType,
  evidence: readonly Evidence[],
  kind = "",
): Omit<Base, "summary"> {
  const position = seq.toString(16).padStart(8, "0");
  const hash = derivedId(type, record.accountId, seq, kind).slice(-12);
  return {
    id: firstIdAt(ID_PREFIXES[type], at) + position + hash,
    evidence,
    decisionCount: evidence.length,
    detectedAt: at,
    lastSeenAt: at,
  };
}

function grown(detection: Detection, growth: Growth): Detection {
  const evidence = [...detection.evidence];
  let { decisionCount } = detection;
  for (const item of growth.evidence) {
    if (evidence.some(({ decisionId }) => decisionId === item.decisionId)) continue;
    decisionCount += 1;
    const isFurtherAgent = evidence.every(({ agentId }) => agentId !== item.agentId);
    if (evidence.length < (isFurtherAgent ? MAX_EVIDENCE : USUAL_EVIDENCE)) evidence.push(item);
  }
  const isKept = evidence.length > detection.evidence.length;
  evidence.sort((first, second) => first.at - second.at);
  const larger = { ...detection, evidence, decisionCount, lastSeenAt: growth.at };

  if (larger.type !== "anomaly") return redescribed(larger, growth);
  // An erasure finds text through the evidence, so no text is kept without its evidence.
  if (!isKept) return larger;
  const subjects = new Set([...larger.subjects, ...(growth.subjects ?? [])]);
  return { ...larger, subjects: [...subjects].slice(0, MAX_SUBJECTS) };
}

function redescribed(detection: Campaign | Pattern, { pattern, isObserved }: Growth): Detection {
  const withMode = (headline: string): string =>
    qualified(headline, isObserved || isQualified(detection.summary));
  if (detection.type === "campaign") {
    const [shared] = detection.shared;
    return shared
      ? { ...detection, summary: withMode(campaignHeadline(actorsIn(detection), shared)) }
      : detection;
  }
  if (!pattern) return detection;
  return {
    ...detection,
    ...pattern,
    summary: withMode(patternHeadline(detection.decisionCount, pattern.name)),
  };
}

/** The evidence of a long campaign is cut short, and does not tell unnamed agents apart. */
function actorsIn({ evidence, decisionCount }: Campaign): string {
  const agents = distinct(evidence, "agentId").length;
  if (agents >= CAMPAIGN_ACTORS) {
    return `${evidence.length < MAX_EVIDENCE ? "" : "At least "}${counted(agents, "agent")}`;
  }
  const actors = new Set(evidence.map(({ sessionId, agentId }) => sessionId ?? agentId));
  const isExact = evidence.length === decisionCount && !actors.has(undefined);
  return `${isExact ? "" : "At least "}${Math.max(actors.size, CAMPAIGN_ACTORS)} agents or sessions`;
}

/** Applies reports to the detections that they are about. Growth of one that is absent is dropped. */
export function applyReports(known: readonly Detection[], reports: readonly Report[]): Detection[] {
  const byId = new Map(known.map((detection) => [detection.id, detection]));
  for (const report of reports) {
    const earlier = byId.get(report.id);
    if (report.type !== "growth") byId.set(report.id, report);
    else if (earlier) byId.set(report.id, grown(earlier, report));
  }
  return [...byId.values()];
}

export function distinct(
  evidence: readonly Evidence[],
  field: "decisionId" | "agentId" | "customerId" | "sessionId",
): string[] {
  return [...new Set(evidence.flatMap((item) => item[field] ?? []))];
}
