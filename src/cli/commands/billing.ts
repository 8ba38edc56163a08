import type { Command } from "commander";
import * as z from "zod";
import { inDollars } from "../../plans/offers.ts";
import { billingSettings } from "../../platform/settings/billing.ts";
import { openStripe } from "../../platform/stripe.ts";
import { type SyncResult, syncCatalog } from "../billing/sync.ts";
import { CommandFailure } from "../failure.ts";
import { printJson, printLines, tableLines } from "../output.ts";
import { commandOf, type JsonOption } from "../program.ts";

export function declare(): Command {
  const command = commandOf("billing");
  command
    .command("sync")
    .description("create the catalog's products, prices and portal settings at Stripe; safe to run again")
    .addHelpText("after", "\nIt reads SERVICE_STRIPE_KEY, and SERVICE_STRIPE_URL if that is set.")
    .action(() => sync(command.opts()));
  return command;
}

async function sync({ json }: JsonOption): Promise<void> {
  const { key, url } = readSettings();
  const stripe = await openStripe(key, url);
  const result = await syncCatalog(stripe).catch((fault: unknown) => {
    if (!(fault instanceof stripe.errors.StripeError)) throw fault;
    throw new CommandFailure(`The sync with ${url} stopped, and can be run again. ${fault.message}`);
  });
  report(result, json);
}

function readSettings(): { key: string; url: string } {
  const given = Object.keys(billingSettings).map((name) => [name, process.env[name]?.trim() || undefined]);
  const { data, error } = z.object(billingSettings).safeParse(Object.fromEntries(given));
  if (error)
    throw new CommandFailure(error.issues.map(({ path, message }) => `${path} ${message}.`).join(" "));
  if (!data.SERVICE_STRIPE_KEY) throw new CommandFailure("Set SERVICE_STRIPE_KEY to a secret key of Stripe.");
  return { key: data.SERVICE_STRIPE_KEY, url: data.SERVICE_STRIPE_URL };
}

function report({ prices, portal }: SyncResult, json: true | undefined): void {
  if (json) {
    const listed = prices.map(({ offer, price, outcome }) => ({
      lookupKey: offer.id,
      id: price.id,
      outcome,
    }));
    printJson({ ok: true, prices: listed, portal });
    return;
  }
  const rows = prices.map(({ offer, price, outcome }) => [
    offer.id,
    `$${inDollars(offer.cents)}`,
    price.id,
    outcome,
  ]);
  printLines(tableLines([...rows, ["portal settings", "", portal.id, portal.outcome]]));
}
