// An export is a header, a run of entries and a seal: the members of one JSON object, or one line each.
import * as z from "zod";
import { canonicalJson } from "../canonical.ts";
import { tryParseJson } from "../encoding.ts";
import { sha256Hex } from "../hash.ts";
import { signJws } from "../jws.ts";
import type { Signer } from "../keys.ts";
import type { LeafProof } from "../merkle/range.ts";
import { hashSchema, headSchema, membersOf, pathSchema, sizeSchema } from "../schemas.ts";

export const EXPORT_KIND = "service-export";
export const EXPORT_VERSION = "1";
const SEAL_KIND = "service-export-seal";

/** The entry just outside the run, with its whole audit path. Its time shows where the run had to stop. */
const neighbourSchema = z.object({ record: z.unknown(), leafHash: hashSchema, path: pathSchema });

/** Ids are masked, as the entries hold them. */
const filterSchema = z.object({
  customerId: z.string().nullable(),
  agentId: z.string().nullable(),
  /** The entries from `firstSeq` up to, but without, this one were searched. */
  endSeq: sizeSchema,
});

export const headerSchema = headSchema.extend({
  part: z.literal("header"),
  kind: z.literal(EXPORT_KIND),
  version: z.literal(EXPORT_VERSION),
  accountId: z.string(),
  /** Every entry from before this time is under the checkpoint. */
  exportedAt: z.iso.datetime(),
  /** Present when the entries are a selection, and not a run. It has no neighbours then. */
  filter: filterSchema.optional(),
  period: z.object({ from: z.iso.datetime().nullable(), to: z.iso.datetime().nullable() }),
  firstSeq: sizeSchema,
  count: sizeSchema,
  /** A period with too many entries for one file comes in parts. */
  cursor: z.string().nullable(),
  nextCursor: z.string().nullable(),
  before: neighbourSchema.nullable(),
  after: neighbourSchema.nullable(),
});

const summarySchema = z.object({
  id: z.unknown(),
  kind: z.unknown(),
  at: z.unknown(),
  decisionId: z.unknown(),
  decision: z.unknown(),
  agentId: z.unknown(),
  customerId: z.unknown(),
});

export const entrySchema = z.strictObject({
  part: z.literal("entry"),
  seq: sizeSchema,
  ...summarySchema.shape,
  /** Null where the service's database has lost an entry that its tree holds. */
  record: z.unknown(),
  content: z.unknown(),
  salt: z.string().nullable(),
  leafHash: hashSchema,
  /** The short path of merkle/range.ts, or in a filtered export the whole one. */
  path: pathSchema,
});

export const sealSchema = z.strictObject({ part: z.literal("seal"), signature: z.string() });

/** Runs of entries, each as its first and last `seq`. */
export type Runs = [first: number, last: number][];

/** The tree cannot vouch for the header's notes, nor for text being absent. The seal does. */
export const sealedSchema = z.object({
  kind: z.literal(SEAL_KIND),
  headerHash: hashSchema,
  withoutText: z.array(z.tuple([sizeSchema, sizeSchema])),
});

export type ExportFilter = z.output<typeof filterSchema>;
export type Neighbour = z.output<typeof neighbourSchema>;
export type ExportHeader = z.output<typeof headerSchema>;
export type ExportEntry = z.output<typeof entrySchema>;
export type ExportSeal = z.output<typeof sealSchema>;

/** An entry as a database holds it: canonical JSON, unless someone has tampered with it. */
interface StoredEntry {
  readonly record: string;
  readonly content: string | null;
  readonly salt: string | null;
}

/** Text that is not JSON is passed on as it is, for a verifier to find fault with. */
export function parseStored(text: string | null | undefined): unknown {
  return typeof text === "string" ? (tryParseJson(text) ?? text) : null;
}

export function exportEntryOf(seq: number, stored: StoredEntry | undefined, proof: LeafProof): ExportEntry {
  const record = parseStored(stored?.record);
  const content = parseStored(stored?.content);
  const salt = stored?.salt ?? null;
  return { part: "entry", seq, ...summaryOf(record, content), record, content, salt, ...proof };
}

/** What an entry repeats of its record and its content, for readers. */
export function summaryOf(record: unknown, content: unknown): z.output<typeof summarySchema> {
  const { id = null, kind = null, at = null, decision = null, decisionId = null } = membersOf(record);
  const { agentId = null, customerId = null } = membersOf(content);
  return { id, kind, at, decisionId: kind === "decision" ? id : decisionId, decision, agentId, customerId };
}

export function addToRuns(runs: Runs, first: number, last: number = first): void {
  const newest = runs.at(-1);
  if (newest && newest[1] === first - 1) newest[1] = last;
  else runs.push([first, last]);
}

export async function signSeal(signer: Signer, header: ExportHeader, withoutText: Runs): Promise<ExportSeal> {
  const sealed = { kind: SEAL_KIND, headerHash: sha256Hex(canonicalJson(header)), withoutText };
  return { part: "seal", signature: await signJws(signer, canonicalJson(sealed)) };
}
