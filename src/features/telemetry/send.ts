import * as z from "zod";
import type { Services } from "../../db/services.ts";
import { SECOND } from "../../platform/clock.ts";
import { fetchGuarded, OutboundFailure, type OutboundReply } from "../../platform/outbound.ts";
import { requestedWait } from "../../platform/retry-after.ts";
import type { Endpoint } from "./endpoint.ts";
import { exportRequest } from "./log-record.ts";

export const SEND_TIMEOUT = 10 * SECOND;
const MAX_REPLY_BYTES = 16_384;

export type Outcome =
  /** The first `taken` records have arrived, and the collector dropped `rejected` of those. */
  | { readonly taken: number; readonly rejected: number }
  | { readonly error: string; readonly requestedWait?: number | undefined };

const partialSuccessSchema = z.object({
  partialSuccess: z.object({ rejectedLogRecords: z.coerce.number().int().min(0) }),
});

/** Sends the records, or as many of the first as the collector's limit on a request allows. */
export async function sendRecords(
  services: Services,
  accountId: string,
  { url, headers: given }: Endpoint,
  records: readonly string[],
): Promise<Outcome> {
  const headers = new Headers(given);
  headers.set("Content-Type", "application/json");
  headers.set("User-Agent", "Gatehouse-OTLP");
  try {
    const deadline = Date.now() + SEND_TIMEOUT;
    for (let count = records.length; ; count = Math.ceil(count / 2)) {
      const reply = await fetchGuarded(services, url, {
        method: "POST",
        headers: Object.fromEntries(headers),
        body: exportRequest(accountId, records.slice(0, count)),
        timeout: SEND_TIMEOUT,
        maxReplyBytes: MAX_REPLY_BYTES,
      });
      const mayTryFewer = reply.status === 413 && count > 1 && Date.now() < deadline;
      if (!mayTryFewer) return outcomeOf(reply, count);
    }
  } catch (fault) {
    if (fault instanceof OutboundFailure) return { error: `The collector ${fault.message}.` };
    throw fault;
  }
}

/** OTLP has a client drop what gets a 400 or a 401. Here it waits, since a person can mend the cause. */
function outcomeOf({ status, headers, text }: OutboundReply, count: number): Outcome {
  if (status < 200 || status >= 300) {
    return { error: `The collector answered ${status}.`, requestedWait: requestedWait({ headers }) };
  }
  // A site that shows a page for any path would swallow the whole ledger.
  if (headers.get("content-type")?.includes("html")) {
    return { error: "The URL answered with a web page, so it is not a collector's." };
  }
  return { taken: count, rejected: Math.min(rejectedIn(text), count) };
}

function rejectedIn(reply: string): number {
  try {
    return partialSuccessSchema.parse(JSON.parse(reply)).partialSuccess.rejectedLogRecords;
  } catch {
    return 0;
  }
}
