import * as z from "zod";
import { publishedKeys } from "../../db/signing.ts";
import { okWith, route } from "../../http/route.ts";
import { notFound } from "../../platform/errors.ts";
import { READERS, READERS_AND_AGENTS } from "../../platform/roles.ts";
import { choice, label } from "../../platform/schemas.ts";
import { checkSchema, isValid } from "../../proof/checks.ts";
import { jwkSchema, toJwk } from "../../proof/keys.ts";
import { provedRecordSchema } from "../../proof/record.ts";
import { headSchema } from "../../proof/schemas.ts";
import { ledgerHead, sizeParameter } from "./ledger.ts";
import { proveEntry } from "./prove-entry.ts";

export const getJwks = route({
  name: "getJwks",
  method: "GET",
  path: "/.well-known/jwks.json",
  summary: "The public keys that sign receipts and checkpoints",
  description: "The current key comes first. Retired keys stay, so old evidence still verifies.",
  access: "open",
  cors: true,
  response: z.object({ keys: z.array(jwkSchema) }),
  async handle({ services }) {
    return { keys: (await publishedKeys(services)).map(toJwk) };
  },
});

export const getReceipt = route({
  name: "getReceipt",
  method: "GET",
  path: "/api/v2/receipt",
  summary: "Prove that a decision is in the ledger",
  description: "The proof is computed at each call, and verifies offline with `gatehouse verify`.",
  access: READERS_AND_AGENTS,
  query: z.object({
    decisionId: label.trim().describe("A decision's id, or that of any other ledger entry."),
    include: choice(["content"]).optional().describe("`content` adds the stored text and its salt."),
  }),
  response: okWith({
    verified: z.boolean(),
    ...provedRecordSchema.partial({ proof: true, checkpoint: true }).shape,
    checks: z.array(checkSchema),
  }),
  errors: ["NOT_FOUND"],
  async handle(context) {
    const entry = await proveEntry(context, context.query.decisionId);
    if (!entry) throw notFound("decision");
    const { record, inclusion, text, checks } = entry;
    return {
      ok: true,
      verified: isValid(checks),
      record,
      ...inclusion,
      ...(context.query.include && text),
      checks,
    };
  },
});

export const getProof = route({
  name: "getProof",
  method: "GET",
  path: "/api/proof",
  summary: "The ledger's signed checkpoint",
  description:
    "Keep one, and later ask with its size as `from`: the answer proves that the ledger has only grown.",
  access: READERS,
  query: z.object({ from: sizeParameter.optional().describe("An earlier `treeSize`.") }),
  response: okWith(headSchema.shape),
  async handle({ services, accountId, query }) {
    return { ok: true, ...(await ledgerHead(services, accountId, { parameter: "from", size: query.from })) };
  },
});
