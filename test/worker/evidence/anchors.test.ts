import { createPublicKey, verify } from "node:crypto";
import { describe, expect, inject, test } from "vitest";
import { keyOfSpki } from "../../../src/proof/keys.ts";
import { expectError } from "../../support/client.ts";
import { anonymous, envWith, HARMLESS, inParallel, inTurn, newAccount } from "../../support/service.ts";
import { audit } from "./auditor.ts";

const anchorOf = async (client) => (await client.ok("POST", "/api/v2/anchor")).anchor;
const logSize = async () => (await anonymous.read("/api/transparency")).treeSize;

test("an anchor verifies offline, and the ledger is later held against it", async () => {
  const owner = await newAccount({ plan: "pro" });
  await owner.authorize(HARMLESS);
  const { treeSize, rootHash } = await owner.read("/api/proof");
  const anchor = await anchorOf(owner);
  expect(anchor).toMatchObject({ treeSize, rootHash, entry: { treeSize, rootHash }, rekor: null });
  expect(await audit({ ok: true, anchor })).toEqual([]);

  await owner.authorize(HARMLESS);
  expect(await audit(await owner.read(`/api/proof?from=${treeSize}`), { earlier: anchor })).toEqual([]);
});

test("a changed anchor does not verify", async () => {
  const owner = await newAccount({ plan: "pro" });
  const [anchor, other] = [await anchorOf(owner), await anchorOf(await newAccount({ plan: "pro" }))];
  const { entry, proof, checkpoint } = other;
  for (const [change, fault] of [
    [{ rootHash: other.rootHash }, "but it is given for"],
    [{ entry: { ...anchor.entry, at: "2020-01-01T00:00:00.000Z" } }, "is not leaf"],
    [{ entry, proof, checkpoint }, "about another ledger"],
    [{ log: "example.com/log" }, "not of example.com/log"],
  ]) {
    expect(await audit({ ...anchor, ...change })).toEqual([expect.stringContaining(fault)]);
  }
});

test("anchors are listed newest first, and each is proved in the log as it is now", async () => {
  const owner = await newAccount({ plan: "pro" });
  expect(await owner.read("/api/v2/anchor")).toEqual({
    ok: true,
    anchor: null,
    anchors: [],
    nextCursor: null,
  });
  const [first, second, third] = await inTurn(3, () => owner.authorize(HARMLESS).then(() => anchorOf(owner)));

  const page = await owner.read("/api/v2/anchor?limit=2");
  expect([page.anchor.id, page.anchors.map(({ id }) => id)]).toEqual([third.id, [third.id, second.id]]);
  expect((await owner.read(`/api/v2/anchor?cursor=${page.nextCursor}`)).anchors).toMatchObject([
    { id: first.id },
  ]);
  const { anchor } = await owner.read(`/api/v2/anchor/${first.id}`);
  expect([anchor.proof.treeSize, await audit(anchor)]).toEqual([third.proof.treeSize, []]);
});

test("racing anchors each get one leaf, and anyone sees that the log only grew", async () => {
  const owners = await inTurn(12, () => newAccount({ plan: "pro" }));
  await anchorOf(await newAccount({ plan: "pro" }));
  const earlier = await anonymous.read("/api/transparency");
  const anchors = await inParallel(24, (index) => anchorOf(owners[index % 12]));

  expect(new Set(anchors.map(({ proof }) => proof.leafIndex)).size).toBe(12);
  for (const anchor of anchors) expect(await audit(anchor)).toEqual([]);
  const now = await anonymous.read(`/api/transparency?from=${earlier.treeSize}`);
  expect([now.treeSize, await audit(now, { earlier })]).toEqual([earlier.treeSize + 12, []]);
  expectError(await anonymous.get(`/api/transparency?from=${now.treeSize + 1}`), 400, "VALIDATION_ERROR");

  const { body, text } = await anonymous.get("/api/transparency/entries?limit=12");
  for (const { entry, proof } of anchors)
    expect(body.entries).toContainEqual({ leafIndex: proof.leafIndex, entry });
  for (const { accountId } of owners) expect(text).not.toContain(accountId);
});

describe("with Rekor", () => {
  const rekor = inject("rekor");
  const rekorKey = keyOfSpki(rekor.publicKey);
  const anotherKey = `MCowBQYDK2VwAyEA${"B".repeat(42)}A=`;
  const using = (client, path = "", key = rekor.publicKey) =>
    client.with({ env: envWith({ SERVICE_REKOR_URL: rekor.url + path, SERVICE_REKOR_KEY: key }) });

  test("the checkpoint is entered under the deployment's identity, and verifies against Rekor's key", async () => {
    const owner = using(await newAccount({ plan: "pro" }));
    const anchor = await anchorOf(owner);
    expect(await audit(anchor, { rekorKey })).toEqual([]);
    expect((await anchorOf(owner)).rekor).toEqual(anchor.rekor);

    const { signature } = JSON.parse(atob(anchor.rekor.entry.canonicalizedBody)).spec.hashedRekordV002;
    const { rekorIdentity } = await owner.read("/api/transparency");
    expect(signature.verifier.publicKey.rawBytes).toBe(rekorIdentity);
    const key = createPublicKey({ key: Buffer.from(rekorIdentity, "base64"), format: "der", type: "spki" });
    expect(
      verify("sha256", Buffer.from(anchor.ledgerCheckpoint), key, Buffer.from(signature.content, "base64")),
    ).toBe(true);
  });

  test("an auditor with Rekor's key accepts no other log, entry or absence", async () => {
    const [anchor, other] = await inTurn(2, async () => anchorOf(using(await newAccount({ plan: "pro" }))));
    expect(await audit(anchor, { rekorKey: keyOfSpki(anotherKey) })).toEqual([
      expect.stringContaining("signed the Rekor checkpoint"),
    ]);
    expect(await audit({ ...anchor, rekor: other.rekor }, { rekorKey })).toEqual([
      expect.stringContaining("does not hold the hash"),
    ]);
    expect(await audit({ ...anchor, rekor: null }, { rekorKey })).toEqual([
      expect.stringContaining("is not in Rekor"),
    ]);
  });

  test.each([
    ["/down", rekor.publicKey, "it answered 503"],
    ["/frozen", rekor.publicKey, "set SERVICE_REKOR_URL"],
    ["/garbled", rekor.publicKey, "not a log entry"],
    ["/mistaken", rekor.publicKey, "Rekor entry"],
    ["/misplaced", rekor.publicKey, "Rekor inclusion"],
    ["", anotherKey, "Rekor checkpoint"],
  ])("a failure keeps the built-in anchor, and a retry completes it: %#", async (path, key, cause) => {
    const owner = await newAccount({ plan: "pro" });
    const sizeBefore = await logSize();
    const answer = await using(owner, path, key).post("/api/v2/anchor");
    expectError(answer, 502, "UPSTREAM_ERROR");
    expect(answer.body.message).toContain(cause);
    expect((await owner.read("/api/v2/anchor")).anchor.rekor).toBeNull();

    expect(await audit(await anchorOf(using(owner)), { rekorKey })).toEqual([]);
    expect(await logSize()).toBe(sizeBefore + 1);
  });
});
