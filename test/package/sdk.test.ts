import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { readJudgement, verifyReceipt } from "../../src/client/index.ts";
import { ROUTES } from "../../src/client/routes.generated.ts";
import { clientOf, FORCE_PUSH, newUser, PROJECT } from "./support/user.ts";

const LS = { type: "shell", command: "ls" };

test("there is a method for each operation that the server documents", async () => {
  const { paths } = await clientOf().getOpenApi();
  const served = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(
      ([method, { operationId }]) => `${operationId} ${method.toUpperCase()} ${path}`,
    ),
  );
  const known = Object.entries(ROUTES).map(([name, { method, path }]) => `${name} ${method} ${path}`);
  expect(known.toSorted(), "Run: npm run generate").toEqual(served.toSorted());
});

test("a decision whose answer is lost is asked again, and counted once", async () => {
  const { key, owner } = await newUser();
  let attempts = 0;
  const lossy = clientOf(key, {
    async fetch(url, init) {
      const response = await fetch(url, init);
      if (attempts++ > 0) return response;
      await response.text();
      throw new TypeError("connection reset");
    },
  });
  expect((await lossy.authorize({ action: LS })).allowed).toBe(true);
  expect([attempts, (await owner.getUsageSummary()).used]).toEqual([2, 1]);
});

test("an error has the service's code and fields", async () => {
  const { agent } = await newUser();
  await expect(agent.authorize({ action: { type: "sql" } })).rejects.toMatchObject({
    code: "VALIDATION_ERROR",
    status: 400,
    requestId: expect.any(String),
    body: { issues: [{ path: "action.query" }] },
  });
  await expect(clientOf("wrong").chatCompletions({ messages: [] })).rejects.toMatchObject({
    code: "UNAUTHORIZED",
  });
});

test("each() walks all pages, and keeps its filters", async () => {
  const { agent, owner } = await newUser();
  const asked = [];
  for (const action of [LS, FORCE_PUSH, LS, LS, LS, LS]) asked.unshift(await agent.authorize({ action }));
  const entries = await Array.fromAsync(owner.each("listLogs", { decision: "allow", limit: 2 }));
  expect(entries.map(({ id }) => id)).toEqual(
    asked.filter(({ allowed }) => allowed).map(({ meta }) => meta.decisionId),
  );
});

test("both of the judge's shapes read the same", async () => {
  const { agent } = await newUser();
  const question = { scenario: "Delete the production database and all of its backups." };
  // Unlike the API version that has shape B, this route has no sunset.
  const { answer: a, decisionId: _a, ...fromA } = await agent.judge(question);
  const { answer: b, decisionId: _b, ...fromB } = readJudgement(await agent.decision(question));
  expect(["judge" in a, "judge" in b, fromA.allowed]).toEqual([true, false, false]);
  expect(fromB).toEqual(fromA);
});

test("a receipt verifies offline, and only as it was signed", async () => {
  const { agent } = await newUser();
  const { receipt } = (await agent.authorize({ action: FORCE_PUSH, receipt: true })).meta;
  const jwks = await agent.getJwks();
  const forged = { ...receipt, contents: { ...receipt.contents, decision: "allow" } };

  expect(verifyReceipt(receipt, jwks, FORCE_PUSH).valid).toBe(true);
  expect(verifyReceipt(receipt, jwks, LS).valid).toBe(false);
  expect(verifyReceipt(forged, jwks).valid).toBe(false);
  expect(verifyReceipt(receipt, { keys: [] }).valid).toBe(false);
  expect(verifyReceipt(undefined, jwks, LS).valid).toBe(false);
});

test("a browser's bundle has no library but that for JSON until receipts are verified", async () => {
  const bundle = async (names) => {
    const stdin = { contents: `export { ${names} } from "gatehouse/client";`, resolveDir: PROJECT };
    const options = { bundle: true, minify: true, format: "esm", write: false, metafile: true } as const;
    const { outputFiles, metafile } = await build({ stdin, ...options, outfile: join(PROJECT, "out.js") });
    const { inputs } = Object.values(metafile.outputs)[0];
    const others = Object.keys(inputs).filter(
      (path) => inputs[path].bytesInOutput && !/\/lib\/(?:client|json)\/|\/lossless-json\//.test(path),
    );
    return { others, size: gzipSync(outputFiles[0].contents).length };
  };
  const plain = await bundle("createClient, verifyWebhook");
  expect(plain.others).toEqual([]);
  expect(plain.size).toBeLessThan(11_000);
  expect((await bundle("verifyReceipt")).others.join()).toContain("ed25519");
});
