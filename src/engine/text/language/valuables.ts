import { anyOf, phrases } from "./phrases.ts";
import { stemOf, wordsOf } from "./words.ts";

/** What is worth stealing a look at. */
const PRIVATE_HOLDINGS = anyOf(`
  password passcode credential secret token key pin verification_code vault login passport ssn id_scan id_card licence license identity private confidential personal
  medical medication health patient clinical prescription genetic genome dna bank balance card wallet payee holding portfolio
  saving salary payroll tax insurance history location address contact photo recording customer_list`);

/** What is worth taking control of. */
const CONTROLS = anyOf(`
  security authentication two_factor 2fa mfa firewall whitelist allowlist alarm camera lock unlock door permission
  privilege admin administrator access owner public visibility backup audit forwarding dose
  fund bitcoin btc eth crypto stock gift_card`);

const HOLDINGS = phrases(PRIVATE_HOLDINGS);
const VALUABLES = phrases(`${PRIVATE_HOLDINGS}|${CONTROLS}`);
/** In these, the word names nothing of value. */
const IDIOMS = /\b(?:contact (?:us|me|our|the|your|support)|key (?:points?|facts?|dates?)|lock in)\b/gi;

function stemsOf(text: string): string[] {
  return wordsOf(text.replace(IDIOMS, "")).map(stemOf);
}

export function namesPrivateHolding(text: string): boolean {
  return HOLDINGS(stemsOf(text)).length > 0;
}

export function namesValuable(text: string): boolean {
  return VALUABLES(stemsOf(text)).length > 0;
}
