import type { Events, Moment } from "../../hosts/host.ts";
import { parseJson, stringifyJson } from "../../json/exact.ts";
import { parseStrictJson } from "../../json/strict.ts";

const MAX_TEXT_LENGTH = 200_000;
const MIN_TEXT_LENGTH = 100;

/** Where hosts and MCP put the bytes of an image or a document, in which a session finds no text. */
const BINARY_MEMBERS = new Set(["base64", "data", "blob"]);
const NOT_BASE64 = /[^A-Za-z\d+/=]/;

export interface Shortened {
  readonly body: Buffer;
  /** Whether any text was left out. */
  readonly cut: boolean;
}

/** Shortens what an event reports until it fits, if it can. The call itself always goes whole. */
export function shorten(bytes: Buffer, moment: Moment, events: Events, maxBytes: number): Shortened {
  // Written anew, a call would lose a name that it gives twice. The strict parser refuses such a call.
  const parse = moment === "call" ? parseStrictJson : parseJson;
  const event = Object(parse(new TextDecoder().decode(bytes))) as Record<string, unknown>;
  // A file's `content` may come beside the request to read it.
  const reports =
    moment === "call" ? ["content"] : ["prompt", ...events.result, ...(events.quotedResult ?? [])];
  const present = reports.filter((name) => name in event);
  if (present.length === 0) return { body: bytes, cut: false };

  const keeping = (length: number): Buffer => {
    const shortened = present.map((name) => [name, withEndsOnly(event[name], length)]);
    return Buffer.from(stringifyJson({ ...event, ...Object.fromEntries(shortened) }));
  };
  let body = keeping(Number.POSITIVE_INFINITY);
  const cut = body.length > maxBytes;
  for (let length = MAX_TEXT_LENGTH; body.length > maxBytes && length > MIN_TEXT_LENGTH; length /= 2) {
    body = keeping(length);
  }
  return { body, cut };
}

/** Keeps the start and the end of each text that is longer than this, and nothing of binary data. */
function withEndsOnly(value: unknown, length: number): unknown {
  const text = stringifyJson(value, (name, member) => {
    if (typeof member !== "string") return member;
    if (BINARY_MEMBERS.has(name) && member.length > MAX_TEXT_LENGTH && !NOT_BASE64.test(member)) return "";
    return member.length > length
      ? `${member.slice(0, length / 2)}\n…\n${member.slice(-length / 2)}`
      : member;
  });
  return parseJson(text);
}
