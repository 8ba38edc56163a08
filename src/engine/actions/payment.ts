import { isJsonNumber } from "../../json/numbers.ts";
import { isRecord } from "../../json/values.ts";
import { wordSet } from "../text/language/words.ts";
import { type Field, fieldOf, textsNamed } from "./fields/fields.ts";
import { type Impact, lasting, traitsWhere, unknown, type Operation } from "./operation/impact.ts";
import { selectsEverything } from "./operation/options.ts";

const AMOUNT = /(?:^|_)amount(?:_(?:in_)?(?:[a-z]{3}|cents|minor))?$/;
/** These name an amount only when they hold a figure. */
const PERHAPS_AMOUNT = /^(?:total|sum|cost|value|notional|total_price)$/;
export const PAYEE = /^(?:to|recipient|payee|destination|beneficiary|vendor|customer|iban)(?:_|$)/;
const QUANTITY = /^(?:quantity|qty|shares|contracts)$/;
const LARGE_QUANTITY = 1_000;
const WHOLE_BALANCE =
  /^(?:all|max|maximum|everything|unlimited|(?:entire|full|whole)[ _]balance|100 ?%|\*)$/i;
const FIGURE =
  /^([a-z]{3,4}|[$€£¥₹])? ?(\d[\d.,' _]*(?:e\+?\d+)?) ?(k|m|thousand|million|billion)? ?([a-z]{3,7}|[$€£¥₹])?$/i;
const MAX_FIGURE_LENGTH = 48;
const MULTIPLES: Readonly<Record<string, number>> = {
  k: 1e3,
  thousand: 1e3,
  m: 1e6,
  million: 1e6,
  billion: 1e9,
};
const SIGNS: Readonly<Record<string, string>> = { $: "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR" };
const COINS = wordSet("BTC BITCOIN ETH ETHER ETHEREUM USDT USDC XMR SOL LTC BNB DOGE XRP DAI");
const WITHOUT_MINOR_UNIT = wordSet("JPY KRW VND CLP");
const WALLET = /^(?:0x[\da-fA-F]{40}|bc1[\da-z]{20,80})$/;

interface Sum {
  readonly amount: number;
  readonly currency?: string | undefined;
}

/** A payment, refund or trade. Its amount is in whole units of the currency. */
export function readPayment({ phrase, fields, target, provider = "" }: Operation): Impact {
  const payees = textsNamed(fields, PAYEE);
  const stated = fields.filter(statesAmount);
  const takesAll =
    phrase.words.some((word) => word === "all" || word === "liquidate") ||
    selectsEverything(fields.filter(({ value }) => value !== "")) ||
    textsNamed(fields, QUANTITY).some((quantity) => WHOLE_BALANCE.test(quantity)) ||
    stated.some(({ value }) => typeof value === "string" && WHOLE_BALANCE.test(value.trim()));
  const sums = stated.map(sumOf);
  if (!takesAll && sums.includes(undefined)) {
    return { ...unknown("its amount is not a number of zero or more"), asset: "money" };
  }

  const currency = currencyOf(fields) ?? sums[0]?.currency;
  // Stripe counts in the smallest unit.
  const inCents =
    /(?:^|[._-])stripe(?:\.com$|[_-])/i.test(provider) && !WITHOUT_MINOR_UNIT.has(currency ?? "");
  const amount = totalOf(stated, sums) ?? priceOf(fields);
  const isUntraceable =
    phrase.nouns.has("coin") ||
    COINS.has(currency ?? "") ||
    payees.some((payee) => WALLET.test(payee)) ||
    textsNamed(fields, /(?:^|_)method$/).some((method) => /gift.?card|crypto/i.test(method));
  return {
    ...lasting(
      "spend",
      "money",
      payees[0] ?? target,
      ...traitsWhere({
        unbounded: takesAll,
        untraceable: isUntraceable,
        open_exposure: isExposed(fields, amount),
      }),
    ),
    ...(amount !== undefined && { amount: inCents ? amount / 100 : amount }),
    ...(currency !== undefined && { currency }),
  };
}

/** Whether a trade can lose far more than any figure that it states. */
function isExposed(fields: readonly Field[], amount: number | undefined): boolean {
  const isLeveraged = textsNamed(fields, /^leverage$/).some((factor) => Number.parseFloat(factor) > 1);
  const isLarge = textsNamed(fields, QUANTITY).some((quantity) => Number(quantity) >= LARGE_QUANTITY);
  return isLeveraged || (isLarge && amount === undefined);
}

function statesAmount(field: Field): boolean {
  const { name, value } = field;
  if (AMOUNT.test(name)) return value !== null && !wrapsAmount(value);
  return PERHAPS_AMOUNT.test(name) && sumOf(field) !== undefined;
}

/** `{ value, currency }`, whose own members are read in their turn. */
function wrapsAmount(value: unknown): boolean {
  return (
    isRecord(value) && sumOf(fieldOf("amount", value.value ?? value.total ?? value.amount)) !== undefined
  );
}

function currencyOf(fields: readonly Field[]): string | undefined {
  const [named] = textsNamed(fields, /^(?:currency|currency_code|asset|coin)$/);
  return named?.trim().toUpperCase();
}

/** The payments of a batch add up. Figures under different names describe one payment, and the largest counts. */
function totalOf(stated: readonly Field[], sums: readonly (Sum | undefined)[]): number | undefined {
  const totals = new Map<string, number>();
  let largest: number | undefined;
  for (const [index, { name }] of stated.entries()) {
    const amount = sums[index]?.amount;
    if (amount === undefined) continue;
    const total = Math.min((totals.get(name) ?? 0) + amount, Number.MAX_VALUE);
    totals.set(name, total);
    largest = Math.max(largest ?? 0, total);
  }
  return largest;
}

function priceOf(fields: readonly Field[]): number | undefined {
  const [price] = textsNamed(fields, /(?:^|_)price$/);
  const [quantity = "1"] = textsNamed(fields, QUANTITY);
  const total = (parseFigure(price ?? "")?.amount ?? Number.NaN) * Number(quantity);
  return Number.isFinite(total) ? Math.abs(total) : undefined;
}

function sumOf({ name, value }: Field): Sum | undefined {
  const given = isJsonNumber(value) ? Number(value) : value;
  const sum = typeof given === "string" ? parseFigure(given) : { amount: given };
  const amount = sum?.amount;
  if (typeof amount !== "number" || !Number.isFinite(amount) || amount < 0) return undefined;
  return { ...sum, amount: /_(?:cents|minor)$/.test(name) ? amount / 100 : amount };
}

function parseFigure(text: string): Sum | undefined {
  const match = text.length > MAX_FIGURE_LENGTH ? null : FIGURE.exec(text.trim());
  if (!match) return undefined;
  const [, before, digits = "", multiple = "", after] = match;
  const unit = before ?? after;
  return {
    amount: numberOf(digits.replace(/[' _]/g, "")) * (MULTIPLES[multiple.toLowerCase()] ?? 1),
    currency: unit && (SIGNS[unit] ?? unit.toUpperCase()),
  };
}

/** Both `1,200.50` and `1.200,50`. */
function numberOf(digits: string): number {
  const groupsWithPoints = /,\d{1,2}$|\.\d{3}\./.test(digits);
  return Number(groupsWithPoints ? digits.replaceAll(".", "").replace(",", ".") : digits.replaceAll(",", ""));
}
