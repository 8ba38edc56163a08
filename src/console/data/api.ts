import { createClient, type Gatehouse } from "../../client/client.ts";
import { PollingBudget } from "./budget.ts";
import { session } from "./session.ts";

export const budget = new PollingBudget();

export function clientWith(secret: () => string | undefined): Gatehouse {
  return createClient({
    baseUrl: location.origin,
    apiKey: secret,
    // The console shows an error at once and does not retry.
    retries: 0,
    async fetch(url, init) {
      const response = await fetch(url, init);
      budget.observe(response.headers, Date.now());
      return response;
    },
  });
}

/** The SDK, as whoever is logged in. */
export const api = clientWith(() => session.value.secret);
