import { keyedHash } from "./encryption.ts";
import type { Settings } from "./settings.ts";

/** Lets an erasure find a row that outlasts retention and so may not name its customer. The id is masked. */
export function customerKeyOf(settings: Settings, accountId: string, storedCustomerId: string): string {
  return keyedHash(settings, ["customer", accountId, storedCustomerId]);
}
