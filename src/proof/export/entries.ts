import { type Check, failed, malformed, passed, shown, skipped } from "../checks.ts";
import type { RangeVerifier } from "../merkle/range.ts";
import { isContentOf, leafHashOf } from "../record.ts";
import { membersOf } from "../schemas.ts";
import {
  addToRuns,
  type ExportEntry,
  type ExportHeader,
  entrySchema,
  type Runs,
  summaryOf,
} from "./format.ts";

const NAME = "entry";
export const MAX_LISTED_FAULTS = 20;

/** Checks an export's entries as they arrive, and keeps none of them. */
export class EntriesAudit {
  readonly withoutText: Runs = [];
  readonly #header: ExportHeader;
  readonly #range: RangeVerifier;
  readonly #faults: Check[] = [];
  /** Entries that were passed over. One may still come, out of order. */
  readonly #gaps: Runs = [];
  #next: number;
  #lastTime = "";
  #faultCount = 0;
  #unprovedCount = 0;

  constructor(header: ExportHeader, range: RangeVerifier) {
    this.#header = header;
    this.#range = range;
    this.#next = header.firstSeq;
  }

  add(candidate: unknown, line: number): void {
    const parsed = entrySchema.safeParse(candidate);
    if (!parsed.success) {
      this.#report(malformed(`The entry on line ${line}`, parsed.error));
      return;
    }
    const entry = parsed.data;
    const fault = this.#faultOfPlace(entry.seq) ?? this.#faultOfProof(entry) ?? faultOfText(entry);
    if (fault)
      this.#report({ ...failed(NAME, `Entry ${entry.seq} (line ${line}) ${fault}.`), seq: entry.seq });
    else if (entry.content === null) addToRuns(this.withoutText, entry.seq);
  }

  finish(): Check[] {
    const { firstSeq, count } = this.#header;
    const end = firstSeq + count;
    if (this.#next < end) addToRuns(this.#gaps, this.#next, end - 1);
    for (const [first, last] of this.#gaps) {
      const which = first === last ? `Entry ${first} is` : `Entries ${first} to ${last} are`;
      this.#report({ ...failed(NAME, `${which} missing.`), seq: first });
    }

    const checks = [...this.#faults];
    const unlisted = this.#faultCount - checks.length;
    if (unlisted > 0) checks.push(failed("entries", `Further faults, not listed: ${unlisted}.`));
    if (this.#unprovedCount > 0) {
      const message = `Entries whose proof rests on one that is wrong or missing: ${this.#unprovedCount}.`;
      checks.push(this.#faultCount > 0 ? skipped("entries", message) : failed("entries", message));
    }
    if (checks.length > 0) return checks;
    const run = `Entries ${firstSeq} to ${end - 1} are all here, in order and unchanged.`;
    return [passed("entries", count === 0 ? "The export has no entries, as its header says." : run)];
  }

  #faultOfPlace(seq: number): string | undefined {
    const { firstSeq, count } = this.#header;
    if (seq < firstSeq || seq >= firstSeq + count) return "has been added: it is outside the export's range";
    if (seq >= this.#next) {
      if (seq > this.#next) addToRuns(this.#gaps, this.#next, seq - 1);
      this.#next = seq + 1;
      return undefined;
    }
    const gap = this.#gaps.find(([first, last]) => first <= seq && seq <= last);
    if (!gap) return "has been added: an earlier entry has that number";
    const rest: Runs = [];
    if (gap[0] < seq) rest.push([gap[0], seq - 1]);
    if (seq < gap[1]) rest.push([seq + 1, gap[1]]);
    this.#gaps.splice(this.#gaps.indexOf(gap), 1, ...rest);
    return `is out of order: it comes after entry ${this.#next - 1}`;
  }

  #faultOfProof(entry: ExportEntry): string | undefined {
    const isProved = this.#range.acceptShort(entry.seq, entry);
    if (isProved === false) return "is not what the signed tree holds there: it has been changed or replaced";
    const fault = faultOfRecord(entry);
    if (fault) return fault;
    if (isProved) return this.#faultOfTime(shown(membersOf(entry.record).at));
    this.#unprovedCount += 1;
    return undefined;
  }

  /** The proof that a period is whole rests on this. */
  #faultOfTime(time: string): string | undefined {
    const previous = this.#lastTime;
    this.#lastTime = time;
    return time < previous ? `is dated ${time}, before the entry that it follows` : undefined;
  }

  #report(fault: Check): void {
    this.#faultCount += 1;
    if (this.#faults.length < MAX_LISTED_FAULTS) this.#faults.push(fault);
  }
}

export function faultOfRecord(entry: ExportEntry): string | undefined {
  if (entry.record === null) return "has no record: it has been removed from the service's database";
  if (leafHashOf(entry.record) === entry.leafHash) return undefined;
  const { seq } = membersOf(entry.record);
  const isMoved = typeof seq === "number" && seq !== entry.seq;
  return isMoved ? `holds the record of entry ${seq}` : "has a changed record: it does not hash to its leaf";
}

export function faultOfText(entry: ExportEntry): string | undefined {
  const { record, content, salt } = entry;
  if (content !== null && !isContentOf(record, content, salt)) {
    return "has changed text: its content and salt do not give the record's contentHash";
  }
  for (const [name, proved] of Object.entries(summaryOf(record, content))) {
    const given = membersOf(entry)[name];
    if (given !== proved) return `shows ${name} as ${shown(given)}, but it was ${shown(proved)}`;
  }
  return undefined;
}
