import { useEffect } from "preact/hooks";
import { GatehouseError } from "../../client/errors.ts";
import type { Input, OperationName, Output } from "../../client/index.ts";
import { api, budget } from "./api.ts";
import { endSession, session } from "./session.ts";
import { Store, useStore } from "./store.ts";

/** An answer younger than this is shown again without asking. */
const FRESH_MS = 2000;
const TICK_MS = 1000;
const MAX_REMEMBERED = 100;

/** After a failed refresh it has both: the last good data, and the error. */
export interface Query<Data> {
  readonly data?: Data | undefined;
  readonly error?: unknown;
  readonly reload: () => Promise<void>;
}

export interface QueryOptions<Data> {
  /** Seconds between refreshes, as far as the budget allows. A function ends them by giving nothing. */
  readonly every?: number | ((data: Data) => number | undefined) | undefined;
  /** Loads nothing while true. */
  readonly skip?: boolean;
  /** The service counts it apart from the address, so it is refreshed also while that is over its limit. */
  readonly hasOwnWindow?: boolean;
}

/** One thing that the console reads, shared by all the components that show it. */
class Source<Data> {
  readonly state = new Store<Omit<Query<Data>, "reload">>({});
  readonly #load: () => Promise<Data>;
  watchers = 0;
  askedAt = 0;
  isLoading = false;
  #latest = 0;

  constructor(load: () => Promise<Data>) {
    this.#load = load;
  }

  readonly reload = async (): Promise<void> => {
    const attempt = ++this.#latest;
    const { secret } = session.value;
    this.askedAt = Date.now();
    this.isLoading = true;
    const next = await this.#load().then(
      (data) => ({ data, error: undefined }),
      (error: unknown) => ({ data: isPassing(error) ? this.state.value.data : undefined, error }),
    );
    if (attempt !== this.#latest || secret !== session.value.secret) return;
    this.isLoading = false;
    if (statusOf(next.error) === 401) endSession("lapsed");
    else this.state.set(next);
  };
}

const sources = new Map<string, Source<unknown>>();
session.subscribe(() => sources.clear());

function statusOf(error: unknown): number | undefined {
  return error instanceof GatehouseError ? error.status : undefined;
}

/** Whether asking again could help. */
export function isPassing(error: unknown): boolean {
  const status = statusOf(error);
  return status === undefined || status === 429 || status >= 500;
}

function sourceOf<Data>(key: string, load: () => Promise<Data>): Source<Data> {
  if (!sources.has(key)) {
    const [oldestUnwatched = ""] = [...sources].find(([, { watchers }]) => watchers === 0) ?? [];
    if (sources.size >= MAX_REMEMBERED) sources.delete(oldestUnwatched);
    sources.set(key, new Source<unknown>(load));
  }
  return sources.get(key) as Source<Data>;
}

function poll(source: Source<unknown>, seconds: number, hasOwnWindow: boolean): void {
  const now = Date.now();
  const isDue = now - source.askedAt >= seconds * 1000 && !source.isLoading;
  if (isDue && !document.hidden && budget.take(now, { hasOwnWindow })) void source.reload();
}

/** Reads with any function. `key` must name all that `load` depends on. */
export function useLoad<Data>(
  key: string,
  load: () => Promise<Data>,
  { every, skip = false, hasOwnWindow = false }: QueryOptions<Data> = {},
): Query<Data> {
  const source = sourceOf(key, load);
  const { data, error } = useStore(source.state);
  const seconds = typeof every === "function" ? data && every(data) : every;
  const isFinal = error !== undefined && !isPassing(error);

  useEffect(() => {
    if (skip) return;
    source.watchers++;
    if (Date.now() - source.askedAt > FRESH_MS) void source.reload();
    return () => {
      source.watchers--;
    };
  }, [source, skip]);

  useEffect(() => {
    if (skip || isFinal || typeof seconds !== "number") return;
    const timer = setInterval(() => poll(source, seconds, hasOwnWindow), TICK_MS);
    return () => clearInterval(timer);
  }, [source, skip, isFinal, seconds, hasOwnWindow]);

  return { data, error, reload: source.reload };
}

/** Reads one of the SDK's operations. */
export function useQuery<Name extends OperationName>(
  name: Name,
  input: Input<Name>,
  options?: QueryOptions<Output<Name>>,
): Query<Output<Name>> {
  const call = api[name] as (input: Input<Name>) => Promise<Output<Name>>;
  return useLoad(`${name} ${JSON.stringify(input)}`, () => call(input), options);
}

/** After a change: reloads what is on the screen, and has the rest reloaded when it next is. */
export async function refreshAll(): Promise<void> {
  const all = [...sources.values()];
  for (const source of all) source.askedAt = 0;
  await Promise.all(all.filter(({ watchers }) => watchers > 0).map(({ reload }) => reload()));
}
