import { createHmac } from "node:crypto";
import type { Attempt, Delivery, Receiver } from "../../../db/schema/webhooks.ts";
import type { Services } from "../../../db/services.ts";
import { isoTime, unixSeconds } from "../../../platform/clock.ts";
import { logFault } from "../../../platform/log.ts";
import { fetchGuarded, OutboundFailure, type OutboundReply } from "../../../platform/outbound.ts";
import { requestedWait } from "../../../platform/retry-after.ts";
import { secretOf, urlOf } from "../receivers.ts";
import { slackMessage } from "../slack/message.ts";
import { ATTEMPT_TIMEOUT } from "./schedule.ts";

export interface Outcome extends Attempt {
  /** The receiver's status code rules out a retry. */
  readonly isFinal?: boolean;
  readonly requestedWait?: number | undefined;
}

type AttemptResult = Omit<Outcome, "at" | "durationMs">;

/** Makes one attempt, and stores nothing. Whatever goes wrong is in the outcome. */
export async function send(services: Services, receiver: Receiver, delivery: Delivery): Promise<Outcome> {
  const at = Date.now();
  const verdict = await post(services, receiver, delivery).then(
    (reply) => resultOfReply(receiver, reply),
    (fault: unknown) => resultOfFault(delivery, fault),
  );
  return { at, durationMs: Date.now() - at, ...verdict };
}

async function post(services: Services, receiver: Receiver, delivery: Delivery): Promise<OutboundReply> {
  const { settings } = services;
  const { id, kind, at, data } = delivery;
  const secret = secretOf(settings, receiver);
  const isSlack = receiver.type === "slack";
  const body = JSON.stringify(
    isSlack
      ? slackMessage(delivery, settings.SERVICE_PUBLIC_URL ?? receiver.origin, {
          hasButtons: secret !== undefined,
        })
      : { event: kind, timestamp: isoTime(at), webhookId: receiver.id, data },
  );
  const headers = {
    "Content-Type": "application/json",
    "User-Agent": "Gatehouse-Webhooks",
    "X-Service-Delivery": id,
    "X-Service-Event": kind,
    // Slack's secret signs what Slack sends.
    ...(secret !== undefined && !isSlack && signatureHeaders(secret, body)),
  };
  const request = { method: "POST", headers, body, timeout: ATTEMPT_TIMEOUT, maxReplyBytes: 0 } as const;
  return fetchGuarded(services, urlOf(settings, receiver), request);
}

function signatureHeaders(secret: string, body: string): Record<string, string> {
  const sign = (text: string): string => createHmac("sha256", secret).update(text).digest("hex");
  const time = unixSeconds(Date.now());
  return {
    "X-Service-Signature": `sha256=${sign(body)}`,
    "X-Service-Signature-V2": `t=${time},v1=${sign(`${time}.${body}`)}`,
  };
}

function resultOfReply({ type }: Receiver, { status, headers }: OutboundReply): AttemptResult {
  if (status >= 200 && status < 300) return { statusCode: status, error: null };
  const remark = status >= 300 && status < 400 ? " Redirects are not followed." : "";
  const failure = { statusCode: status, error: `The receiver answered ${status}.${remark}` };
  if (type !== "slack") return failure;

  // Slack limits its rate with 429. Its other refusals, such as for an archived channel, are permanent.
  if (status === 429) return { ...failure, requestedWait: requestedWait({ headers }) };
  return { ...failure, isFinal: status >= 400 && status < 500 && status !== 408 };
}

function resultOfFault({ id }: Delivery, fault: unknown): AttemptResult {
  if (fault instanceof OutboundFailure) return { statusCode: null, error: `The receiver ${fault.message}.` };
  logFault("delivery.not_prepared", fault, { deliveryId: id });
  return { statusCode: null, error: "The service could not prepare the request. Its log has the cause." };
}
