import { parseJson } from "../json/exact.ts";
import type { EventData, EventKind } from "./types.generated.ts";

const SIGNATURE_HEADER = "x-service-signature-v2";
const DEFAULT_TOLERANCE_SECONDS = 300;

export type WebhookEvent = {
  [Kind in EventKind]: { event: Kind; timestamp: string; webhookId: string; data: EventData[Kind] };
}[EventKind];

export interface Delivery {
  /** Exactly as it arrived. Parsing and writing it again changes it. */
  readonly body: string | Uint8Array | ArrayBuffer;
  /** The request's headers, from `fetch` or from Node. */
  readonly headers: Headers | Readonly<Record<string, string | string[] | undefined>>;
  readonly secret: string;
  /** How far its time may lie from now. 300 by default. */
  readonly toleranceSeconds?: number;
}

/** The delivery is not from Gatehouse, was changed, or is too old. */
export class WebhookRejected extends Error {
  override name = "WebhookRejected";
}

/** Gives the event of a delivery whose signature holds, and rejects any other. */
export async function verifyWebhook(delivery: Delivery): Promise<WebhookEvent> {
  const { body, headers, secret, toleranceSeconds = DEFAULT_TOLERANCE_SECONDS } = delivery;
  if (!secret) throw new TypeError("verifyWebhook needs the webhook's secret.");
  const text = textOf(body);
  const { time, signature } = parseSignature(signatureIn(headers));

  const encoder = new TextEncoder();
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", encoder.encode(secret), hmac, false, ["verify"]);
  if (!(await crypto.subtle.verify("HMAC", key, signature, encoder.encode(`${time}.${text}`)))) {
    throw new WebhookRejected("The signature does not match. Check the secret, and pass the raw body.");
  }
  const isRecent = Math.abs(Date.now() / 1000 - Number(time)) <= toleranceSeconds;
  if (!isRecent) throw new WebhookRejected(`It was signed more than ${toleranceSeconds} seconds from now.`);
  return parseJson(text) as WebhookEvent;
}

function textOf(body: Delivery["body"]): string {
  if (typeof body === "string") return body;
  if (ArrayBuffer.isView(body) || body instanceof ArrayBuffer) return new TextDecoder().decode(body);
  throw new TypeError("verifyWebhook needs the raw body, as text or bytes, not parsed JSON.");
}

function signatureIn(headers: Delivery["headers"]): string {
  const all: [string, unknown][] = Symbol.iterator in headers ? [...headers] : Object.entries(headers);
  const value = all.find(([name]) => name.toLowerCase() === SIGNATURE_HEADER)?.[1];
  if (!value) throw new WebhookRejected("The X-Service-Signature-V2 header is missing.");
  return String(value);
}

function parseSignature(header: string): { time: string; signature: Uint8Array<ArrayBuffer> } {
  const parts = header.split(",").map((part) => part.trim());
  const time = parts.find((part) => /^t=\d+$/.test(part))?.slice("t=".length);
  const hex = parts.find((part) => /^v1=[0-9a-f]{64}$/.test(part))?.slice("v1=".length);
  if (!time || !hex) throw new WebhookRejected("X-Service-Signature-V2 is not of the form t=…,v1=….");
  return { time, signature: Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16)) };
}
