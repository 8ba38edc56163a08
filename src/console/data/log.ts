import type { Input, LogEntry } from "../../client/index.ts";
import { api } from "./api.ts";
import { type Query, type QueryOptions, useLoad } from "./query.ts";

/** Each counts against the viewer's rate limit. */
const MAX_REQUESTS = 5;

export interface LogPage {
  readonly entries: readonly LogEntry[];
  readonly nextCursor: string | undefined;
}

type LogQuery = Input<"listLogs"> & { readonly limit: number };

/** A search of a long history comes in short or empty pages, so this reads on until it has a full one. */
export function useLogPage(input: LogQuery, options?: QueryOptions<LogPage>): Query<LogPage> {
  return useLoad(`log page ${JSON.stringify(input)}`, () => readPage(input), options);
}

async function readPage({ limit, cursor, ...filters }: LogQuery): Promise<LogPage> {
  const entries: LogEntry[] = [];
  let nextCursor = cursor;
  for (let requests = 0; requests < MAX_REQUESTS && entries.length < limit; requests++) {
    const page = await api.listLogs({ ...filters, limit: limit - entries.length, cursor: nextCursor });
    entries.push(...page.entries);
    nextCursor = page.nextCursor ?? undefined;
    if (nextCursor === undefined) break;
  }
  return { entries, nextCursor };
}
