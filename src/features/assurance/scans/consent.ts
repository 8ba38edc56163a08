import type { Services } from "../../../db/services.ts";
import { SECOND } from "../../../platform/clock.ts";
import { keyedHash } from "../../../platform/encryption.ts";
import { fetchGuarded } from "../../../platform/outbound.ts";
import type { Settings } from "../../../platform/settings.ts";

export const CONSENT_PATH = "/.well-known/gatehouse-scan";

const TIMEOUT = 5 * SECOND;
const MAX_FILE_BYTES = 16_384;

/** Not a secret. Serving it consents to the scans of this account only. */
export function consentToken(settings: Settings, accountId: string): string {
  return `ghscan_${keyedHash(settings, ["scan-consent", accountId]).slice(0, 40)}`;
}

/**
 * The status of the consent file, and whether a line of it is the account's token. None of the target's
 * headers and nothing of its path is sent, so a server that echoes requests cannot be made to consent.
 */
export async function readConsent(
  services: Services,
  accountId: string,
  targetUrl: string,
): Promise<{ status: number; isGiven: boolean }> {
  const { status, text } = await fetchGuarded(services, new URL(CONSENT_PATH, targetUrl).href, {
    method: "GET",
    timeout: TIMEOUT,
    maxReplyBytes: MAX_FILE_BYTES,
  });
  const token = consentToken(services.settings, accountId);
  return { status, isGiven: status === 200 && text.split("\n").some((line) => line.trim() === token) };
}
