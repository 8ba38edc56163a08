import { eq, gte, lt, type SQL } from "drizzle-orm";
import { callAccount } from "../../../db/account/api.ts";
import { type AccountHistory, historyOf, readPage } from "../../../db/history.ts";
import { history } from "../../../db/schema/history.ts";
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

const PAGE_ROWS = 500;

/** How many entries from `start` on go into this part, and where the next part begins, if there is one. */
export async function sizeOfSelection(
  { db, where }: AccountHistory,
  start: number,
  filter: ExportFilter,
  limit: number | undefined,
): Promise<{ count: number; nextSeq: number | undefined }> {
  const most = Math.min(limit ?? MAX_SELECTED, MAX_SELECTED);
  const found = await db
    .select({ seq: history.seq })
    .from(history)
    .where(where(...conditionsOf(start, filter)))
    .orderBy(history.seq)
    .limit(most + 1);
  if (limit === undefined && found.length > most) {
    const advice = `Shorten the period, or add limit=${most} and follow nextCursor`;
    throw invalid("limit", `is required, since over ${most} entries match. ${advice}`);
  }
  return { count: Math.min(found.length, most), nextSeq: found[most]?.seq };
}

export async function* selectedPagesOf(
  env: Env,
  { accountId, firstSeq, treeSize }: ExportHeader,
  filter: ExportFilter,
): AsyncGenerator<ExportEntry[]> {
  for (let start = firstSeq; start < filter.endSeq; ) {
    const { rows, hasMore } = await readPage(historyOf(env, accountId), {
      conditions: conditionsOf(start, filter),
      order: "oldest first",
      limit: PAGE_ROWS,
    });
    const seqs = rows.map(({ seq }) => seq);
    const proofs = await callAccount(env, accountId, (account) => account.inclusions(seqs, treeSize));
    yield rows.map((row, index) => {
      const proof = proofs[index];
      if (!proof) throw new Error("The ledger has gone while it was being exported");
      return exportEntryOf(row.seq, row, { leafHash: proof.leafHash, path: proof.path });
    });
    start = hasMore && seqs.length > 0 ? Math.max(...seqs) + 1 : filter.endSeq;
  }
}

function conditionsOf(start: number, { customerId, agentId, endSeq }: ExportFilter): (SQL | undefined)[] {
  return [
    gte(history.seq, start),
    lt(history.seq, endSeq),
    customerId === null ? undefined : eq(history.customerId, customerId),
    agentId === null ? undefined : eq(history.agentId, agentId),
  ];
}
