import { callAccount } from "../../../db/account/api.ts";
import { pagesOf } from "../../../db/history/lookups.ts";
import { has } from "../../../db/history/matches.ts";
import { type PageQuery, readPage, type Selection } from "../../../db/history/pages.ts";
import { type AccountHistory, historyOf } from "../../../db/history.ts";
import type { Env } from "../../../platform/env.ts";
import { invalid } from "../../../platform/errors.ts";
import {
  type ExportEntry,
  type ExportFilter,
  type ExportHeader,
  exportEntryOf,
} from "../../../proof/export/format.ts";

// An export of one customer's or one agent's entries.

/** Lower than for a run of entries, since each needs a whole audit path. */
export const MAX_SELECTED = 10_000;

/** Entries that lie far apart each cost a segment of the archive, so a part also ends after this many pages. */
const MAX_PAGES = 40;

/** How many entries from `start` on go into this part, and where the next part begins, if there is one. */
export async function sizeOfSelection(
  source: AccountHistory,
  start: number,
  filter: ExportFilter,
  limit: number | undefined,
): Promise<{ count: number; nextSeq: number | undefined }> {
  const most = Math.min(limit ?? MAX_SELECTED, MAX_SELECTED);
  let count = 0;
  let nextSeq: number | undefined = start;
  for (let page = 0; page < MAX_PAGES && nextSeq !== undefined && count < most; page++) {
    const query: PageQuery = { ...selectionOf(nextSeq, filter), order: "oldest first", limit: most - count };
    const { rows, next } = await readPage(source, query);
    count += rows.length;
    nextSeq = next;
  }
  if (limit === undefined && nextSeq !== undefined) {
    const advice = `Shorten the period, or add limit=${most} and follow nextCursor`;
    throw invalid("limit", `is required, since the matching entries are too many for one part. ${advice}`);
  }
  return { count, nextSeq };
}

export async function* selectedPagesOf(
  env: Env,
  { accountId, firstSeq, treeSize }: ExportHeader,
  filter: ExportFilter,
): AsyncGenerator<IteratorObject<ExportEntry>> {
  for await (const rows of pagesOf(historyOf(env, accountId), selectionOf(firstSeq, filter))) {
    const seqs = rows.map(({ seq }) => seq);
    const proofs = await callAccount(env, accountId, (account) => account.inclusions(seqs, treeSize));
    yield rows.values().map((row, index) => {
      const proof = proofs[index];
      if (!proof) throw new Error("The ledger has gone while it was being exported");
      return exportEntryOf(row.seq, row, { leafHash: proof.leafHash, path: proof.path });
    });
  }
}

function selectionOf(start: number, { customerId, agentId, endSeq }: ExportFilter): Selection {
  const matching = [
    customerId === null ? undefined : has("customerId", customerId),
    agentId === null ? undefined : has("agentId", agentId),
  ];
  return { start, end: endSeq, matching };
}
