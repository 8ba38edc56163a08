// A Rekor v2 log on a local port, which answers as rekor-tiles 2.3.0 does and shares no code with ours.
import { createHash, createPublicKey, generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import canonicalize from "canonicalize";
import * as z from "zod";

const ORIGIN = "rekor.example.com";

const base64 = z.base64().min(1);
const entryRequest = z.strictObject({
  hashedRekordRequestV002: z.strictObject({
    digest: base64.length(44),
    signature: z.strictObject({
      content: base64.refine((signature) => bytesOf(signature)[0] === 0x30, "must be ASN.1 DER"),
      verifier: z.strictObject({
        keyDetails: z.literal("PKIX_ECDSA_P256_SHA_256"),
        publicKey: z.strictObject({ rawBytes: base64.refine(isP256) }),
      }),
    }),
  }),
});

const bytesOf = (text) => Buffer.from(text, "base64");
const sha256 = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest();

function isP256(spki) {
  const key = createPublicKey({ key: bytesOf(spki), format: "der", type: "spki" });
  return key.asymmetricKeyDetails.namedCurve === "prime256v1";
}

function leafOf({ digest, signature }) {
  const spec = { hashedRekordV002: { data: { algorithm: "SHA2_256", digest }, signature } };
  return canonicalize({ apiVersion: "0.0.2", kind: "hashedrekord", spec });
}

const splitOf = (leaves) => 2 ** Math.floor(Math.log2(leaves.length - 1));

function rootOf(leaves) {
  if (leaves.length === 1) return sha256("\0", leaves[0]);
  return sha256("\x01", rootOf(leaves.slice(0, splitOf(leaves))), rootOf(leaves.slice(splitOf(leaves))));
}

function pathOfLast(leaves) {
  if (leaves.length === 1) return [];
  return [...pathOfLast(leaves.slice(splitOf(leaves))), rootOf(leaves.slice(0, splitOf(leaves)))];
}

/**
 * Under `/frozen` it is read-only, and under `/down`, `/garbled`, `/mistaken` and `/misplaced` it misbehaves.
 * Node cannot check a signature from a digest alone, so that is left to the tests, which have the artifact.
 */
export async function startRekor() {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const spki = publicKey.export({ type: "spki", format: "der" });
  const keyId = sha256(`${ORIGIN}\n\x01`, spki.subarray(-32));
  const leaves = ["other", "people's", "entries", "come", "first"];

  function append(request) {
    const logIndex = String(leaves.push(leafOf(request)) - 1);
    const rootHash = rootOf(leaves).toString("base64");
    const note = `${ORIGIN}\n${leaves.length}\n${rootHash}\n`;
    const stamp = Buffer.concat([keyId.subarray(0, 4), sign(null, Buffer.from(note), privateKey)]);
    return {
      logIndex,
      logId: { keyId: keyId.toString("base64") },
      kindVersion: { kind: "hashedrekord", version: "0.0.2" },
      integratedTime: "0",
      inclusionPromise: null,
      inclusionProof: {
        logIndex,
        rootHash,
        treeSize: String(leaves.length),
        hashes: pathOfLast(leaves).map((hash) => hash.toString("base64")),
        checkpoint: { envelope: `${note}\n— ${ORIGIN} ${stamp.toString("base64")}\n` },
      },
      canonicalizedBody: Buffer.from(leaves.at(-1)).toString("base64"),
    };
  }

  function answer({ method, url }, body) {
    const match = /^(?:\/(\w+))?\/api\/v2\/log\/entries$/.exec(url);
    if (method !== "POST" || !match) return [404, { message: "Not Found" }];
    const { data, error } = entryRequest.safeParse(body);
    if (error) return [400, { message: error.message }];
    const request = data.hashedRekordRequestV002;
    if (leaves.includes(leafOf(request))) return [409, { message: "an equivalent entry already exists" }];
    switch (match[1]) {
      case "frozen":
        return [405, "This log has been frozen, please switch to the latest log."];
      case "down":
        return [503, { message: "Unavailable" }];
      case "garbled":
        return [201, { logIndex: "1" }];
      case "mistaken":
        return [201, append({ ...request, digest: sha256("something else").toString("base64") })];
      case "misplaced":
        return [201, { ...append(request), logIndex: "0" }];
      default:
        return [201, append(request)];
    }
  }

  const server = createServer(async (request, response) => {
    const [status, body] = answer(request, await json(request).catch(() => undefined));
    response
      .writeHead(status, { "content-type": "application/json" })
      .end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    publicKey: spki.toString("base64"),
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
