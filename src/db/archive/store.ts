import { accountPrefix, bucketOf, findBucket } from "../../platform/bucket.ts";
import { SECOND } from "../../platform/clock.ts";
import type { Env } from "../../platform/env.ts";
import { retryOnConflict, WriteConflict } from "../compare-and-set.ts";
import { faultMentions } from "../database.ts";
import type { HistoryRow } from "../schema/history.ts";
import { DamagedSegment, decodeSegment, encodeSegment, type Segment } from "./format.ts";

const SEQ_DIGITS = 12;

/** R2 takes one write a second to a key, and refuses more with this code. */
const TOO_MANY_WRITES = "(10058)";

/** The columns that are, or derive from, users' text, as they are once it has gone. */
export const NO_TEXT = { content: null, salt: null, agentId: null, customerId: null, fingerprint: null };

interface Stored {
  readonly segment: Segment;
  readonly etag: string;
}

/**
 * One account's segments in R2. A segment is created once, and after that only loses text, each time by a
 * conditional write. So writers need no lock, and a slow one cannot bring erased text back.
 */
export class SegmentStore {
  readonly #env: Env;
  readonly #accountId: string;
  /** A reader's next page mostly begins in the segment where the last one ended. */
  #lastRead: Segment | undefined;

  constructor(env: Env, accountId: string) {
    this.#env = env;
    this.#accountId = accountId;
  }

  /** For a segment that the catalogue lists. */
  async read(startSeq: number): Promise<Segment> {
    if (this.#lastRead?.startSeq === startSeq) return this.#lastRead;
    const { segment } = await this.#get(startSeq);
    this.#lastRead = segment;
    return segment;
  }

  async has(startSeq: number): Promise<boolean> {
    return Boolean(await findBucket(this.#env)?.head(this.#keyOf(startSeq)));
  }

  /** Does nothing where a segment begins at that entry already. */
  async create(segment: Segment): Promise<void> {
    await retryOnConflict(() => this.#put(segment, { etagDoesNotMatch: "*" }));
  }

  /** Gives the segment as it is afterwards, and how many rows this call cleared. */
  clearText(
    startSeq: number,
    isToClear: (row: HistoryRow) => boolean,
  ): Promise<{ segment: Segment; cleared: number }> {
    this.#lastRead = undefined;
    return retryOnConflict(async () => {
      const { segment: before, etag } = await this.#get(startSeq);
      const toClear = new Set(before.rows.filter((row) => row.content !== null && isToClear(row)));
      const rows = before.rows.map((row) => (toClear.has(row) ? { ...row, ...NO_TEXT } : row));
      const segment = { ...before, rows };
      if (toClear.size > 0 && !(await this.#put(segment, { etagMatches: etag }))) throw new WriteConflict();
      return { segment, cleared: toClear.size };
    });
  }

  async #get(startSeq: number): Promise<Stored> {
    const key = this.#keyOf(startSeq);
    const object = await bucketOf(this.#env).get(key);
    if (!object) throw new DamagedSegment(`The segment ${key} is missing from the bucket`);
    const bytes = new Uint8Array(await object.arrayBuffer());
    return { segment: decodeSegment(bytes, { accountId: this.#accountId, startSeq }), etag: object.etag };
  }

  async #put(segment: Segment, onlyIf: R2Conditional): Promise<boolean> {
    const key = this.#keyOf(segment.startSeq);
    try {
      return (await bucketOf(this.#env).put(key, encodeSegment(segment), { onlyIf })) !== null;
    } catch (fault) {
      if (!faultMentions(fault, TOO_MANY_WRITES)) throw fault;
      await scheduler.wait(SECOND);
      throw new WriteConflict();
    }
  }

  #keyOf(startSeq: number): string {
    return `${accountPrefix(this.#accountId)}history/${String(startSeq).padStart(SEQ_DIGITS, "0")}.ndjson.gz`;
  }
}
