import { type Check, failed, malformed, passed, shown, skipped } from "../checks.ts";
import { verifyInclusion } from "../merkle/verify.ts";
import { faultOfRecord, faultOfText, MAX_LISTED_FAULTS } from "./entries.ts";
import { type ExportEntry, type ExportFilter, type ExportHeader, entrySchema, type Runs } from "./format.ts";

const LABELS = ["customerId", "agentId"] as const;

/** Checks the entries of a filtered export. They do not follow each other, so each has its whole audit path. */
export class SelectionAudit {
  /** None: an entry without text names nobody, so no filter selects it. */
  readonly withoutText: Runs = [];
  readonly #header: ExportHeader;
  readonly #filter: ExportFilter;
  readonly #faults: Check[] = [];
  #next: number;
  #count = 0;

  constructor(header: ExportHeader, filter: ExportFilter) {
    this.#header = header;
    this.#filter = filter;
    this.#next = header.firstSeq;
  }

  add(candidate: unknown, line: number): void {
    this.#count += 1;
    const parsed = entrySchema.safeParse(candidate);
    if (!parsed.success) {
      this.#report(malformed(`The entry on line ${line}`, parsed.error));
      return;
    }
    const { seq } = parsed.data;
    const fault = this.#faultOf(parsed.data);
    if (fault) this.#report({ ...failed("entry", `Entry ${seq} (line ${line}) ${fault}.`), seq });
    else this.#next = seq + 1;
  }

  finish(): Check[] {
    const { count } = this.#header;
    const faults = [...this.#faults];
    if (this.#count !== count) {
      faults.push(failed("entries", `The export was issued with ${count} entries, and has ${this.#count}.`));
    }
    const sound = passed("entries", `Entries that are in the signed tree, in order and unchanged: ${count}.`);
    return [...(faults.length > 0 ? faults : [sound]), this.#scope()];
  }

  #faultOf(entry: ExportEntry): string | undefined {
    const { treeSize, rootHash: root } = this.#header;
    if (entry.seq < this.#next || entry.seq >= this.#filter.endSeq)
      return "is out of order, repeated or outside the export's range";
    if (!verifyInclusion({ ...entry, leafIndex: entry.seq, treeSize, root }))
      return "is not what the signed tree holds there: it has been changed or replaced";
    const isSelected = LABELS.every((name) => (this.#filter[name] ?? entry[name]) === entry[name]);
    return (
      faultOfRecord(entry) ?? faultOfText(entry) ?? (isSelected ? undefined : "does not match the filter")
    );
  }

  #scope(): Check {
    const { cursor, nextCursor } = this.#header;
    const terms = LABELS.filter((name) => this.#filter[name] !== null).map(
      (name) => `${name} ${shown(this.#filter[name])}`,
    );
    const parts = cursor === null && nextCursor === null ? "" : " It is one part of several.";
    return skipped(
      "period",
      `This export is filtered by ${terms.join(" and ")}.${parts} The tree cannot show that no such entry is ` +
        "left out, and entries whose text was removed match no filter. An unfiltered export proves a period whole.",
    );
  }

  #report(fault: Check): void {
    if (this.#faults.length < MAX_LISTED_FAULTS) this.#faults.push(fault);
  }
}
