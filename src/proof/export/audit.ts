import { tryCanonicalJson } from "../canonical.ts";
import { isLedgerOf, openCheckpoint } from "../checkpoint.ts";
import { type Check, failed, malformed, passed, skipped } from "../checks.ts";
import { tryParseJson } from "../encoding.ts";
import type { ProvedState } from "../growth.ts";
import { sha256Hex } from "../hash.ts";
import { openJws } from "../jws.ts";
import type { PublicKey } from "../keys.ts";
import { RangeVerifier } from "../merkle/range.ts";
import { type JsonObject, membersOf } from "../schemas.ts";
import { EntriesAudit } from "./entries.ts";
import { headerSchema, type Runs, sealedSchema, sealSchema } from "./format.ts";
import { checkPeriod } from "./period.ts";
import { SelectionAudit } from "./selection.ts";

const PARTS: readonly unknown[] = ["header", "entry", "seal"];

export function isExportPart(value: unknown): value is JsonObject {
  return PARTS.includes(membersOf(value).part);
}

/** Checks one export, part by part. */
export class ExportAudit {
  readonly states: ProvedState[] = [];
  readonly #keys: readonly PublicKey[];
  readonly #checks: Check[] = [];
  /** Tools that sort an object's members put the entries before the header. Only then are any kept. */
  readonly #early: { entry: unknown; line: number }[] = [];
  #header: JsonObject | undefined;
  #entries: EntriesAudit | SelectionAudit | undefined;
  #seal: JsonObject | undefined;

  constructor(keys: readonly PublicKey[]) {
    this.#keys = keys;
  }

  get accountId(): unknown {
    return this.#header?.accountId;
  }

  add(part: JsonObject, line: number): void {
    if (part.part === "header" && !this.#header) this.#begin(part);
    else if (part.part === "seal" && !this.#seal) this.#seal = part;
    else if (part.part === "header" || part.part === "seal") {
      const advice = "Keep each export in a file of its own.";
      this.#checks.push(failed("format", `Line ${line} has a second ${part.part}. ${advice}`));
    } else if (this.#header) this.#entries?.add(part, line);
    else this.#early.push({ entry: part, line });
  }

  finish(): Check[] {
    if (!this.#header)
      return [failed("format", "The export has no header, so nothing in it can be checked.")];
    if (!this.#entries) return this.#checks;
    return [...this.#checks, ...this.#entries.finish(), ...this.#checkSeal(this.#entries.withoutText)];
  }

  #begin(candidate: JsonObject): void {
    this.#header = candidate;
    const parsed = headerSchema.safeParse(candidate);
    if (!parsed.success) {
      this.#checks.push(malformed("The header", parsed.error));
      return;
    }
    const header = parsed.data;
    const { check, checkpoint } = openCheckpoint("checkpoint", header.checkpoint, this.#keys, header);
    this.#checks.push(check);
    if (!checkpoint) return;
    if (!isLedgerOf(checkpoint, header.accountId)) {
      this.#checks.push(failed("origin", `${checkpoint.origin} is not the ledger of ${header.accountId}.`));
    }

    this.states.push({ ...checkpoint, from: header.from, consistency: header.consistency });
    if (header.filter) {
      this.#entries = new SelectionAudit(header, header.filter);
    } else {
      const range = new RangeVerifier(checkpoint.treeSize, checkpoint.rootHash);
      this.#checks.push(...checkPeriod(header, range));
      this.#entries = new EntriesAudit(header, range);
    }
    for (const { entry, line } of this.#early.splice(0)) this.#entries.add(entry, line);
  }

  #checkSeal(withoutText: Runs): Check[] {
    if (!this.#seal)
      return [failed("seal", "The export has no seal: it has been cut short. Download it again.")];
    const seal = sealSchema.safeParse(this.#seal);
    if (!seal.success) return [malformed("The seal", seal.error)];
    const { check, payload } = openJws("seal", seal.data.signature, this.#keys);
    if (payload === undefined) return [check];

    const sealed = sealedSchema.safeParse(tryParseJson(payload)).data;
    if (sealed?.headerHash !== sha256Hex(tryCanonicalJson(this.#header) ?? "")) {
      return [failed("seal", "The header has been changed, or the seal is another export's.")];
    }
    const seq = firstOutside(withoutText, sealed.withoutText);
    if (seq !== undefined) {
      return [
        { ...failed("entry", `Entry ${seq} has had its text removed since the export was made.`), seq },
      ];
    }
    const count = withoutText.reduce((sum, [first, last]) => sum + last - first + 1, 0);
    const sealedHeader = passed("seal", `The header is as it was issued. ${check.message}`);
    if (count === 0) return [sealedHeader];
    return [sealedHeader, skipped("text", `Entries whose text the service had already removed: ${count}.`)];
  }
}

/** The first entry of `runs` that `allowed` does not have. Both are in order. */
function firstOutside(runs: Runs, allowed: Runs): number | undefined {
  let position = 0;
  for (const [first, last] of runs) {
    while ((allowed[position]?.[1] ?? first) < first) position += 1;
    const cover = allowed[position];
    if (!cover || cover[0] > first) return first;
    if (cover[1] < last) return cover[1] + 1;
  }
  return undefined;
}
