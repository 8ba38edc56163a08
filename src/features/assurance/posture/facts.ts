import { and, count, desc, eq, gt, gte, lt, lte, max, ne, or, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../../db/database.ts";
import { type Account, type Credential, changes, credentials } from "../../../db/schema/accounts.ts";
import { detections } from "../../../db/schema/detection.ts";
import { anchors } from "../../../db/schema/evidence.ts";
import { incidents, playbooks } from "../../../db/schema/incidents.ts";
import { scanSchedules } from "../../../db/schema/scans.ts";
import { approvalWaits, objectives } from "../../../db/schema/sla.ts";
import { deliveries, receivers } from "../../../db/schema/webhooks.ts";
import type { Services } from "../../../db/services.ts";
import { APPROVAL_LIFETIME } from "../../../decide/approvals.ts";
import { type Controls, controlsOf } from "../../../decide/controls.ts";
import { DAY } from "../../../platform/clock.ts";
import { isUsable } from "../../accounts/index.ts";
import { daysKept } from "../../evidence/index.ts";
import { type Surface, surfaceOf } from "../../monitor/index.ts";
import {
  type ChaosExperiment,
  latestChaosResults,
  type ScanSummary,
  scoresOverTime,
  settingsChangedSinceScan,
} from "../scans/index.ts";

/** What counts as recent, for decisions, approvals, scans and anchors. */
export const RECENT_DAYS = 30;
export const TRIAGE_DAYS = 3;

const SCANS_READ = 100;

/** The evidence that the controls are checked on. */
export interface Facts extends Counts {
  readonly now: number;
  readonly account: Account;
  readonly settings: Controls;
  /** `null` for no limit. */
  readonly daysKept: number | null;
  /** Those that have asked recently. */
  readonly agents: Surface["agents"];
  /** Completed ones, oldest first. */
  readonly scans: readonly ScanSummary[];
  /** Since the latest scan of them. */
  readonly settingsChanged: boolean;
  readonly experiments: readonly ChaosExperiment[];
}

interface Counts {
  readonly keys: readonly Pick<Credential, "role" | "agentId" | "expiresAt">[];
  /** The recent ones that were answered or have expired. */
  readonly approvals: { readonly ended: number; readonly answered: number };
  readonly objectives: { readonly set: number; readonly violated: number };
  readonly activeReceivers: number;
  readonly deadLetters: number;
  readonly enabledPlaybooks: number;
  readonly schedules: number;
  readonly overdueDetections: number;
  readonly pressingIncidents: number;
  readonly lastAnchorAt: number | null;
  readonly lastKillSwitchAt: number | null;
}

export async function factsOf(services: Services, account: Account): Promise<Facts> {
  const now = Date.now();
  const [{ surface }, settings, scans, experiments, counts] = await Promise.all([
    surfaceOf(services, account, { from: now - RECENT_DAYS * DAY }),
    controlsOf(services, account),
    scoresOverTime(services, account.id, { limit: SCANS_READ }),
    latestChaosResults(services, account.id),
    countsOf(services.db, account.id, now),
  ]);
  const agents = surface.agents.filter(({ decisions }) => decisions > 0);
  const settingsChanged = await settingsChangedSinceScan(services, account.id, settings.rulesHash);
  return {
    now,
    account,
    settings,
    settingsChanged,
    daysKept: daysKept(account, now),
    agents,
    scans,
    experiments,
    ...counts,
  };
}

async function countsOf(db: Database, accountId: string, now: number): Promise<Counts> {
  const { role, agentId, expiresAt } = credentials;
  const hasEndedRecently = and(
    eq(approvalWaits.accountId, accountId),
    gte(approvalWaits.endsAt, now - RECENT_DAYS * DAY),
    or(lte(approvalWaits.endsAt, now), wasAnswered()),
  );
  const isOurObjective = eq(objectives.accountId, accountId);
  const isOverdue = and(
    eq(detections.accountId, accountId),
    eq(detections.status, "open"),
    lt(detections.firstSeenAt, now - TRIAGE_DAYS * DAY),
  );
  const lastAnchor = db
    .select({ at: anchors.createdAt })
    .from(anchors)
    .where(eq(anchors.accountId, accountId))
    .orderBy(desc(anchors.leafIndex))
    .limit(1);
  const lastKillSwitch = db
    .select({ at: max(changes.at) })
    .from(changes)
    .where(isKillSwitchUse(accountId));

  const [keys, [row]] = await db.batch([
    db.select({ role, agentId, expiresAt }).from(credentials).where(isUsable(accountId, "key")),
    db
      .select({
        ended: count(),
        answered: sql<number>`count(*) FILTER (WHERE ${wasAnswered()})`.as("answered"),
        set: db.$count(objectives, isOurObjective).as("objectives"),
        violated: db.$count(objectives, and(isOurObjective, eq(objectives.alert, "violated"))).as("violated"),
        activeReceivers: db
          .$count(receivers, and(eq(receivers.accountId, accountId), eq(receivers.active, true)))
          .as("receivers"),
        deadLetters: db
          .$count(deliveries, and(eq(deliveries.accountId, accountId), sql`status = 'dead-lettered'`))
          .as("dead_letters"),
        enabledPlaybooks: db
          .$count(playbooks, and(eq(playbooks.accountId, accountId), eq(playbooks.enabled, true)))
          .as("playbooks"),
        schedules: db.$count(scanSchedules, eq(scanSchedules.accountId, accountId)).as("schedules"),
        overdueDetections: db.$count(detections, isOverdue).as("detections"),
        pressingIncidents: db.$count(incidents, isPressing(accountId, now)).as("incidents"),
        lastAnchorAt: sql<number | null>`${lastAnchor}`.as("anchored_at"),
        lastKillSwitchAt: sql<number | null>`${lastKillSwitch}`.as("stopped_at"),
      })
      .from(approvalWaits)
      .where(hasEndedRecently),
  ]);
  if (!row) throw new Error("An aggregate query gave no row");
  const { ended, answered, set, violated, ...others } = row;
  return { keys, approvals: { ended, answered }, objectives: { set, violated }, ...others };
}

function wasAnswered(): SQL {
  return sql`${approvalWaits.endsAt} - ${approvalWaits.requestedAt} < ${APPROVAL_LIFETIME}`;
}

/** Grave and unresolved, or unacknowledged for a day. */
function isPressing(accountId: string, now: number): SQL | undefined {
  return and(
    eq(incidents.accountId, accountId),
    ne(incidents.status, "resolved"),
    or(
      sql`${incidents.priority} IN ('P0', 'P1')`,
      and(eq(incidents.status, "open"), lt(incidents.createdAt, now - DAY)),
    ),
  );
}

/** The range of subjects lets an index pass over the account's other changes. */
function isKillSwitchUse(accountId: string): SQL | undefined {
  return and(
    eq(changes.accountId, accountId),
    gt(changes.subjectId, "kil_"),
    lt(changes.subjectId, "kil_~"),
    eq(changes.name, "kill_switch.engaged"),
  );
}
