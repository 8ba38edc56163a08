import { countAtAddress, type Window, type WindowState } from "../db/windows.ts";
import type { Caller } from "../decide/caller.ts";
import { PLANS } from "../plans/catalog.ts";
import { MINUTE, SECOND } from "../platform/clock.ts";
import { ApiError } from "../platform/errors.ts";
import { type ClientAddress, clientAddressOf } from "./client-address.ts";
import { validCredential } from "./credentials.ts";
import type { Exchange } from "./exchange.ts";
import { noteRateRefusal } from "./rate-refusals.ts";
import type { Route } from "./route.ts";

/** Of one address, for secrets that only D1 can tell from guesses. */
const LOOK_UPS_PER_MINUTE = 600;

export interface AddressCount {
  /** When the address next has room. */
  readonly roomAt: number;
  /** Present if the request counts here, in its account's object, in place of its address's and plan's windows. */
  readonly ownWindow?: Window;
}

/** Counts the request against its address, unless its credential is valid and has a window of its own. */
export async function limitAddress(exchange: Exchange, route: Route | undefined): Promise<AddressCount> {
  const { settings } = exchange.services;
  const limit = settings.SERVICE_GLOBAL_RATE_LIMIT;
  // These stand for a trusted address, and if the limiter cannot be reached.
  reportWindow(exchange, { limit, remaining: limit, resetsAt: exchange.startedAt + MINUTE });
  const address = clientAddressOf(exchange.request, settings);

  if (route?.limits?.own) {
    const credential = await validCredential(exchange, () => mayLookUp(exchange, address));
    const own = credential && route.limits.own(credential, exchange.url);
    if (own) {
      const name = `${credential.id}:own:${own.name ?? route.name}`;
      return { roomAt: 0, ownWindow: { name, limit: scaled(exchange, own.limit), countsRefusals: true } };
    }
  }
  if (address.isTrusted) return { roomAt: 0 };
  const global = { name: "global", limit, countsRefusals: true, onlyCounts: route?.limits?.passesGlobal };
  return take(exchange, route, address.bucket, [global, ...routeWindows(exchange, route)]);
}

async function mayLookUp(exchange: Exchange, { bucket, isTrusted }: ClientAddress): Promise<boolean> {
  if (isTrusted) return true;
  const window = { name: "look-ups", limit: scaled(exchange, LOOK_UPS_PER_MINUTE), countsRefusals: false };
  const answer = await countAtAddress(exchange.services.env, bucket, [window]);
  return answer.refusedBy === undefined;
}

async function take(
  exchange: Exchange,
  route: Route | undefined,
  bucket: string,
  windows: readonly Window[],
): Promise<AddressCount> {
  const { states, refusedBy, roomAt } = await countAtAddress(exchange.services.env, bucket, windows);
  if (refusedBy) {
    noteRateRefusal(exchange, route, "address", refusedBy.limit);
    throw tooManyRequests(exchange, refusedBy, roomAt);
  }
  if (states[0]) reportWindow(exchange, states[0]);
  return { roomAt };
}

/** Counts an attempt against a person, from any address. If it is refused, gives what makes the 429. */
export async function limitPerson(
  exchange: Exchange,
  person: string,
  perMinute: number,
): Promise<(() => ApiError) | undefined> {
  const window = { name: "attempts", limit: scaled(exchange, perMinute), countsRefusals: false };
  const { refusedBy, roomAt } = await countAtAddress(exchange.services.env, `person:${person}`, [window]);
  return refusedBy && (() => tooManyRequests(exchange, refusedBy, roomAt));
}

/** The windows that the account's object keeps for this request. */
export function accountWindows(
  exchange: Exchange,
  route: Route,
  caller: Caller,
  { ownWindow, purpose }: AddressCount & { readonly purpose: "deciding" | "other" },
): Window[] {
  if (ownWindow) return [ownWindow];
  const ofPlan = route.decides && purpose === "deciding" ? planWindows(exchange, caller) : [];
  return [...keyWindows(exchange, route, caller), ...ofPlan];
}

function keyWindows(exchange: Exchange, { name, limits }: Route, { account, credential }: Caller): Window[] {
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
function planWindows(exchange: Exchange, { account }: Caller): Window[] {
  const perMinute = PLANS[account.plan].requestsPerSecond * (MINUTE / SECOND);
  return [{ name: "plan", limit: scaled(exchange, perMinute), countsRefusals: false }];
}

/** The 429 for one of `accountWindows`. */
export function accountLimitReached(
  exchange: Exchange,
  route: Route,
  caller: Caller,
  window: WindowState,
  roomAt: number,
): ApiError {
  const isOfPlan = planWindows(exchange, caller).some(({ limit }) => limit === window.limit);
  noteRateRefusal(exchange, route, isOfPlan ? "plan" : "key", window.limit);
  return tooManyRequests(exchange, window, roomAt);
}

function tooManyRequests(exchange: Exchange, window: WindowState, roomAt: number): ApiError {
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
