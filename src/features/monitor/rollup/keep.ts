import type { Statement } from "../../../db/database.ts";
import type { Entry } from "../../../db/entries.ts";
import { rollups } from "../../../db/schema/monitor.ts";
import type { Reaction, Services } from "../../../db/services.ts";
import { blocksEndingIn, cut, middleOf, partsOf, type Run, SMALLEST_BLOCK, sizeOf } from "./blocks.ts";
import { Digest } from "./digest.ts";
import { type Gathered, gather } from "./gather.ts";
import { packDigest } from "./stored.ts";
import { summarize } from "./summarize.ts";

/** Stores the blocks that these entries complete. A page that completes none reads and writes nothing. */
export async function keepRollups(
  services: Services,
  accountId: string,
  entries: readonly Entry[],
): Promise<Reaction> {
  const start = entries[0]?.record.seq ?? 0;
  const made = new Map<number, Gathered>();

  const make = async (block: Run): Promise<Gathered> => {
    if (sizeOf(block) === SMALLEST_BLOCK) {
      const { digest } = await gather(services, accountId, cut({ start: block.start, end: start }));
      const onPage = entries.slice(Math.max(block.start - start, 0), block.end - start);
      return { digest: digest.append(summarize(onPage)), isWhole: true };
    }
    const earlier = partsOf(block).filter(({ end }) => end <= start);
    const parts = [
      await gather(services, accountId, earlier),
      ...partsOf(block).flatMap((part) => made.get(middleOf(part)) ?? []),
    ];
    return {
      digest: parts.reduce((sum, { digest }) => sum.append(digest), new Digest()),
      isWhole: parts.every(({ isWhole }) => isWhole),
    };
  };

  const statements: Statement[] = [];
  for (const block of blocksEndingIn({ start, end: start + entries.length })) {
    const { digest, isWhole } = await make(block);
    made.set(middleOf(block), { digest, isWhole });
    const row = { accountId, middle: middleOf(block), size: sizeOf(block), stale: !isWhole };
    // A row that is there already was put there by an erasure, which these entries may predate.
    const insert = services.db.insert(rollups).values({ ...row, ...(isWhole && packDigest(digest)) });
    statements.push(insert.onConflictDoNothing());
  }
  return { statements, events: [] };
}
