import type { Withdrawal } from "../../db/account/withdrawals.ts";
import type { Database, Statement } from "../../db/database.ts";
import { killSwitches } from "../../db/schema/controls.ts";

/** A restore lifts no switch, so one that has been released since stays engaged. */
export function engageAgain(db: Database, accountId: string, undone: readonly Withdrawal[]): Statement[] {
  const latest = new Map(undone.map((change) => [change.subjectId, change]));
  const reason = "Engaged again after a restore of the database.";
  return [...latest.values()]
    .filter(({ name }) => name === "kill_switch.engaged")
    .map(({ subjectId: id, details: { agentId = null }, actor, at }) =>
      db
        .insert(killSwitches)
        .values({ id, accountId, agentId, reason, engagedBy: actor, engagedAt: at })
        .onConflictDoNothing(),
    );
}
