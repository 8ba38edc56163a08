import type { Credential } from "../../src/db/schema/accounts.ts";
import type { Limits, Route } from "../../src/http/route.ts";
import { PLANS } from "../../src/plans/catalog.ts";
import { coreSettings } from "../../src/platform/settings/core.ts";
import { code, figure, section, table } from "./markdown.ts";

export function renderRateLimits(routes: readonly Route[]): string {
  const global = coreSettings.SERVICE_GLOBAL_RATE_LIMIT.parse(undefined);
  const rows = routes.flatMap(({ method, path, limits }) => {
    if (!limits) return [];
    const perAddress = limits.perAddress === undefined ? "" : figure(limits.perAddress);
    return [[code(`${method} ${path}`), perAddress, perKey(limits), inPlace(limits)]];
  });
  return section(
    "Rate limits",
    `One network address may make ${global} requests to the API in any minute. The routes below have further limits ` +
      "a minute, and related routes, such as the gateway's, share theirs. Where the last column applies, a call with a " +
      "valid key counts only there. The operator can raise the limits in [the settings](settings.md).",
    table(["Route", "For each address", "For each key", "For each key, instead"], rows),
  );
}

function perKey({ perKey: limit }: Limits): string {
  if (typeof limit !== "function") return limit === undefined ? "" : figure(limit);
  return Object.values(PLANS)
    .map(({ id, name }) => `${name} ${figure(limit(id))}`)
    .join(", ");
}

/** Asks the route's own rule about an agent's key, which may be waiting for an answer, and about a person's. */
function inPlace({ own }: Limits): string {
  const limitOf = (role: Credential["role"], query = ""): number | undefined =>
    own?.({ role } as Credential, new URL(`https://example.com/${query}`))?.limit;

  const ofAnyKey = limitOf("agent");
  if (ofAnyKey !== undefined) return figure(ofAnyKey);
  const cases = {
    "for a key that is not an agent's": limitOf("viewer"),
    "with `wait`": limitOf("agent", "?wait=1"),
  };
  return Object.entries(cases)
    .flatMap(([when, limit]) => (limit === undefined ? [] : `${figure(limit)} ${when}`))
    .join(", or ");
}
