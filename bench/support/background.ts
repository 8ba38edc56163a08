import type { LocalAccount } from "../../src/local/account.ts";
import type { Runtime } from "../../src/local/runtime.ts";

/** Resolves once the account's decisions are in D1, and the detectors and roll-ups have seen them all. */
export async function finishBackgroundWork(
  { url, miniflare }: Runtime,
  account: LocalAccount,
): Promise<void> {
  const db = await miniflare.getD1Database("DB");
  do {
    // This read does the work that is waiting, which saves the pause before the queue would.
    const response = await fetch(`${url}/api/v2/anomalies?limit=1`, {
      headers: { "x-api-key": account.ownerKey },
    });
    if (!response.ok) throw new Error(`Reading answered ${response.status}: ${await response.text()}`);
    await response.bytes();
  } while (await db.prepare("SELECT 1 FROM cursors WHERE followed < size").first());
}
