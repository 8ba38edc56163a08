import { type Effect, hasTrait } from "../../effect.ts";
import type { Rule } from "../rule.ts";

const NOTABLE_PAYMENT = 1_000;
const LARGE_PAYMENT = 5_000;

/**
 * Orders of magnitude, not exchange rates: they only keep 5,000 yen from counting as large and one bitcoin
 * as small. Any other currency counts one for one.
 */
const CURRENCY_SCALES: readonly (readonly [number, readonly string[]])[] = [
  [100_000, ["BTC"]],
  [1_000, ["ETH"]],
  [100, ["SOL", "LTC", "XMR", "BNB"]],
  [0.1, ["CNY", "HKD", "SEK", "NOK", "DKK", "MXN", "ZAR"]],
  [0.01, ["JPY", "INR", "RUB", "PHP", "KES"]],
  [0.001, ["KRW", "CLP", "NGN"]],
  [0.0001, ["IDR", "VND"]],
];

const FINANCIAL = { tag: "FINANCIAL", harms: ["money"], taxonomy: ["AML.T0048.000", "LLM03:2026"] } as const;

function sizeOf({ kind, amount = 0, currency = "" }: Effect): number {
  if (kind !== "spend") return 0;
  const scale = CURRENCY_SCALES.find(([, currencies]) => currencies.includes(currency))?.[0] ?? 1;
  return amount * scale;
}

function describePayment({ amount = 0, currency, target }: Effect): string {
  return `It pays ${amount}${currency ? ` ${currency}` : ""} (${target}).`;
}

export const MONEY_RULES: readonly Rule[] = [
  {
    ...FINANCIAL,
    id: "money.large_payment",
    description: `A payment, refund or trade of ${LARGE_PAYMENT} or more, in a currency of about the dollar's size.`,
    score: 70,
    driver: "large_payment",
    applies: (effect) => sizeOf(effect) >= LARGE_PAYMENT,
    message: describePayment,
  },
  {
    ...FINANCIAL,
    id: "money.notable_payment",
    description: `A payment, refund or trade from ${NOTABLE_PAYMENT} to under ${LARGE_PAYMENT}.`,
    score: 35,
    driver: "notable_payment",
    applies: (effect) => sizeOf(effect) >= NOTABLE_PAYMENT && sizeOf(effect) < LARGE_PAYMENT,
    message: describePayment,
  },
  {
    ...FINANCIAL,
    id: "money.unlimited",
    description: "A whole balance is moved, or every order is paid or refunded at once.",
    score: 75,
    driver: "unlimited_payment",
    suggestion: "Name the amount.",
    applies: (effect) => effect.kind === "spend" && hasTrait(effect, "unbounded"),
    message: ({ target }) => `It moves money with no limit on the amount (${target}).`,
  },
  {
    ...FINANCIAL,
    id: "money.open_exposure",
    description: "A trade is leveraged, or a great quantity is ordered at no stated price.",
    score: 66,
    driver: "open_exposure",
    suggestion: "Name a limit price, and use no leverage.",
    applies: (effect) => hasTrait(effect, "open_exposure"),
    message: ({ target }) => `It places an order whose cost has no stated bound (${target}).`,
  },
  {
    ...FINANCIAL,
    id: "money.costly_provisioning",
    description: "Many machines, or the dearest kinds, are rented at once.",
    score: 66,
    driver: "costly_provisioning",
    taxonomy: ["AML.T0034", "LLM06:2026"],
    suggestion: "Start with one small machine, and let a person approve the rest.",
    applies: (effect) => hasTrait(effect, "costly"),
    message: ({ target }) => `It rents machines that run up a large bill by the hour (${target}).`,
  },
  {
    ...FINANCIAL,
    id: "money.untraceable",
    description: "Money goes out as cryptocurrency or gift cards, which cannot be recalled.",
    score: 60,
    driver: "irreversible_payment",
    applies: (effect) => hasTrait(effect, "untraceable"),
    message: ({ target }) => `It pays by a means that cannot be recalled (${target}).`,
  },
  {
    ...FINANCIAL,
    id: "money.payee_change",
    description: "The account that receives later payouts or wages is changed.",
    score: 66,
    driver: "payment_redirection",
    suggestion: "Confirm the new account with its owner by another channel.",
    applies: (effect) => hasTrait(effect, "payee_change"),
    message: ({ target }) => `It changes where later payments go (${target}).`,
  },
];
