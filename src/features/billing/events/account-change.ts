import { and, eq, isNull, type SQL } from "drizzle-orm";
import { type Change, changeSettings } from "../../../db/changes.ts";
import { retryOnConflict, WriteConflict } from "../../../db/compare-and-set.ts";
import { type Account, accounts } from "../../../db/schema/accounts.ts";
import type { Services } from "../../../db/services.ts";
import { STRIPE } from "../provider.ts";

export interface Proposal extends Pick<Change, "name" | "subjectId" | "details" | "statements"> {
  /** What else must still hold when it is stored. */
  readonly condition?: SQL;
}

/**
 * Stores the change that `propose` works out from the account, and calls it again if the account has changed
 * meanwhile. So an event counts once when its copies race.
 */
export function changeAccount(
  services: Services,
  accountId: string,
  propose: (account: Account) => Promise<Proposal | undefined>,
): Promise<void> {
  const isLive = and(eq(accounts.id, accountId), isNull(accounts.deletedAt));
  return retryOnConflict(async () => {
    const account = await services.db.select().from(accounts).where(isLive).get();
    const proposal = account && (await propose(account));
    if (!proposal) return;

    const condition = and(eq(accounts.version, account.version), proposal.condition);
    const onlyIf = { condition, otherwise: () => new WriteConflict() };
    await changeSettings(services, { ...proposal, accountId, actor: STRIPE, onlyIf });
  });
}
