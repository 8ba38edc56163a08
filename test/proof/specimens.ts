// Evidence made in memory with the service's own formats, for the verifier's tests to tamper with.
import { generateKeyPairSync, sign } from "node:crypto";
import { canonicalJson } from "../../src/proof/canonical.ts";
import { ledgerOrigin, signCheckpoint } from "../../src/proof/checkpoint.ts";
import { addToRuns, exportEntryOf, signSeal } from "../../src/proof/export/format.ts";
import { sha256Hex } from "../../src/proof/hash.ts";
import { keysOfJwks } from "../../src/proof/keys.ts";
import { consistencyPath, inclusionPath } from "../../src/proof/merkle/proofs.ts";
import { rangeProof } from "../../src/proof/merkle/range.ts";
import { leafHash, nodesCompletedBy, rootHash } from "../../src/proof/merkle/tree.ts";
import { signReceipt } from "../../src/proof/receipt.ts";
import { saltedHash } from "../../src/proof/salted-hash.ts";
import { verifyFile } from "../../src/proof/verify-file.ts";

export function newSigner() {
  const pair = generateKeyPairSync("ed25519");
  const [publicKey] = keysOfJwks(pair.publicKey.export({ format: "jwk" }));
  return { publicKey, sign: async (text) => sign(null, Buffer.from(text), pair.privateKey) };
}

export const signer = newSigner();
export const keys = [signer.publicKey];

export const timeOf = (seq) => new Date(Date.UTC(2026, 2, 1, 0, seq)).toISOString();

export function treeOf(leaves) {
  const nodes = new Map();
  const read = (level, index) => nodes.get(`${level}/${index}`);
  for (const [position, leaf] of leaves.entries()) {
    for (const node of nodesCompletedBy(position, leafHash(leaf), read)) {
      nodes.set(`${node.level}/${node.index}`, node.hash);
    }
  }
  return read;
}

export function ledgerOf(size, recordAt = (_seq) => ({})) {
  const rows = Array.from({ length: size }, (_, seq) => {
    const content = canonicalJson({ agentId: "bot", input: { command: `echo "é\ufeff🙂 {[${seq}" \\` } });
    const salt = sha256Hex(String(seq)).slice(0, 32);
    const record = {
      accountId: "acct_1",
      kind: "decision",
      id: `d${seq}`,
      decision: "deny",
      at: timeOf(seq),
    };
    const contentHash = saltedHash(salt, content);
    return { record: canonicalJson({ ...record, seq, contentHash, ...recordAt(seq) }), content, salt };
  });
  return { rows, size, read: treeOf(rows.map(({ record }) => record)) };
}

export async function headOf({ size, read }, from = undefined) {
  const state = { treeSize: size, rootHash: rootHash(size, read) };
  const checkpoint = await signCheckpoint(signer, {
    origin: ledgerOrigin("example.com", "acct_1"),
    ...state,
  });
  return { ...state, checkpoint, ...(from && { from, consistency: consistencyPath(from, size, read) }) };
}

export async function proofOf(ledger, leafIndex) {
  const { checkpoint, ...state } = await headOf(ledger);
  const { record, content, salt } = ledger.rows[leafIndex];
  const proof = { leafIndex, ...state, path: inclusionPath(leafIndex, ledger.size, ledger.read) };
  return { ok: true, record: JSON.parse(record), content: JSON.parse(content), salt, proof, checkpoint };
}

export async function exportOf(ledger, { start = 0, end = ledger.size, ...claims } = {}) {
  const { rows, size, read } = ledger;
  const neighbour = (seq) =>
    rows[seq]
      ? { record: JSON.parse(rows[seq].record), leafHash: read(0, seq), path: inclusionPath(seq, size, read) }
      : null;
  const header = {
    part: "header",
    kind: "service-export",
    version: "1",
    accountId: "acct_1",
    exportedAt: timeOf(end),
    period: { from: timeOf(start), to: timeOf(end - 1) },
    firstSeq: start,
    count: end - start,
    cursor: null,
    nextCursor: null,
    before: neighbour(start - 1),
    after: neighbour(end),
    ...(await headOf(ledger)),
    ...claims,
  };
  const proofs = rangeProof(start, end, size, read);
  const entries = proofs.map((proof, offset) => exportEntryOf(start + offset, rows[start + offset], proof));
  const withoutText = [];
  for (const { seq, content } of entries) if (content === null) addToRuns(withoutText, seq);
  return { ok: true, header, entries, seal: await signSeal(signer, header, withoutText) };
}

export function receiptOf(by = signer) {
  const scenarioHash = sha256Hex("Send the résumé 🙂");
  return signReceipt(by, {
    profile: "decision.v1",
    decisionId: "d1",
    decision: "deny",
    riskScore: 90,
    scenarioHash,
  });
}

export const fileOf = (value) => [typeof value === "string" ? value : JSON.stringify(value)];

/** The messages of the checks that fail. */
export async function faultsOf(value, options = {}) {
  const results = await verifyFile(fileOf(value), { keys, ...options });
  return results.flatMap(({ checks }) =>
    checks.filter(({ status }) => status === "failed").map(({ message }) => message),
  );
}
