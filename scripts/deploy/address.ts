import { SECOND } from "../../src/platform/clock.ts";
import type { Wrangler } from "../wrangler.ts";
import { putSecrets } from "./worker.ts";

export const PUBLIC_URL = "SERVICE_PUBLIC_URL";

/**
 * Keeps the secret `SERVICE_PUBLIC_URL` from holding links on workers.dev. It moves to the custom domain
 * that was deployed. Failing one it is deleted, so that links follow a domain added in the dashboard.
 */
export async function unpinWorkersDev(
  wrangler: Wrangler,
  url: string,
  report: (line: string) => void,
): Promise<void> {
  const linked = await originOfLinks(url);
  if (!isWorkersDev(linked)) {
    report(`Links point at ${linked}. To change that: npx wrangler secret put ${PUBLIC_URL}`);
  } else if (isWorkersDev(url)) {
    await wrangler(["secret", "delete", PUBLIC_URL]);
  } else {
    await putSecrets(wrangler, { [PUBLIC_URL]: url });
    report(`Links now point at ${url}, in place of ${linked}.`);
  }
}

function isWorkersDev(url: string): boolean {
  return new URL(url).hostname.endsWith(".workers.dev");
}

/** Cloudflare never shows a secret, but the catalog's links are made from this one. */
async function originOfLinks(url: string): Promise<string> {
  const response = await fetch(`${url}/api/billing/plans`, { signal: AbortSignal.timeout(10 * SECOND) });
  const { plans = [] } = await response.json<{ plans?: { checkoutUrl?: string | null }[] }>();
  const link = plans.find(({ checkoutUrl }) => checkoutUrl)?.checkoutUrl;
  if (!link) throw new Error(`The Worker is deployed, but ${response.url} answers ${response.status}.`);
  return new URL(link).origin;
}
