import { sign } from "node:crypto";
import { SECOND } from "../../../platform/clock.ts";
import { ApiError } from "../../../platform/errors.ts";
import type { Settings } from "../../../platform/settings.ts";
import { tryParseJson } from "../../../proof/encoding.ts";
import { checkRekorEntry, type RekorEntry, rekorDigest, rekorEntrySchema } from "../../../proof/rekor.ts";
import { rekorIdentityOf } from "./rekor-key.ts";

/** Rekor answers only once its next checkpoint is out, and asks clients to allow 20 seconds or more. */
const TIMEOUT = 30 * SECOND;

/** The answer of a log that has been replaced, as the public one is about twice a year. */
const FROZEN = 405;

/** Enters the hash of a checkpoint in a Rekor v2 log, and gives its answer once that has been checked. */
export async function submitToRekor(
  settings: Settings,
  url: string,
  checkpoint: string,
): Promise<RekorEntry> {
  const { privateKey, publicKey } = rekorIdentityOf(settings);
  const signature = {
    content: sign("sha256", Buffer.from(checkpoint), privateKey).toString("base64"),
    verifier: { publicKey: { rawBytes: publicKey }, keyDetails: "PKIX_ECDSA_P256_SHA_256" },
  };
  const request = { hashedRekordRequestV002: { digest: rekorDigest(checkpoint), signature } };

  const entry = rekorEntrySchema.safeParse(await post(`${url}/api/v2/log/entries`, request)).data;
  if (!entry) throw rekorFailed("its answer is not a log entry");
  const fault = checkRekorEntry(entry, checkpoint, settings.SERVICE_REKOR_KEY).find(
    ({ status }) => status === "failed",
  );
  if (fault) throw rekorFailed(`its answer fails the check "${fault.name}"`);
  return entry;
}

/** The URL is the operator's, not a user's, so it may be a private one. */
async function post(url: string, body: object): Promise<unknown> {
  const unreachable = (): never => {
    throw rekorFailed(`it could not be reached, or took more than ${TIMEOUT / SECOND} seconds`);
  };
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json" },
    body: JSON.stringify(body),
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT),
  }).catch(unreachable);
  const text = await response.text().catch(unreachable);
  if (response.status === FROZEN) {
    const advice = "The operator has to set SERVICE_REKOR_URL and SERVICE_REKOR_KEY to the current log.";
    throw rekorFailed("that log is frozen and takes no more entries", advice);
  }
  if (!response.ok) throw rekorFailed(`it answered ${response.status}`);
  return tryParseJson(text);
}

function rekorFailed(why: string, advice = "Anchor again to retry."): ApiError {
  const message = `The root is in the built-in log, but not in Rekor: ${why}. ${advice}`;
  return new ApiError("UPSTREAM_ERROR", message);
}
