import { and, eq } from "drizzle-orm";
import { subjectsOf, type Withdrawal } from "../../db/account/withdrawals.ts";
import { type Database, isAmong, type Statement } from "../../db/database.ts";
import { credentials } from "../../db/schema/accounts.ts";
import { receivers } from "../../db/schema/webhooks.ts";
import { slackCredentialsOf } from "./slack/identity.ts";

export function disconnectAgain(db: Database, accountId: string, undone: readonly Withdrawal[]): Statement[] {
  const isGone = isAmong(receivers.id, subjectsOf(undone, "webhook.deleted", "slack.disconnected"));
  const hasLeftSlack = undone.some(({ name }) => name === "slack.disconnected");
  const isUnlinked = hasLeftSlack
    ? undefined
    : isAmong(credentials.memberId, subjectsOf(undone, "slack.user_unlinked"));
  return [
    db.delete(receivers).where(and(eq(receivers.accountId, accountId), isGone)),
    db.delete(credentials).where(and(slackCredentialsOf(accountId), isUnlinked)),
  ];
}
