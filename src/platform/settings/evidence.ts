import * as z from "zod";
import { keyOfSpki } from "../../proof/keys.ts";
import { baseUrl, commaList, secretKey } from "./values.ts";

const rekorKey = z.string().transform((text, context) => {
  const key = keyOfSpki(text);
  if (!key) context.addIssue("must be an Ed25519 public key (SPKI), as PEM or base64");
  return key ?? z.NEVER;
});

export const evidenceSettings = {
  SERVICE_SIGNING_KEY: secretKey.describe(
    "32 random bytes in base64url: the Ed25519 seed that signs receipts, checkpoints and exports.",
  ),
  SERVICE_REVOKED_SIGNING_KEYS: commaList(
    z.string().regex(/^[\w-]{43}$/, "must list kid values of the JWKS"),
  ).describe("The `kid` values of signing keys to drop from the JWKS, separated by commas."),
  SERVICE_CHECKPOINT_ORIGIN: z
    .string()
    .regex(/^[\w.-]+(:\d+)?(\/[\w.-]+)*$/, "must be a URL without its scheme, such as gatehouse.example.com")
    .default("gatehouse")
    .describe(
      "The start of the name that each checkpoint gives its ledger. Set it once, to the deployment's host name.",
    ),
  SERVICE_REKOR_URL: baseUrl
    .optional()
    .describe("The base URL of a Sigstore Rekor v2 log. Without it, anchors go only to the built-in log."),
  SERVICE_REKOR_KEY: rekorKey
    .optional()
    .describe(
      "That log's Ed25519 public key, as PEM or base64. Without it, the log's signature is not checked.",
    ),
};
