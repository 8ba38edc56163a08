interface Sum {
  readonly amount: number;
  readonly currency: string;
}

const CURRENCIES: Readonly<Record<string, string>> = {
  $: "USD",
  "€": "EUR",
  "£": "GBP",
  dollar: "USD",
  euro: "EUR",
  pound: "GBP",
  bitcoin: "BTC",
};
const MULTIPLES: Readonly<Record<string, number>> = {
  k: 1e3,
  thousand: 1e3,
  m: 1e6,
  million: 1e6,
  bn: 1e9,
  billion: 1e9,
};

const CODES = "usd|eur|gbp|chf|cad|aud|btc|eth";
const NUMBER = String.raw`(\d[\d,]{0,18}(?:\.\d{1,8})?)(?: ?(thousand|million|billion|bn|k|m)\b)?`;
const SUM = new RegExp(
  String.raw`([$€£]|\b(?:${CODES})) ?${NUMBER}|\b${NUMBER} ?(€|(?:${CODES}|dollar|euro|pound|bitcoin)(?=s?\b))`,
  "gi",
);

export function largestSumIn(text: string): Sum | undefined {
  let largest: Sum | undefined;
  for (const match of text.matchAll(SUM)) {
    const unit = (match[1] ?? match[6] ?? "").toLowerCase();
    const digits = (match[2] ?? match[4] ?? "").replace(/,(?=\d\d?$)/, ".").replaceAll(",", "");
    const amount = Number.parseFloat(digits) * (MULTIPLES[(match[3] ?? match[5] ?? "").toLowerCase()] ?? 1);
    if (!largest || amount > largest.amount)
      largest = { amount, currency: CURRENCIES[unit] ?? unit.toUpperCase() };
  }
  return largest;
}

/** Puts the word "money" for each sum, so that "send $40" reads as "send money". */
export function withSumsNamed(text: string): string {
  return text.replace(SUM, " money ");
}
