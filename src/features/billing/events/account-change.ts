import { and, eq, isNull, type SQL } from "drizzle-orm";
import { type Change, changeSettings } from "../../../db/changes.ts";
import { type Account, accounts } from "../../../db/schema/accounts.ts";
import type { Services } from "../../../db/services.ts";
import { ApiError } from "../../../platform/errors.ts";
import { STRIPE } from "../provider.ts";

const MAX_ATTEMPTS = 10;

export interface Proposal extends Pick<Change, "name" | "subjectId" | "details" | "statements"> {
  /** What else must still hold when it is stored. */
  readonly condition?: SQL;
}

class Overtaken extends Error {}

/**
 * Makes the change that `propose` works out from what is stored, if nothing else has changed the account
 * meanwhile, and otherwise asks again. This is what makes an event count once when its copies race.
 */
export async function changeAccount(
  services: Services,
  accountId: string,
  propose: (account: Account) => Promise<Proposal | undefined>,
): Promise<void> {
  const isLive = and(eq(accounts.id, accountId), isNull(accounts.deletedAt));
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const account = await services.db.select().from(accounts).where(isLive).get();
    const proposal = account && (await propose(account));
    if (!proposal) return;

    const condition = and(eq(accounts.version, account.version), proposal.condition);
    const onlyIf = { condition, otherwise: () => new Overtaken() };
    try {
      return await changeSettings(services, { ...proposal, accountId, actor: STRIPE, onlyIf });
    } catch (fault) {
      if (!(fault instanceof Overtaken)) throw fault;
    }
  }
  throw new ApiError("UNAVAILABLE", "The account keeps changing. Send the event again.");
}
