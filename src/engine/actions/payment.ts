import { isJsonNumber } from "../../json/numbers.ts";
import { isRecord } from "../../json/values.ts";
import { asWritten } from "../spending.ts";
import { wordSet } from "../text/language/words.ts";
import { type Field, fieldOf, textsNamed, textsOf } from "./fields/fields.ts";
import { minorUnitProvider, minorUnitsPerUnit } from "./minor-units.ts";
import { type Impact, lasting, type Operation, traitsWhere, unknown } from "./operation/impact.ts";
import { selectsEverything } from "./operation/options.ts";

const MINOR_UNIT = "(?:cents?|pence|paise|kobo|subunits?|(?:minor|smallest)(?:_units?)?)";
const NAMES_MINOR_UNIT = new RegExp(`(?:^|_)${MINOR_UNIT}(?:_|$)`);
const AMOUNT = new RegExp(`(?:^|_)amount(?:_(?:in_)?(?:[a-z]{3}|${MINOR_UNIT}))?$`);
/** These name an amount only when they hold a figure. */
const PERHAPS_AMOUNT = new RegExp(
  `^(?:amount_\\w+|cents|(?:total|sum|cost|value|notional|total_price|payment|refund)(?:_(?:in_)?${MINOR_UNIT})?)$`,
);
const PRICE = new RegExp(`(?:^|_)price(?:_(?:in_)?${MINOR_UNIT})?$`);
/** As in `amount_usd`, which is in whole units at any provider. */
const NAMES_WHOLE_UNIT = /amount_(?:in_)?(?:[a-z]{3}|dollars|euros|major(?:_units?)?)$/;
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
const WALLET = /^(?:0x[\da-fA-F]{40}|bc1[\da-z]{20,80})$/;

interface Sum {
  readonly amount: number;
  readonly currency?: string | undefined;
}

/** A payment, refund or trade. Its amount is in whole units of the currency. */
export function readPayment(operation: Operation): Impact {
  const { phrase, fields, target } = operation;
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

  const currencies = currenciesOf(fields);
  const currency = currencies[0] ?? sums[0]?.currency;
  const inWholeUnits = converterOf(operation, currencies);
  const amount = totalOf(stated, inWholeUnits) ?? priceOf(fields, inWholeUnits);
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
    ...(amount !== undefined && { amount: asWritten(amount) }),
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

function currenciesOf(fields: readonly Field[]): string[] {
  const named = textsNamed(fields, /^(?:asset|coin)$|(?:^|_)currency(?:_code)?$/);
  return named.map((currency) => currency.trim().toUpperCase());
}

/** A field's figure in whole units of the currency. */
type Converter = (field: Field) => number | undefined;

/** A figure is in minor units if its name says so, or if the provider counts so. In doubt it is whole, which is more. */
function converterOf(operation: Operation, currencies: readonly string[]): Converter {
  const provider = minorUnitProvider(operation);
  const scale = currencies.some((currency) => COINS.has(currency))
    ? 1
    : minorUnitsPerUnit(currencies, provider);
  return (field) => {
    const sum = sumOf(field);
    if (sum === undefined || sum.currency !== undefined) return sum?.amount;
    const isByConvention =
      provider !== undefined && /^\d+$/.test(String(field.value)) && !NAMES_WHOLE_UNIT.test(field.name);
    return isByConvention || NAMES_MINOR_UNIT.test(field.name) ? sum.amount / scale : sum.amount;
  };
}

/** The payments of a batch add up. Figures under different names describe one payment, and the largest counts. */
function totalOf(stated: readonly Field[], inWholeUnits: Converter): number | undefined {
  const totals = new Map<string, number>();
  let largest: number | undefined;
  for (const field of stated) {
    const amount = inWholeUnits(field);
    if (amount === undefined) continue;
    const total = Math.min((totals.get(field.name) ?? 0) + amount, Number.MAX_VALUE);
    totals.set(field.name, total);
    largest = Math.max(largest ?? 0, total);
  }
  return largest;
}

function priceOf(fields: readonly Field[], inWholeUnits: Converter): number | undefined {
  const price = fields.find((field) => PRICE.test(field.name) && textsOf(field).length > 0);
  const [quantity = "1"] = textsNamed(fields, QUANTITY);
  const total = ((price && inWholeUnits(price)) ?? Number.NaN) * Number(quantity);
  return Number.isFinite(total) ? Math.abs(total) : undefined;
}

function sumOf({ value }: Field): Sum | undefined {
  const given = isJsonNumber(value) ? Number(value) : value;
  const sum = typeof given === "string" ? parseFigure(given) : { amount: given };
  const amount = sum?.amount;
  if (typeof amount !== "number" || !Number.isFinite(amount) || amount < 0) return undefined;
  return { ...sum, amount };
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
