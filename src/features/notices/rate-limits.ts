import { and, desc, eq, gt, isNull } from "drizzle-orm";
import { type Account, credentials } from "../../db/schema/accounts.ts";
import { type LimitScope, rateRefusals } from "../../db/schema/notices.ts";
import type { Services } from "../../db/services.ts";
import { isoTime, MINUTE } from "../../platform/clock.ts";
import { formatCount, listSome, type Notice } from "./notice.ts";
import { upgradeFor } from "./plan.ts";

const COUNTED: Readonly<Record<LimitScope, string>> = {
  address: "from one address",
  key: "with one key",
  plan: "on this plan",
};

const REMEDIES: Readonly<Record<Exclude<LimitScope, "plan">, string>> = {
  address: "Slow the agents down, or have whoever runs this service trust their address",
  key: "Slow the agents down, or give each a key of its own",
};

/** One for each kind of limit that has refused a key within the last minute. */
export async function rateLimitNotices(services: Services, account: Account): Promise<Notice[]> {
  const { scope, perMinute, at } = rateRefusals;
  const refusals = await services.db
    .select({ scope, perMinute, at, keyName: credentials.name })
    .from(rateRefusals)
    .innerJoin(credentials, eq(credentials.id, rateRefusals.credentialId))
    .where(
      and(eq(rateRefusals.accountId, account.id), gt(at, Date.now() - MINUTE), isNull(credentials.revokedAt)),
    )
    .orderBy(desc(at));

  return [...Map.groupBy(refusals, (refusal) => refusal.scope)].flatMap(([scope, ofScope]) => {
    const [latest] = ofScope;
    if (!latest) return [];
    const keys = listSome(ofScope.map(({ keyName }) => `“${keyName}”`));
    return {
      kind: "rate_limited",
      stopsAgents: true,
      title: "Agents are hitting a rate limit",
      cause: `Requests by ${keys} got a 429 for going over ${formatCount(latest.perMinute)} a minute ${COUNTED[scope]}. Requests within the limit are still answered.`,
      until: isoTime(latest.at + MINUTE),
      ...(scope === "plan"
        ? upgradeFor(services, account)
        : { remedy: REMEDIES[scope], consolePath: "/console/keys" }),
    };
  });
}
