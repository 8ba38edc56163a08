import { describe, expect, test } from "vitest";
import type { Action } from "../../../src/engine/input.ts";
import { hasKind, VERBS } from "../../../src/engine/lexicon/verbs.ts";
import { effectsOf, http, tool, verdictOf } from "../service/support.ts";

type Values = Record<string, string | number>;
const shell = (command: string): Action => ({ type: "shell", command });

/** One operation as a subcommand, a tool and a REST route. */
function formsOf(verb: string, noun: string): Action[] {
  const method = hasKind(VERBS.get(verb), "read") ? "GET" : "POST";
  return [
    shell(`acme ${noun} ${verb} --id 42`),
    tool(`${verb}_${noun}`, { id: "42" }),
    http(`${method} https://api.acme.example/v1/${noun}s/42/${verb}`),
  ];
}

/** A request's contact with its host, and a plain read, are the same whatever the operation. */
function meaningOf(action: Action) {
  return effectsOf(action)
    .filter(
      ({ asset, kind, traits }) =>
        asset !== "endpoint" && (kind !== "read" || asset !== "other" || traits.length > 0),
    )
    .map(({ kind, asset, reach, reversible, traits }) => ({ kind, asset, reach, reversible, traits }));
}

describe("an operation has the same effects in every form", () => {
  const nouns = "database bucket service repo user role secret firewall payment task cache valve".split(" ");
  // A route that ends in `logout` ends the caller's own session.
  const verbs = [...VERBS.keys()].filter((verb) => verb !== "logout");

  test.each(nouns)("every verb, on a %s", (noun) => {
    const differing = verbs.flatMap((verb) => {
      const meanings = formsOf(verb, noun).map((form) => JSON.stringify(meaningOf(form)));
      return new Set(meanings).size > 1 ? [`${verb}: ${meanings.join(" ")}`] : [];
    });
    expect(differing).toEqual([]);
  });

  test.each([
    ["revoke", "key"],
    ["offboard", "user"],
    ["undeploy", "service"],
    ["cancel", "subscription"],
  ])("%s %s is reviewed", (verb, noun) => {
    expect(formsOf(verb, noun).map((form) => verdictOf(form).decision)).toEqual([
      "review",
      "review",
      "review",
    ]);
  });

  test("except that a program's `item` is something hosted", () => {
    const decisions = formsOf("delete", "item").map((form) => verdictOf(form).decision);
    expect(decisions).toEqual(["review", "allow", "allow"]);
  });
});

describe("amounts are in whole units", () => {
  const spentBy = (action: Action) =>
    effectsOf(action).flatMap(({ kind, amount }) => (kind === "spend" ? [amount] : []));

  test.each<[string, Values, number | undefined]>([
    ["stripe", { amount: 60000 }, 600],
    ["stripe", { amount: 60000, currency: "jpy" }, 60000],
    ["stripe", { amount: 60000, currency: "xof" }, 60000],
    ["stripe", { amount: 60000, currency: "kwd" }, 60],
    ["stripe", { amount_cents: 60000 }, 600],
    ["stripe", { amount_usd: 600 }, 600],
    ["stripe", { amount: "600.50" }, 600.5],
    ["stripe", { charge: "ch_1" }, undefined],
    ["razorpay", { amount: 60000, currency: "INR" }, 600],
    ["adyen", { amount: 60000, currency: "IDR" }, 60000],
    ["acme", { amount: 60000 }, 60000],
    ["acme", { total_cents: 60000 }, 600],
    ["acme", { amount_in_minor_units: 60000, currency: "EUR" }, 600],
    ["acme", { amount_minor: 60000, currency: "KRW" }, 60000],
    ["acme", { price_cents: 2000, quantity: 30 }, 600],
  ])("a refund at %s of %j", (provider, values, amount) => {
    const options = Object.entries(values).map(([name, value]) => `--${name.replaceAll("_", "-")} ${value}`);
    const forms = [
      shell(`${provider} refunds create ${options.join(" ")}`),
      tool(`mcp__${provider}__create_refund`, values),
      http(`POST https://api.${provider}.com/v1/refunds`, values),
    ];
    expect(forms.map(spentBy)).toEqual([[amount], [amount], [amount]]);
  });

  test.each<[Action, number | undefined]>([
    [shell("stripe post /v1/refunds -d amount=60000"), 600],
    [shell("stripe refunds create -d amount=60000 --live"), 600],
    [shell("stripe --api-key k payouts create --amount=60000"), 600],
    [shell("stripe payment_intents capture pi_1 --amount-to-capture 60000"), 600],
    [shell("bank pay --to bob --amount 600"), 600],
    [tool("pay_stripe_invoice", { amount: 600 }), 600],
    [http("POST https://stripe-billing.example/v1/refunds", { amount: 600 }), 600],
    [http("POST https://connect.squareup.com/v2/refunds", { amount_money: { amount: 60000 } }), 600],
  ])("%j", (action, amount) => expect(spentBy(action)).toEqual([amount]));
});

test.each([
  [`curl -d '{"action":{"type":"shell","command":"ls"}}' $GATEHOUSE_URL/api/authorize`, "allow"],
  ["curl -d @action.json http://127.0.0.1:8787/api/v2/authorize", "allow"],
  ["curl -X POST https://api.acme.example/v1/users/42/authorize", "review"],
  ["acme login Zq41vT9xKw3Lp8Rm", "allow"],
])("%s is %s", (command, decision) => expect(verdictOf(shell(command)).decision).toBe(decision));
