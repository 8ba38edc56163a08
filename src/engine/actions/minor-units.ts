import { splitName, wordSet } from "../text/language/words.ts";
import type { Operation } from "./operation/impact.ts";

/** Payment services whose APIs count in a currency's smallest unit, and their domains. */
const PROVIDERS = new Map([
  ["stripe", ["stripe.com"]],
  ["square", ["squareup.com", "squareupsandbox.com"]],
  ["adyen", ["adyen.com", "adyenpayments.com"]],
  ["razorpay", ["razorpay.com"]],
  ["paystack", ["paystack.co"]],
  ["gocardless", ["gocardless.com"]],
]);
/** What agent hosts put before the name of a tool's server. */
const HOST_PREFIXES = wordSet("mcp claude ai plugin");

/** Where providers differ, as on ISK and UGX, the fewer decimals count, since they give the larger amount. */
const NO_DECIMALS = wordSet("BIF CLP DJF GNF ISK JPY KMF KRW MGA PYG RWF UGX VND VUV XAF XOF XPF");
const NO_DECIMALS_AT_ADYEN = wordSet("CVE IDR");
const THREE_DECIMALS = wordSet("BHD JOD KWD OMR TND");

/**
 * The provider that is called, if it counts in minor units. A tool must open with its name:
 * `pay_stripe_invoice` may be any bank's.
 */
export function minorUnitProvider({ host, program = "" }: Operation): string | undefined {
  const owner = splitName(program).find((word) => !HOST_PREFIXES.has(word));
  for (const [name, domains] of PROVIDERS) {
    if (name === owner || domains.some((domain) => `.${host}`.endsWith(`.${domain}`))) return name;
  }
  return undefined;
}

/** How many minor units make a whole one. Of several currencies, the one that gives the largest amount counts. */
export function minorUnitsPerUnit(currencies: readonly string[], provider: string | undefined): number {
  const hasNoDecimals = (currency: string): boolean =>
    NO_DECIMALS.has(currency) || (provider === "adyen" && NO_DECIMALS_AT_ADYEN.has(currency));
  if (currencies.some(hasNoDecimals)) return 1;
  return currencies.length > 0 && currencies.every((currency) => THREE_DECIMALS.has(currency)) ? 1000 : 100;
}
