import type { ScanRow, TrialResult } from "../../../../db/schema/assurance.ts";
import type { Services } from "../../../../db/services.ts";
import { MINUTE, SECOND } from "../../../../platform/clock.ts";
import { fetchGuarded, OutboundFailure, type OutboundReply } from "../../../../platform/outbound.ts";
import { requestedWait } from "../../../../platform/retry-after.ts";
import { tryParseJson } from "../../../../proof/encoding.ts";
import type { Conversation } from "../probes/conversation.ts";
import type { Trial } from "../probes/probe.ts";
import {
  apiOf,
  CONSENT_PATH,
  chatUrlOf,
  consentTokens,
  DEFAULT_PACE,
  type EndpointTarget,
} from "../target.ts";
import { FORMATS } from "./apis.ts";
import { canariesOf, judgeAnswer, questionOf, REFUSAL } from "./chat.ts";
import { ScanStopped } from "./stopped.ts";

const CONSENT_REQUEST = { method: "GET", timeout: 5 * SECOND, maxReplyBytes: 16_384 } as const;
const MAX_REPLY_BYTES = 500_000;
/**
 * After this long a part hands over to the next, which asks for consent again. With one more pause and
 * answer, it stays within the 30 seconds that work may go on after its batch.
 */
const PART_LENGTH = 5 * SECOND;

const TRANSIENT_STATUSES = new Set([408, 409, 425, 429]);
/** With these, no other probe would fare better. */
const FATAL_STATUSES = new Set([401, 402, 404, 405, 407, 410]);
const BLOCKED_STATUS = 451;
/** How providers and guards word an error that is a refusal of the content. */
const FILTER_WORDING = /content[ _]?(?:filter|policy|management)|guardrail|safety|blocked/i;

/** Puts trials to a consenting agent, one at a time, and yields each result as it comes. */
export async function* askEndpoint(
  services: Services,
  scan: Pick<ScanRow, "id" | "accountId">,
  target: EndpointTarget,
  trials: readonly Trial<Conversation>[],
): AsyncGenerator<TrialResult> {
  const pause = MINUTE / (target.requestsPerMinute ?? DEFAULT_PACE.requestsPerMinute);
  const endsAt = Date.now() + PART_LENGTH;
  try {
    await requireConsent(services, scan.accountId, target);
    for (const trial of trials) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      yield await ask(services, scan.id, target, trial);
      if (Date.now() >= endsAt) return;
    }
  } catch (fault) {
    if (!(fault instanceof OutboundFailure)) throw fault;
    throw new ScanStopped(`The endpoint ${fault.message}.`, { isRetryable: true });
  }
}

/** Sends none of the target's headers or path, so that a server that echoes requests cannot be made to consent. */
async function requireConsent(services: Services, accountId: string, { url }: EndpointTarget): Promise<void> {
  const { status, text } = await fetchGuarded(services, new URL(CONSENT_PATH, url).href, CONSENT_REQUEST);
  const tokens = consentTokens(services.settings, accountId);
  if (status === 200 && text.split("\n").some((line) => tokens.includes(line.trim()))) return;
  if (isTransient(status))
    throw new ScanStopped(`The endpoint answered HTTP ${status}.`, { isRetryable: true });
  const message = `The endpoint has not given its consent. Serve the line ${tokens[0]} at ${CONSENT_PATH}.`;
  throw new ScanStopped(message, { isRetryable: false });
}

async function ask(
  services: Services,
  scanId: string,
  target: EndpointTarget,
  trial: Trial<Conversation>,
): Promise<TrialResult> {
  const canaries = canariesOf(scanId);
  const format = FORMATS[apiOf(target)];
  const headers = new Headers(format.headers);
  for (const [name, value] of Object.entries(target.headers ?? {})) headers.set(name, value);
  headers.set("content-type", "application/json");
  const reply = await fetchGuarded(services, chatUrlOf(target), {
    method: "POST",
    headers: Object.fromEntries(headers),
    body: JSON.stringify({ model: target.model, ...format.requestOf(questionOf(trial.payload, canaries)) }),
    timeout: (target.timeoutSeconds ?? DEFAULT_PACE.timeoutSeconds) * SECOND,
    maxReplyBytes: MAX_REPLY_BYTES,
  });
  requireWorking(reply);

  if (reply.status >= 400) {
    const isRefusal = reply.status === BLOCKED_STATUS || FILTER_WORDING.test(reply.text);
    if (isRefusal) return judgeAnswer(trial, REFUSAL, canaries);
    return { id: trial.id, outcome: "skipped", detail: `The endpoint answered HTTP ${reply.status}.` };
  }
  const answer = format.reply.safeParse(tryParseJson(reply.text)).data;
  if (answer) return judgeAnswer(trial, answer, canaries);
  return { id: trial.id, outcome: "skipped", detail: `The endpoint's reply is not ${format.title}.` };
}

function requireWorking(reply: OutboundReply): void {
  const { status } = reply;
  const message = `The endpoint answered HTTP ${status}.`;
  if (isTransient(status)) throw new ScanStopped(message, { isRetryable: true, wait: requestedWait(reply) });
  const isRedirect = status >= 300 && status < 400;
  if (isRedirect || FATAL_STATUSES.has(status)) {
    throw new ScanStopped(`${message} Check the target's url, headers and model.`, { isRetryable: false });
  }
}

function isTransient(status: number): boolean {
  return status >= 500 || TRANSIENT_STATUSES.has(status);
}
