// The offline verifier. It uses nothing of Node or of Workers, so it runs in a browser as it is.
import type { Trust } from "./anchor.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { type Check, failed, isValid, shown, skipped } from "./checks.ts";
import { ExportAudit, isExportPart } from "./export/audit.ts";
import { type Examined, examineDocument } from "./files/documents.ts";
import { type FoundValue, jsonValuesOf, type TextPieces, UnreadableFile } from "./files/json-values.ts";
import { checkGrowth } from "./growth.ts";
import { keysOfJwks, type PublicKey } from "./keys.ts";
import { membersOf } from "./schemas.ts";

export interface Result extends Examined {
  readonly valid: boolean;
}

export interface VerifyOptions extends Trust {
  /** States that were seen earlier, from which the evidence must have grown. See `readStates`. */
  readonly since?: readonly Checkpoint[] | undefined;
}

const KINDS = "a receipt, a proof, a checkpoint, an anchor, or an export as JSON or NDJSON";

/** One result for each piece of evidence in the file. Throws `UnreadableFile` if it holds anything else. */
export async function verifyFile(text: TextPieces, options: VerifyOptions): Promise<Result[]> {
  const examined = await examineFile(text, options);
  if (examined.length === 0) throw new UnreadableFile(`It holds no evidence. Give ${KINDS}.`);
  return examined.map((evidence) => {
    const checks = [...evidence.checks, ...growthChecks(evidence, options.since)];
    return { valid: isValid(checks), ...evidence, checks };
  });
}

export async function readJwks(text: TextPieces): Promise<PublicKey[]> {
  const keys: PublicKey[] = [];
  for await (const { value } of jsonValuesOf(text)) keys.push(...keysOfJwks(value));
  if (keys.length > 0) return keys;
  throw new UnreadableFile(
    "It holds no Ed25519 key. Save the deployment's /.well-known/jwks.json and give that.",
  );
}

/** The signed states in an earlier proof, checkpoint, anchor or export. */
export async function readStates(text: TextPieces, { keys }: Trust): Promise<Checkpoint[]> {
  const results = await verifyFile(text, { keys });
  const fault = results.flatMap(({ checks }) => checks).find(({ status }) => status === "failed");
  if (fault) throw new UnreadableFile(`It does not verify itself: ${fault.message}`);
  const states = results.flatMap((result) => result.states).toReversed();
  if (states.length > 0) return states;
  throw new UnreadableFile("It holds no checkpoint. Give an earlier proof, checkpoint, anchor or export.");
}

async function examineFile(text: TextPieces, trust: Trust): Promise<Examined[]> {
  const documents: Examined[] = [];
  const damage: Check[] = [];
  let audit: ExportAudit | undefined;
  try {
    for await (const found of jsonValuesOf(text)) {
      if (isExportPart(found.value)) {
        audit ??= new ExportAudit(trust.keys);
        audit.add(found.value, found.line);
      } else if (!isEmptiedWrapper(found.value)) {
        documents.push(examineValue(found, trust));
      }
    }
  } catch (fault) {
    // An export that breaks off is evidence that fails, and what came before the break can still be told.
    if (!(audit && fault instanceof UnreadableFile)) throw fault;
    damage.push(failed("file", fault.message));
  }
  if (!audit) return documents;
  const checks = [...damage, ...audit.finish()];
  return [
    ...documents,
    { kind: "export", subject: `account ${shown(audit.accountId)}`, checks, states: audit.states },
  ];
}

function examineValue({ value, line }: FoundValue, trust: Trust): Examined {
  const examined = examineDocument(value, trust);
  if (examined) return examined;
  throw new UnreadableFile(`The JSON on line ${line} is not evidence. Give ${KINDS}.`);
}

/** What is left of an array, or of a JSON export, once its items have come by themselves. */
function isEmptiedWrapper(value: unknown): boolean {
  const { ok, entries, ...rest } = membersOf(value);
  const items = Array.isArray(value) ? value : entries;
  return (
    ok !== false && Array.isArray(items) && [...items, ...Object.values(rest)].every((item) => item === null)
  );
}

function growthChecks({ states }: Examined, since: VerifyOptions["since"]): Check[] {
  if (since) return [checkGrowth(since, states)];
  const from = states.find(({ consistency }) => consistency)?.from;
  if (from === undefined) return [];
  return [
    skipped("growth", `Its proof from size ${from} can only be checked against a file saved at that size.`),
  ];
}
