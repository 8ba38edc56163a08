import { GatehouseError } from "./errors.ts";
import type { CallOptions, RouteEntry } from "./operations.ts";
import { place } from "./request.ts";
import { readError } from "./response.ts";
import { delayAfter, mayRetry, sleep } from "./retry.ts";
import { API_VERSION } from "./routes.generated.ts";

export interface ClientOptions {
  /** Such as `http://127.0.0.1:8787`. */
  readonly baseUrl: string | undefined;
  /** A key or a login's token. A function is asked before each call. */
  readonly apiKey?: string | undefined | (() => string | undefined);
  /** By default the version that the types describe. */
  readonly apiVersion?: string;
  /** Sent with every call, such as `x-model-key`. */
  readonly headers?: Readonly<Record<string, string>>;
  /** For each attempt. 45 seconds by default. */
  readonly timeoutMs?: number;
  /** Attempts after the first. 2 by default. */
  readonly retries?: number;
  /** A longer `Retry-After` fails the call at once. A minute, the longest rate window, by default. */
  readonly maxRetryAfterMs?: number;
  readonly fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

type Reader<Answer> = (response: Response) => Answer | Promise<Answer>;

const DEFAULT_TIMEOUT_MS = 45_000;
const DEFAULT_RETRIES = 2;
const DEFAULT_MAX_RETRY_AFTER_MS = 60_000;

/** Sends one call, as often as is safe, and gives what `read` makes of its successful response. */
export class Transport {
  readonly #options: ClientOptions;
  readonly #baseUrl: string;

  constructor(options: ClientOptions) {
    const { baseUrl = "" } = options;
    if (!/^https?:\/\/[^/?#\s][^?#\s]*$/i.test(baseUrl.trim())) {
      throw new TypeError(`baseUrl must be an address such as http://127.0.0.1:8787, not "${baseUrl}".`);
    }
    this.#options = options;
    this.#baseUrl = baseUrl.trim().replace(/\/+$/, "");
  }

  async send<Answer>(
    route: RouteEntry,
    input: object,
    call: CallOptions,
    read: Reader<Answer>,
  ): Promise<Answer> {
    const { target, body } = place(route, input);
    // A redirect would hand the key to whoever it names.
    const init = {
      method: route.method,
      headers: this.#headers(route, call),
      body,
      redirect: "manual",
    } as const;
    if (body !== undefined) init.headers.set("content-type", "application/json");

    const { maxRetryAfterMs = DEFAULT_MAX_RETRY_AFTER_MS } = this.#options;
    const retries = call.retries ?? this.#options.retries ?? DEFAULT_RETRIES;
    const isRepeatable = route.method === "GET" || route.idempotent === true;
    for (let retry = 0; ; retry++) {
      try {
        return await this.#attempt(this.#baseUrl + target, init, call, read);
      } catch (error) {
        if (!(error instanceof GatehouseError) || retry >= retries) throw error;
        if (!mayRetry(error, isRepeatable) || (error.retryAfter ?? 0) * 1000 > maxRetryAfterMs) throw error;
        await sleep(delayAfter(error, retry), call.signal);
      }
    }
  }

  #headers(route: RouteEntry, call: CallOptions): Headers {
    const { apiKey, apiVersion = API_VERSION } = this.#options;
    const headers = new Headers({ "api-version": apiVersion });
    const key = (typeof apiKey === "function" ? apiKey() : apiKey)?.trim();
    // `Headers` would refuse it too, but with the key in its message.
    if (key && /[^ -~]/.test(key))
      throw new TypeError("The key holds a character that no key has. Copy it again.");
    if (key) headers.set("x-api-key", key);
    // The answer to a write is short, and unpacking it would take Node longer than all the rest of the call.
    if (route.method !== "GET") headers.set("accept-encoding", "identity");
    if (route.idempotent) headers.set("idempotency-key", call.idempotencyKey ?? randomKey());
    for (const [name, value] of Object.entries({ ...this.#options.headers, ...call.headers })) {
      headers.set(name, value);
    }
    return headers;
  }

  async #attempt<Answer>(
    url: string,
    init: RequestInit,
    call: CallOptions,
    read: Reader<Answer>,
  ): Promise<Answer> {
    const timeoutMs = call.timeoutMs ?? this.#options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    // Unlike `AbortSignal.timeout`, it can be cancelled, so it does not cut off a body that the caller streams.
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), timeoutMs);
    const signal = call.signal ? AbortSignal.any([call.signal, deadline.signal]) : deadline.signal;
    try {
      const response = await (this.#options.fetch ?? fetch)(url, { ...init, signal });
      if (!response.ok) throw await readError(response);
      return await read(response);
    } catch (cause) {
      call.signal?.throwIfAborted();
      if (cause instanceof GatehouseError) throw cause;
      throw deadline.signal.aborted
        ? new GatehouseError("TIMEOUT", `${this.#baseUrl} did not answer within ${timeoutMs} ms.`)
        : new GatehouseError("UNREACHABLE", `${this.#baseUrl} cannot be reached.`, { cause });
    } finally {
      clearTimeout(timer);
    }
  }
}

/** Browsers withhold `crypto.randomUUID` from pages served over plain HTTP. */
function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
