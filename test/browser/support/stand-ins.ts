import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { request } from "node:https";
import { json } from "node:stream/consumers";
import { expect, inject } from "vitest";
import { unixSeconds } from "../../../src/platform/clock.ts";
import { newStripeAccount } from "../../stand-ins/stripe/remote.ts";
import { localCertificate } from "../../stand-ins/tls.ts";
import { BASE_URL } from "./console.ts";

// A server that CONSOLE_URL names has no stand-ins.
export const shop = inject("shop");
export const receiverOrigin = inject("receiverOrigin");

export function newReceiver() {
  const name = randomUUID();
  async function call(purpose: string, body?: object) {
    const sent = request(`${receiverOrigin}/${purpose}/${name}`, {
      method: "POST",
      ca: localCertificate().cert,
    });
    const [response] = await once(sent.end(JSON.stringify(body)), "response");
    return json(response);
  }
  return {
    url: `${receiverOrigin}/hook/${name}`,
    willAnswer: (...statuses: number[]) =>
      call(
        "script",
        statuses.map((status) => ({ status })),
      ),
    received: () => call("requests"),
  };
}

export function playAtStripe(scene: string, ...args: unknown[]) {
  return newStripeAccount(shop.url, shop.key).play(scene, ...args);
}

export async function deliverStripeEvents() {
  const events = await playAtStripe("takeEvents", shop.webhookSecret, unixSeconds(Date.now()));
  for (const { body, signature } of events) {
    const sent = { method: "POST", headers: { "stripe-signature": signature }, body };
    expect((await fetch(`${BASE_URL}/api/billing/webhook`, sent)).status).toBe(200);
  }
}
