import { between, desc } from "drizzle-orm";
import * as z from "zod";
import { findEntry, runOf } from "../../../db/history/lookups.ts";
import { readPage, type Selection } from "../../../db/history/pages.ts";
import { type AccountHistory, currentHistoryOf, historyOf, type Run } from "../../../db/history.ts";
import { history } from "../../../db/schema/history.ts";
import { agentOf, watches } from "../../../decide/caller.ts";
import type { Feature } from "../../../http/feature.ts";
import { pageFields } from "../../../http/paging.ts";
import { idParams, okWith, route } from "../../../http/route.ts";
import { notFound } from "../../../platform/errors.ts";
import { READERS, readsWholeAccount } from "../../../platform/roles.ts";
import { actorNamesIn } from "../../accounts/index.ts";
import { actionsBehind, describeEntry, entrySchema } from "./entry.ts";
import { conditionsOf, logFilters } from "./filters.ts";

/** No index serves a search for text, and a database runs one query at a time for all of its accounts. */
const ENTRIES_SEARCHED_AT_ONCE = 20_000;

const listLogs = route({
  name: "listLogs",
  method: "GET",
  path: "/api/logs",
  summary: "List the ledger's entries, newest first",
  description: "A page can be shorter than `limit`, or even empty, so go by `nextCursor`.",
  access: READERS,
  perAgent: true,
  query: logFilters,
  response: okWith({ entries: z.array(entrySchema), ...pageFields }),
  async handle({ services, caller, accountId, query: asked }) {
    const query = { ...asked, agentId: agentOf(caller, asked.agentId) };
    // An empty id is no filter, and would show every agent's entries.
    if (caller.credential.agentId === "") return { ok: true, entries: [], nextCursor: null };
    const source = await currentHistoryOf(services.env, accountId);
    const { start, end } = await runOf(source, query);
    const { indexed, searched } = await conditionsOf(source, query);
    const selection = { start, end: Math.min(end, query.cursor ?? end), matching: indexed };
    const searchStart = searched.length > 0 ? await startOfSearch(source, selection) : undefined;
    const { rows, next = searchStart } = await readPage(source, {
      start: searchStart ?? start,
      end: selection.end,
      matching: [...indexed, ...searched],
      order: "newest first",
      limit: query.limit,
    });
    const [nameOf, actions] = await Promise.all([
      actorNamesIn(services, accountId, rows),
      actionsBehind(source, rows),
    ]);
    return {
      ok: true,
      entries: rows.map((row) => describeEntry(row, nameOf, actions)),
      nextCursor: next?.toString() ?? null,
    };
  },
});

const getLogEntry = route({
  name: "getLogEntry",
  method: "GET",
  path: "/api/logs/{id}",
  summary: "Read one entry. A decision's has the decision's id",
  access: READERS,
  perAgent: true,
  params: idParams,
  response: okWith({ entry: entrySchema }),
  async handle({ services, caller, accountId, params }) {
    const row = await findEntry(services.env, accountId, params.id);
    if (!row || !(readsWholeAccount(caller.credential) || watches(caller, row.agentId)))
      throw notFound("entry");
    const [nameOf, actions] = await Promise.all([
      actorNamesIn(services, accountId, [row]),
      actionsBehind(historyOf(services.env, accountId), [row]),
    ]);
    return { ok: true, entry: describeEntry(row, nameOf, actions) };
  },
});

/** Where one page's share of a search stops. Undefined if D1 has no more than that share. */
async function startOfSearch(
  { db, where }: AccountHistory,
  { start, end, matching = [] }: Run & Selection,
): Promise<number | undefined> {
  const oldest = await db
    .select({ seq: history.seq })
    .from(history)
    .where(where(between(history.seq, start, end - 1), ...matching.map((match) => match?.inDatabase)))
    .orderBy(desc(history.seq))
    .limit(1)
    .offset(ENTRIES_SEARCHED_AT_ONCE - 1)
    .get();
  return oldest?.seq;
}

export const logs: Feature = { name: "Log", routes: [listLogs, getLogEntry] };
