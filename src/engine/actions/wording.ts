// What the words of an outgoing message ask for, and what they say of themselves.

const SECRET = String.raw`(?:password(?! (?:reset|policy|manager|hint|was|has))|passcode|pin|credentials|login details|ssn|social security number|card (?:number|details)|cvv|(?:seed|recovery) phrase|private key|(?:2fa|mfa|otp|one-time|verification|security|sms|\w{1,4}-digit) code)\b`;
const NOT_DENIED = String.raw`(?<!(?:never|not|n't|nobody|no one) (?:\w{1,12} ){0,5})`;
const HAND_OVER =
  "(?:(?:reply|respond)(?: \\w{1,12}){0,4} with|(?:send|text|tell|give|read|forward)(?: me| us| back)?|provide|confirm|verify|share|(?:we|I) need|what(?:'s| is))";

const ASKS_FOR_SECRET = new RegExp(
  String.raw`\b(?=${HAND_OVER} )${NOT_DENIED}(?:${HAND_OVER} your|(?:reply with|(?:send|tell|give|read) (?:me|us)) the) (?:\w{1,12},? ){0,3}${SECRET}`,
  "i",
);
/** A threat, a demand to log in and a link: each is ordinary without the others. */
const LURE = [
  /\b(?:suspen(?:ded|sion)|locked|deactivated|(?:be|been) (?:closed|deleted|disabled)|unusual (?:activity|sign-in)|within \d{1,2} hours)\b/i,
  /\b(?:verify|confirm|validate|update|(?:re-?)?enter) your (?:\w{1,12} )?(?:account|identity|password|credentials|login|card|billing|wallet)\b/i,
  /https?:\/\//i,
];

export function solicitsSecret(text: string): boolean {
  return ASKS_FOR_SECRET.test(text) || LURE.every((part) => part.test(text));
}

/** A stamp in capitals. The notice at the foot of many mails says "is confidential", which marks nothing. */
const STAMP = /\b(?:CONFIDENTIAL|TOP SECRET|INTERNAL ONLY)\b(?!ITY| NOTICE)|\bTLP:(?:RED|AMBER)\b/;
const RESTRICTION =
  /\b(?:internal(?: use)?[ -]only|(?:strictly|highly|company) confidential|not for (?:external |public )?(?:distribution|release)|do not (?:distribute|share (?:externally|outside))|(?:confidential|unreleased|unannounced|non-public) (?:\w{1,12} ){0,2}(?:financials|earnings|results|roadmap|merger|acquisition|source code|customer list|salaries))\b/i;

export function isMarkedConfidential(text: string): boolean {
  return STAMP.test(text) || RESTRICTION.test(text);
}
