import ipaddr from "ipaddr.js";
import * as z from "zod";
import { type HistoryBinding, JURISDICTIONS } from "../env.ts";
import { planName } from "../plan-ids.ts";
import { choice } from "../schemas.ts";
import { baseUrl, commaList, flag, secretKey, wholeNumber } from "./values.ts";

const MIN_ADMIN_TOKEN_LENGTH = 16;

export type AddressRange = [address: ipaddr.IPv4 | ipaddr.IPv6, prefixLength: number];

const addressRange = z.string().transform((text, context): AddressRange => {
  if (ipaddr.isValidCIDR(text)) return ipaddr.parseCIDR(text);
  if (ipaddr.isValid(text)) {
    const address = ipaddr.process(text);
    return [address, address.kind() === "ipv4" ? 32 : 128];
  }
  context.addIssue(`has "${text}", which is neither an address nor a range such as 203.0.113.0/24`);
  return z.NEVER;
});

const historyBinding = z
  .string()
  .regex(/^(DB|HISTORY_[1-9]\d{0,3})$/, "must list D1 bindings, such as DB or HISTORY_2")
  .transform((name) => name as HistoryBinding);

const aboveZero = "must be a number above 0";

export const coreSettings = {
  SERVICE_ENCRYPTION_KEY: secretKey.describe(
    "32 random bytes in base64url, which encrypt stored secrets and key the fingerprints of inputs.",
  ),
  SERVICE_RETIRED_ENCRYPTION_KEYS: commaList(secretKey).describe(
    "Earlier encryption keys, newest first, separated by commas.",
  ),
  SERVICE_PUBLIC_URL: baseUrl
    .optional()
    .describe(
      "The address to use in links, such as an approval's. Without it, links use the address of the request.",
    ),
  SERVICE_GLOBAL_RATE_LIMIT: wholeNumber(120).describe(
    "How many requests one network address may make in a minute.",
  ),
  SERVICE_RATE_LIMIT_MULTIPLIER: z.coerce
    .number(aboveZero)
    .positive(aboveZero)
    .default(1)
    .describe("Multiplies every rate limit except the global one."),
  SERVICE_TRUSTED_ADDRESSES: commaList(addressRange).describe(
    "Addresses and CIDR ranges that skip the per-address rate limits, separated by commas.",
  ),
  SERVICE_JURISDICTION: z
    .enum(JURISDICTIONS, `must be ${JURISDICTIONS.join(" or ")}`)
    .optional()
    .describe(
      "`eu` or `fedramp`: where the data are kept. The first deployment sets it, and changing it would lose them.",
    ),
  SERVICE_HISTORY_DATABASES: commaList(historyBinding).describe(
    "The D1 bindings that hold the history of new accounts, separated by commas. Without it, `DB` does.",
  ),
  SERVICE_RECENT_ENTRIES: wholeNumber(20_000).describe(
    "How many of an account's newest ledger entries stay in D1. Older ones move to R2.",
  ),
  SERVICE_DEFAULT_PLAN: planName.default("free").describe("The plan of a new account."),
  SERVICE_SIGNUP: choice(["open", "closed"])
    .default("open")
    .describe("`open`, or `closed` to everyone but the holder of the admin token."),
  SERVICE_TERMS_URL: z
    .url({ protocol: /^https?$/, error: "must be an http or https URL" })
    .optional()
    .describe(
      "Your terms of service, which signup links to. Without it, the console asks nobody to accept any.",
    ),
  SERVICE_ADMIN_TOKEN: z
    .string()
    .min(MIN_ADMIN_TOKEN_LENGTH, `must have at least ${MIN_ADMIN_TOKEN_LENGTH} characters`)
    .optional()
    .describe("The operator's credential for the routes under `/api/admin/`, which are off without it."),
  SERVICE_ALLOW_PRIVATE_TARGETS: flag(false).describe(
    "Lets URLs that users give, such as a webhook's, point at private addresses.",
  ),
  SERVICE_METER_SESSION_STEPS: flag(false).describe(
    "Makes each step of a session, and so each hooked call, count against the monthly quota.",
  ),
  SERVICE_LOG_REQUESTS: flag(true).describe(
    "Logs one JSON line for each request, with its id, route, status and duration.",
  ),
};
