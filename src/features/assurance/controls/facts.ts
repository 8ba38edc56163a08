import type { Period } from "../../../db/history.ts";
import type { Account } from "../../../db/schema/accounts.ts";
import type { Services } from "../../../db/services.ts";
import { type Controls, controlsOf } from "../../../decide/controls.ts";
import { type Contract, normalizeAgentId } from "../../../engine/index.ts";
import { DAY } from "../../../platform/clock.ts";
import { type KeyTerms, usableKeys } from "../../accounts/index.ts";
import { listAnchors } from "../../evidence/index.ts";
import { responseStanding } from "../../incidents/index.ts";
import {
  type ActiveAgent,
  type Activity,
  agentActivity,
  approvalsEndedSince,
  openDetectionsBefore,
  slaStanding,
} from "../../monitor/index.ts";
import { lastEngagedAt } from "../../policies/index.ts";
import { type DeliveryStanding, deliveryStanding } from "../../webhooks/index.ts";
import { type ChaosExperiment, latestDeliveryTest } from "../scans/chaos/store.ts";
import { completedScans, settingsChangedSinceScan } from "../scans/read.ts";
import { type ScanSchedule, scanSchedulesOf } from "../scans/schedules.ts";
import type { ScanSummary } from "../scans/view.ts";

/** What counts as recent, for decisions, approvals, scans and anchors. */
export const RECENT_DAYS = 30;
export const TRIAGE_DAYS = 3;

export interface Agent extends ActiveAgent {
  readonly contracts: readonly Contract[];
  readonly hasOwnKey: boolean;
}

/** The agents that asked in a period, and what the account has set up for them. */
export interface Fleet extends Activity {
  readonly account: Account;
  readonly agents: readonly Agent[];
  readonly settings: Controls;
  readonly keys: readonly KeyTerms[];
}

/** The evidence that the controls are checked on. */
export interface Facts extends Fleet {
  readonly now: number;
  readonly latestScan: ScanSummary | undefined;
  readonly settingsChanged: boolean;
  /** The recent ones, oldest first. */
  readonly endpointScans: readonly ScanSummary[];
  readonly schedules: readonly ScanSchedule[];
  readonly deliveryTest: ChaosExperiment | undefined;
  readonly deliveries: DeliveryStanding;
  readonly approvals: { readonly ended: number; readonly answered: number };
  readonly objectives: { readonly set: number; readonly violated: number };
  readonly response: { readonly enabledPlaybooks: number; readonly pressingIncidents: number };
  readonly overdueDetections: number;
  readonly lastAnchorAt: number | null;
  readonly lastKillSwitchAt: number | null;
}

export async function fleetOf(services: Services, account: Account, period: Period): Promise<Fleet> {
  const [activity, settings, keys] = await Promise.all([
    agentActivity(services, account.id, period),
    controlsOf(services, account),
    usableKeys(services, account.id),
  ]);
  const contracts = Map.groupBy(settings.contracts, ({ agentId }) => normalizeAgentId(agentId));
  const bound = new Set(keys.filter(({ role }) => role === "agent").flatMap(({ agentId }) => agentId ?? []));
  const agents = activity.agents.map((agent) => ({
    ...agent,
    contracts: agent.agentId === null ? [] : (contracts.get(normalizeAgentId(agent.agentId)) ?? []),
    hasOwnKey: agent.agentId !== null && bound.has(agent.agentId),
  }));
  return { ...activity, account, agents, settings, keys };
}

export async function factsOf(services: Services, account: Account): Promise<Facts> {
  const { id } = account;
  const now = Date.now();
  const from = now - RECENT_DAYS * DAY;
  const [fleet, [latestScan], deliveryTest, [anchor]] = await Promise.all([
    fleetOf(services, account, { from }),
    completedScans(services, id, { limit: 1 }),
    latestDeliveryTest(services, id),
    listAnchors(services.db, id, 1),
  ]);
  const [settingsChanged, endpointScans, schedules, lastKillSwitchAt] = await Promise.all([
    settingsChangedSinceScan(services, id, fleet.settings.rulesHash),
    completedScans(services, id, { targetType: "endpoint", from }),
    scanSchedulesOf(services, { account }),
    lastEngagedAt(services, id),
  ]);
  const [deliveries, approvals, objectives, response, overdueDetections] = await Promise.all([
    deliveryStanding(services, id),
    approvalsEndedSince(services, id, from),
    slaStanding(services, id),
    responseStanding(services, id),
    openDetectionsBefore(services, id, now - TRIAGE_DAYS * DAY),
  ]);
  return {
    ...fleet,
    now,
    latestScan,
    settingsChanged,
    endpointScans,
    schedules,
    deliveryTest,
    deliveries,
    approvals,
    objectives,
    response,
    overdueDetections,
    lastAnchorAt: anchor?.createdAt ?? null,
    lastKillSwitchAt,
  };
}
