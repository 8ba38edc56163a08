import { callAccount } from "../../../db/account/api.ts";
import { findRow } from "../../../db/history/lookups.ts";
import { readPage } from "../../../db/history/pages.ts";
import { historyOf } from "../../../db/history.ts";
import type { Env } from "../../../platform/env.ts";
import {
  type ExportEntry,
  type ExportHeader,
  exportEntryOf,
  type Neighbour,
  parseStored,
} from "../../../proof/export/format.ts";

const PAGE_ROWS = 500;

/**
 * The export's entries, read a page at a time and parsed one at a time. Hashes come from the account's tree and
 * the rest from the history, so a row that was changed or removed there shows in the export as just that.
 */
export async function* provedPagesOf(
  env: Env,
  header: ExportHeader,
): AsyncGenerator<IteratorObject<ExportEntry>> {
  const { accountId, firstSeq, count, treeSize } = header;
  const source = historyOf(env, accountId);
  for (let start = firstSeq; start < firstSeq + count; ) {
    const latestEnd = Math.min(start + PAGE_ROWS, firstSeq + count);
    const { rows, next } = await readPage(source, {
      start,
      end: latestEnd,
      order: "oldest first",
      limit: PAGE_ROWS,
    });
    const rowsBySeq = new Map(rows.map((row) => [row.seq, row]));
    const end = next ?? latestEnd;

    const proofs = await callAccount(env, accountId, (account) => account.range(start, end, treeSize));
    if (!proofs) throw new Error("The ledger has gone while it was being exported");
    yield proofs
      .values()
      .map((proof, offset) => exportEntryOf(start + offset, rowsBySeq.get(start + offset), proof));
    start = end;
  }
}

export async function readNeighbour(
  env: Env,
  accountId: string,
  seq: number,
  treeSize: number,
): Promise<Neighbour | null> {
  if (seq < 0 || seq >= treeSize) return null;
  const [row, inclusion] = await Promise.all([
    findRow(historyOf(env, accountId), { start: seq, end: seq + 1 }),
    callAccount(env, accountId, (account) => account.inclusion(seq, treeSize)),
  ]);
  return inclusion
    ? { record: parseStored(row?.record), leafHash: inclusion.leafHash, path: inclusion.path }
    : null;
}
