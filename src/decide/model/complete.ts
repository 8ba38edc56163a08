import { HOUR } from "../../platform/clock.ts";
import { ExpiringCache } from "../../platform/expiring-cache.ts";
import { requestedWait } from "../../platform/retry-after.ts";
import type { Effort, ProviderName } from "../../platform/settings/model.ts";
import { accessFailure, regionFailure } from "./access.ts";
import { ModelFailure } from "./failure.ts";
import { lineOf, type Model } from "./model.ts";
import { anthropic } from "./providers/anthropic.ts";
import { openai } from "./providers/openai.ts";
import type { Completion, Prompt, Provider } from "./providers/provider.ts";
import { type ProviderRequest, post, readJson } from "./transport.ts";

const PROVIDERS: Record<ProviderName, Provider> = { openai, anthropic };

const MAX_REPLY_LENGTH = 200_000;
const RETRY_WAIT = 200;
/** A retry that must wait for more than this share of the time left would hardly finish. */
const MAX_WAIT_SHARE = 0.25;

const TRANSIENT_STATUSES = new Set([408, 409, 429]);
const BAD_PARAMETER_STATUSES = new Set([400, 422]);
const BAD_INPUT_STATUSES = new Set([...BAD_PARAMETER_STATUSES, 413]);

/** The models that were found to take no effort parameter. Their names do not tell. */
const withoutEffort = new ExpiringCache<true>({ capacity: 10_000, lifetime: HOUR });

interface Deadline {
  readonly at: number;
  readonly signal: AbortSignal;
}

interface Reply {
  readonly ok: boolean;
  readonly status: number;
  readonly body: unknown;
}

/** Puts a prompt to a model, within its time-out, or throws a `ModelFailure`. */
export async function complete(model: Model, prompt: Prompt): Promise<Completion> {
  const { ok, status, body } = await askWithEffort(model, prompt);
  if (!ok) throw failureOf(status, body);

  const reply = PROVIDERS[model.provider].reply.safeParse(body);
  if (!reply.success) throw new ModelFailure(`sent a reply that is not in the ${model.provider} format`);
  return reply.data;
}

/** A model that does not reason refuses the parameter, and each server words that in its own way. */
async function askWithEffort(model: Model, prompt: Prompt): Promise<Reply> {
  const deadline = { at: Date.now() + model.timeout, signal: AbortSignal.timeout(model.timeout) };
  const ask = async (effort: Effort | undefined): Promise<Reply> => {
    const request = PROVIDERS[model.provider].request(model.name, prompt, effort);
    const response = await postWithRetry(model, request, deadline);
    const body = await readJson(response, MAX_REPLY_LENGTH, deadline.signal);
    return { ok: response.ok, status: response.status, body };
  };

  const line = lineOf(model);
  const effort = withoutEffort.get(line) ? undefined : model.effort;
  const first = await ask(effort);
  if (effort === undefined || !BAD_PARAMETER_STATUSES.has(first.status)) return first;

  const second = await ask(undefined);
  if (second.ok) withoutEffort.set(line, true);
  return second;
}

async function postWithRetry(
  model: Model,
  request: ProviderRequest,
  { at, signal }: Deadline,
): Promise<Response> {
  const response = await post(model, request, signal);
  const isTransient = response.status >= 500 || TRANSIENT_STATUSES.has(response.status);
  const wait = requestedWait(response) ?? RETRY_WAIT;
  if (!isTransient || wait > (at - Date.now()) * MAX_WAIT_SHARE) return response;

  await response.body?.cancel();
  await new Promise((resolve) => setTimeout(resolve, wait));
  return post(model, request, signal);
}

function failureOf(status: number, body: unknown): ModelFailure {
  const ofRegion = regionFailure(status, body);
  if (ofRegion) return ofRegion;
  if (status === 401) return new ModelFailure("refused the key (HTTP 401)");
  if (status === 403) return accessFailure(body);
  if (BAD_INPUT_STATUSES.has(status))
    return new ModelFailure(`refused the request (HTTP ${status})`, "input");
  if (status === 429) return new ModelFailure("is rate-limited (HTTP 429)");
  return new ModelFailure(`failed with HTTP ${status}`);
}
