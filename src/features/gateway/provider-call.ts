import * as z from "zod";
import type { ModelUse } from "../../db/records.ts";
import { recordActivity } from "../../decide/activity.ts";
import {
  CHAT_PATH,
  Circuit,
  chatUsage,
  lineOf,
  type Model,
  ModelFailure,
  NO_TOKENS,
  post,
  readJson,
} from "../../decide/model/index.ts";
import { ApiError } from "../../platform/errors.ts";
import { ProviderError, providerError } from "./errors.ts";
import { valuesOf } from "./replies.ts";
import { MAX_REPLY_LENGTH } from "./reply-limits.ts";
import { type ChatContext, labelsOf } from "./request.ts";

const remarks = z.object({ error: z.unknown().optional(), usage: chatUsage.optional().catch(undefined) });

/** One call to the provider. However it ends, the circuit breaker and the ledger hear of it once. */
export class ProviderCall {
  readonly #context: ChatContext;
  readonly #model: Model;
  readonly #circuit: Circuit;
  readonly #hangUp = new AbortController();
  readonly #signal: AbortSignal;
  #tokens = NO_TOKENS;

  constructor(context: ChatContext, model: Model) {
    this.#context = context;
    this.#model = model;
    this.#circuit = new Circuit("gateway", lineOf(model));
    const timeout = AbortSignal.timeout(context.services.settings.SERVICE_GATEWAY_TIMEOUT_MS);
    this.#signal = AbortSignal.any([timeout, this.#hangUp.signal]);
    context.request.signal.addEventListener("abort", () => this.hangUp());
  }

  /** Resolves once the provider has accepted the request. Clients retry by themselves, so this does not. */
  async send(): Promise<Response> {
    if (!this.#circuit.admit()) throw this.#paused();
    try {
      const body = providerBodyOf(this.#context, this.#model);
      const response = await post(this.#model, { path: CHAT_PATH, body }, this.#signal);
      if (response.ok) return response;
      const retryAfter = response.headers.get("retry-after");
      if (retryAfter) this.#context.responseHeaders.set("retry-after", retryAfter);
      throw providerError(
        this.#model,
        response.status,
        await readJson(response, MAX_REPLY_LENGTH, this.#signal),
      );
    } catch (thrown) {
      throw await this.#failed(thrown);
    }
  }

  /** Hands the reply's JSON values to `consume`, and ends the call when that is done. */
  async read<Result>(
    response: Response,
    consume: (values: AsyncGenerator<unknown>) => Promise<Result>,
  ): Promise<Result> {
    const result = await consume(this.#checkedValues(response)).catch(async (thrown: unknown) => {
      throw await this.#failed(thrown);
    });
    this.#circuit.succeeded();
    await recordUse(this.#context, this.#model, { outcome: "answered", ...this.#tokens });
    return result;
  }

  /** Nobody will read any more, so the provider should stop spending tokens. */
  hangUp(): void {
    this.#hangUp.abort();
  }

  /** An error can come inside a 200. */
  async *#checkedValues(response: Response): AsyncGenerator<unknown> {
    for await (const value of valuesOf(response, this.#signal)) {
      const { error, usage } = remarks.safeParse(value).data ?? {};
      this.#tokens = usage ?? this.#tokens;
      if (error) throw providerError(this.#model, response.status, value);
      yield value;
    }
  }

  async #failed(thrown: unknown): Promise<unknown> {
    if (isAboutThisRequest(thrown)) this.#circuit.succeeded();
    else if (!this.#hangUp.signal.aborted) this.#circuit.failed(thrown);
    this.hangUp();
    await recordUse(this.#context, this.#model, { outcome: "failed", ...this.#tokens });
    return thrown instanceof ModelFailure ? new ApiError("UPSTREAM_ERROR", thrown.message) : thrown;
  }

  #paused(): ApiError {
    const { retryAfter } = this.#circuit.status();
    this.#context.responseHeaders.set("retry-after", String(retryAfter));
    const message = `${this.#circuit.paused().message} Try again in ${retryAfter} seconds.`;
    return new ApiError("UNAVAILABLE", message, { retryAfter });
  }
}

/** The provider works, and another request may fare better. */
function isAboutThisRequest(thrown: unknown): boolean {
  if (thrown instanceof ModelFailure) return thrown.blame === "input";
  return thrown instanceof ProviderError && thrown.isRefusal;
}

/** Appends a call's tokens to the ledger. They are spent already, so nothing may refuse this. */
async function recordUse(context: ChatContext, model: Model, use: ModelUse): Promise<void> {
  const { admission, requestId } = context;
  const activity = { kind: "gateway", name: "gateway.called", subjectId: requestId, model: use } as const;
  const details = { model: model.name, keyOwner: model.keyOwner };
  await admission.transact(({ caller, commit }) =>
    commit({ entries: [recordActivity(caller, activity, labelsOf(context), details)], isAfterTheFact: true }),
  );
}

/** Routers read other members as a choice of model, tariff or address, which is the key's owner's to make. */
const SENT_WITH_OPERATOR_KEY = new Set([
  "messages",
  "tools",
  "tool_choice",
  "parallel_tool_calls",
  "functions",
  "function_call",
  "response_format",
  "stream",
  "stream_options",
  "max_completion_tokens",
  "max_tokens",
  "n",
  "stop",
  "seed",
  "temperature",
  "top_p",
  "top_k",
  "frequency_penalty",
  "presence_penalty",
  "logit_bias",
  "logprobs",
  "top_logprobs",
  "reasoning_effort",
  "verbosity",
  "prediction",
  "metadata",
  "user",
]);

/** The request as the provider gets it. */
function providerBodyOf({ body, sentBody }: ChatContext, model: Model): object {
  const members = Object.entries(sentBody as object).filter(
    ([name]) => model.keyOwner === "caller" || SENT_WITH_OPERATOR_KEY.has(name),
  );
  // A stream reports its tokens only when asked to.
  const usage = body.stream && { stream_options: { ...body.stream_options, include_usage: true } };
  return { ...Object.fromEntries(members), model: model.name, ...usage };
}
