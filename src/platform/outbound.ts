import ipaddr from "ipaddr.js";
import * as z from "zod";
import { classifyHost } from "../engine/index.ts";
import { SECOND } from "./clock.ts";
import type { Env } from "./env.ts";
import { invalid } from "./errors.ts";
import type { Settings } from "./settings.ts";

const MAX_URL_LENGTH = 2048;
const MAX_HEADERS = 20;
const MAX_HEADER_LENGTH = 8192;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]{1,100}$/;
/** These say where a request goes and how it is framed, which its URL and the runtime settle. */
const RESERVED_HEADER = /^(?:host|connection|upgrade|transfer-encoding|content-length)$/i;

/** In production a seventh call waits for one of the others, and spends its time-out waiting. */
export const MAX_OPEN_CONNECTIONS = 6;

type Guard = Pick<Settings, "SERVICE_ALLOW_PRIVATE_TARGETS">;

export interface OutboundRequest {
  readonly method: "GET" | "POST";
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string;
  /** For the whole call, in milliseconds. */
  readonly timeout: number;
  /** With 0, the call ends as soon as the status is known. */
  readonly maxReplyBytes: number;
}

/** A redirect is a reply like any other: it is never followed. */
export interface OutboundReply {
  readonly status: number;
  readonly headers: Headers;
  readonly text: string;
  /** Whether the body went on past `maxReplyBytes`. */
  readonly isTruncated: boolean;
}

/** Its message continues a sentence about the other side ("The receiver …"), and never holds the URL. */
export class OutboundFailure extends Error {}

/** The form of a user's URL. Where it may point depends on the settings: see `requireAllowedTarget`. */
export const outboundUrl = z
  .string()
  .trim()
  .max(MAX_URL_LENGTH)
  .superRefine((url, context) => {
    const flaw = flawInForm(url);
    if (flaw) context.addIssue(flaw);
  })
  .describe("An HTTPS URL with a public host name.");

/** The headers that a user wants sent to their URL. */
export const outboundHeaders = z
  .record(
    z.string(),
    z
      .string()
      .trim()
      .max(MAX_HEADER_LENGTH)
      .regex(/^[ -~]*$/, "must be printable ASCII, on one line"),
  )
  .superRefine((headers, context) => {
    const names = Object.keys(headers);
    if (names.length > MAX_HEADERS) context.addIssue(`must have at most ${MAX_HEADERS} members`);
    if (!names.every((name) => HEADER_NAME.test(name)))
      context.addIssue("has a name that no header can have");
    const reserved = names.find((name) => RESERVED_HEADER.test(name));
    if (reserved) context.addIssue(`must not set ${reserved}`);
  });

/** Why the URL may not be called, as the rest of a sentence about it. Nothing is resolved or sent. */
export function refusalOf(settings: Guard, url: string): string | undefined {
  return flawInForm(url) ?? flawInHost(settings, new URL(url).hostname);
}

/** Throws the 400 for a field of a request whose URL may not be called. */
export function requireAllowedTarget(settings: Guard, field: string, url: string): void {
  const refusal = refusalOf(settings, url);
  if (refusal) throw invalid(field, refusal);
}

/** The only way to call a URL that a user gave. Throws `OutboundFailure` if no reply comes. */
export async function fetchGuarded(
  { env, settings }: { readonly env: Env; readonly settings: Settings },
  url: string,
  { timeout, maxReplyBytes, ...request }: OutboundRequest,
): Promise<OutboundReply> {
  // The settings may have changed since the URL was stored.
  const refusal = refusalOf(settings, url);
  if (refusal) throw new OutboundFailure(`was not called: its URL ${refusal}`);

  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), timeout);
  let failure = "could not be reached";
  try {
    const init = { ...request, redirect: "manual", signal: controller.signal } as const;
    const response = await (env.PUBLIC_NETWORK?.fetch(url, init) ?? fetch(url, init));
    failure = "broke off its reply";
    return { status: response.status, headers: response.headers, ...(await read(response, maxReplyBytes)) };
  } catch {
    // The runtime's own message may quote the URL, which can be a secret.
    if (controller.signal.aborted) failure = `did not answer within ${timeout / SECOND} s`;
    throw new OutboundFailure(failure);
  } finally {
    clearTimeout(timer);
  }
}

function flawInForm(text: string): string | undefined {
  // The parser would drop a line break, or read a backslash as a slash, and so call another URL than it seems.
  const url = /[\s\\\p{Cc}]/u.test(text) ? null : URL.parse(text);
  if (url?.protocol !== "https:") return "must be an HTTPS URL, such as https://example.com/hook";
  if (url.username || url.password) return "must not hold a user name or a password";
  return undefined;
}

function flawInHost({ SERVICE_ALLOW_PRIVATE_TARGETS }: Guard, hostname: string): string | undefined {
  const hostClass = classifyHost(hostname);
  if (hostClass === "metadata") return "must not point at a cloud's metadata service";
  if (SERVICE_ALLOW_PRIVATE_TARGETS) return undefined;
  if (hostClass !== "public") {
    return "must point at a public address, unless the operator sets SERVICE_ALLOW_PRIVATE_TARGETS";
  }
  // A Worker on Cloudflare cannot call a bare address.
  const isAddress = hostname.startsWith("[") || ipaddr.isValid(hostname);
  return isAddress ? "must have a host name, not an IP address" : undefined;
}

async function read(
  { body }: Response,
  maxBytes: number,
): Promise<Pick<OutboundReply, "text" | "isTruncated">> {
  if (maxBytes === 0) {
    await body?.cancel().catch(() => undefined);
    return { text: "", isTruncated: body !== null };
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    chunks.push(chunk);
    size += chunk.byteLength;
    if (size > maxBytes) break;
  }
  const text = new TextDecoder().decode(Buffer.concat(chunks).subarray(0, maxBytes));
  return { text, isTruncated: size > maxBytes };
}
