import { type LimitScope, rateRefusals } from "../db/schema/notices.ts";
import { SECOND } from "../platform/clock.ts";
import { ExpiringCache } from "../platform/expiring-cache.ts";
import { logFault } from "../platform/log.ts";
import { hashSecret, secretIn, validCredential } from "./credentials.ts";
import type { Exchange } from "./exchange.ts";
import type { Route } from "./route.ts";

/** A flood of refused requests costs one write for each key in this time. */
const recentlyNoted = new ExpiringCache<true>({ capacity: 10_000, lifetime: 10 * SECOND });

/** Records, after the answer, that a rate limit has kept an agent from its decision. */
export function noteRateRefusal(
  exchange: Exchange,
  route: Route | undefined,
  scope: LimitScope,
  perMinute: number,
): void {
  const secret = secretIn(exchange.request);
  if (!route?.decides || !secret) return;
  const key = `${hashSecret(secret)}:${scope}`;
  if (recentlyNoted.get(key)) return;
  recentlyNoted.set(key, true);
  exchange.waitUntil(
    store(exchange, scope, perMinute).catch((fault: unknown) => logFault("refusal.not_noted", fault)),
  );
}

async function store(exchange: Exchange, scope: LimitScope, perMinute: number): Promise<void> {
  // An address that is over its limit must not be able to have guesses looked up.
  const credential = await validCredential(exchange, async () => false);
  if (!credential || credential.kind === "login") return;
  const latest = { perMinute, at: exchange.startedAt };
  await exchange.services.db
    .insert(rateRefusals)
    .values({ accountId: credential.accountId, credentialId: credential.id, scope, ...latest })
    .onConflictDoUpdate({
      target: [rateRefusals.accountId, rateRefusals.credentialId, rateRefusals.scope],
      set: latest,
    });
}
