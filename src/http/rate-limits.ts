import type { Window, WindowState } from "../../durable-objects/windows.ts";
import { PLANS } from "../plans/catalog.ts";
import { MINUTE, SECOND } from "../platform/clock.ts";
import { callAddressLimiter } from "../platform/objects.ts";
import { type Caller, validCredential } from "./caller.ts";
import { type ClientAddress, clientAddressOf } from "./client-address.ts";
import type { Exchange } from "./context.ts";
import { ApiError } from "./errors.ts";
import type { Route } from "./route.ts";

/** Of one address, for secrets that only D1 can tell from guesses. */
const LOOK_UPS_PER_MINUTE = 600;

export interface Counted {
  /** When the request's windows next have room. */
  readonly roomAt: number;
  /** The 429, if one of them was full. */
  readonly refusal?: ApiError;
  /** Whether the window was a valid credential's own. */
  readonly isOwn?: true;
}

/** Counts the request against its credential's own window, or else against its address. */
export async function limitRequest(exchange: Exchange, route: Route | undefined): Promise<Counted> {
  const { settings } = exchange.services;
  const limit = settings.SERVICE_GLOBAL_RATE_LIMIT;
  // These stand for a trusted address, and if the limiter cannot be reached.
  reportWindow(exchange, { limit, remaining: limit, resetsAt: exchange.startedAt + MINUTE });
  const address = clientAddressOf(exchange.request, settings);

  if (route?.limits?.own) {
    const credential = await validCredential(exchange, () => mayLookUp(exchange, address));
    const own = credential && route.limits.own(credential, exchange.url);
    if (own) {
      const window = {
        name: own.name ?? route.name,
        limit: scaled(exchange, own.limit),
        countsRefusals: true,
      };
      return { ...(await take(exchange, `credential:${credential.id}`, [window])), isOwn: true };
    }
  }
  if (address.isTrusted) return { roomAt: 0 };
  const global = { name: "global", limit, countsRefusals: true, onlyCounts: route?.limits?.passesGlobal };
  return take(exchange, address.bucket, [global, ...routeWindows(exchange, route)]);
}

async function mayLookUp(exchange: Exchange, { bucket, isTrusted }: ClientAddress): Promise<boolean> {
  if (isTrusted) return true;
  const window = { name: "look-ups", limit: scaled(exchange, LOOK_UPS_PER_MINUTE), countsRefusals: false };
  const answer = await callAddressLimiter(exchange.services.env, bucket, (limiter) => limiter.take([window]));
  return answer.refusedBy === undefined;
}

async function take(exchange: Exchange, bucket: string, windows: readonly Window[]): Promise<Counted> {
  const { states, refusedBy, roomAt } = await callAddressLimiter(exchange.services.env, bucket, (limiter) =>
    limiter.take(windows),
  );
  if (refusedBy) return { roomAt, refusal: tooManyRequests(exchange, refusedBy, roomAt) };
  if (states[0]) reportWindow(exchange, states[0]);
  return { roomAt };
}

export function keyWindows(
  exchange: Exchange,
  { name, limits }: Route,
  { account, credential }: Caller,
): Window[] {
  if (limits?.perKey === undefined) return [];
  const perKey = typeof limits.perKey === "number" ? limits.perKey : limits.perKey(account.plan);
  return [
    {
      name: `${credential.id}:${limits.window ?? name}`,
      limit: scaled(exchange, perKey),
      countsRefusals: true,
    },
  ];
}

/** Refusals do not count here, or one runaway key would shut out the account's others. */
export function planWindows(exchange: Exchange, { account }: Caller): Window[] {
  const perMinute = PLANS[account.plan].requestsPerSecond * (MINUTE / SECOND);
  return [{ name: "plan", limit: scaled(exchange, perMinute), countsRefusals: false }];
}

export function tooManyRequests(exchange: Exchange, window: WindowState, roomAt: number): ApiError {
  const retryAfter = Math.max(Math.ceil((roomAt - Date.now()) / SECOND), 1);
  reportWindow(exchange, window);
  exchange.responseHeaders.set("Retry-After", String(retryAfter));
  const message = `The limit of ${window.limit} requests a minute has been reached. Wait ${retryAfter} s.`;
  return new ApiError("RATE_LIMIT_EXCEEDED", message, { retryAfter });
}

function routeWindows(exchange: Exchange, route: Route | undefined): Window[] {
  if (route?.limits?.perAddress === undefined) return [];
  const { window = route.name, perAddress } = route.limits;
  return [{ name: `route:${window}`, limit: scaled(exchange, perAddress), countsRefusals: true }];
}

function scaled({ services }: Exchange, limit: number): number {
  return Math.max(Math.round(limit * services.settings.SERVICE_RATE_LIMIT_MULTIPLIER), 1);
}

function reportWindow({ responseHeaders }: Exchange, { limit, remaining, resetsAt }: WindowState): void {
  responseHeaders.set("x-ratelimit-limit", String(limit));
  responseHeaders.set("x-ratelimit-remaining", String(remaining));
  responseHeaders.set("x-ratelimit-reset", String(Math.ceil(resetsAt / SECOND)));
}
