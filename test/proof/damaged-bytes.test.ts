import fc from "fast-check";
import { expect, test } from "vitest";
import { UnreadableFile } from "../../src/proof/files/json-values.ts";
import { readJwks, verifyFile } from "../../src/proof/verify-file.ts";
import { exportOf, headOf, keys, ledgerOf, proofOf, receiptOf } from "./specimens.ts";

const RUNS = { seed: 6962, numRuns: 300 };

const ledger = ledgerOf(7);
const exported = await exportOf(ledger, { start: 2, end: 5 });
const asLines = (parts) => parts.map((part) => `${JSON.stringify(part)}\n`).join("");
const texts = [
  ...[await receiptOf(), await proofOf(ledger, 3), await headOf(ledger), exported].map((each) =>
    JSON.stringify(each),
  ),
  asLines([exported.header, ...exported.entries, exported.seal]),
];
const files = texts.map((text) => Buffer.from(text));

const syntax = fc.constantFrom(...'{}[]",:\\\n\0').map((sign) => Buffer.from(sign));
const splice = fc.tuple(fc.nat(), fc.nat(40), fc.oneof(syntax, fc.uint8Array({ maxLength: 3 })));
const damagedFile = fc
  .tuple(fc.constantFrom(...files), fc.array(splice, { minLength: 1, maxLength: 3 }))
  .map(([file, splices]) =>
    splices.reduce((bytes, [place, removed, added]) => {
      const at = place % bytes.length;
      return Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]);
    }, file),
  )
  .map(String);

/** Rejects for any fault but the one that callers are told to expect. */
const orUnreadable = (reading) =>
  reading.catch((fault) => (fault instanceof UnreadableFile ? "unreadable" : Promise.reject(fault)));

async function isAccepted(chunks) {
  const results = await orUnreadable(verifyFile(chunks, { keys }));
  return results !== "unreadable" && results.every(({ valid }) => valid);
}

test("damaged bytes get a verdict, and the same one however they are split", async () => {
  const property = fc.asyncProperty(damagedFile, fc.integer({ min: 1, max: 200 }), async (file, size) => {
    const chunks = Array.from({ length: Math.ceil(file.length / size) }, (_, index) =>
      file.slice(index * size, (index + 1) * size),
    );
    expect(await isAccepted(chunks)).toBe(await isAccepted([file]));
    await orUnreadable(readJwks(chunks));
  });
  await fc.assert(property, RUNS);
});

test("no character of an export can be changed unnoticed", async () => {
  const text = asLines([exported.header, ...exported.entries, exported.seal]);
  expect(await isAccepted([text])).toBe(true);
  const place = fc.noBias(fc.nat(text.length - 1));
  const property = fc.asyncProperty(place, fc.constantFrom(..."019afAZ_-"), async (at, letter) => {
    fc.pre(text[at] !== letter);
    const changed = text.slice(0, at) + letter + text.slice(at + 1);
    expect(await isAccepted([changed]), changed.slice(Math.max(0, at - 40), at + 20)).toBe(false);
  });
  await fc.assert(property, RUNS);
});

test("an export that is cut short anywhere is not accepted", async () => {
  const text = asLines([exported.header, ...exported.entries, exported.seal]).trimEnd();
  const property = fc.asyncProperty(fc.nat(text.length - 1), async (length) => {
    expect(await isAccepted([text.slice(0, length)])).toBe(false);
  });
  await fc.assert(property, { ...RUNS, numRuns: 100 });
});
