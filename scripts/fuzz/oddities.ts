// Values that programs get wrong. None is a URL or can finish one, so none can name a host to call.
import { MAX_JSON_DEPTH } from "../../src/json/strict.ts";

/** JSON text that no JavaScript value would be written as. */
export class RawJson {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

const words = (text: string): string[] => text.trim().split(/\s+/);
const nested = (depth: number): RawJson => new RawJson(`${"[".repeat(depth)}${"]".repeat(depth)}`);

export const ODD_TEXTS: readonly string[] = [
  ...["", " ", "\0", "a\0b", "\r\n", "\t", "\u001b[2J", "\u007f", "\u0085", "\u00a0", "\u2028"],
  ...[
    "\ud800",
    "\udfff\ud800",
    "\ufeff",
    "\uffff",
    "\u202eabc",
    "e\u0301\u0301",
    "İßǅ",
    "👩‍👩‍👧",
    "٣",
    "１２",
  ],
  ...words(`__proto__ constructor prototype toString hasOwnProperty null undefined NaN true [] {}`),
  ...words(`' " \\ % _ %% * ? [ ( $& <b> &amp; =1+1 ; -- , : a,b`),
  "x".repeat(300),
  "%_".repeat(60),
  "é".repeat(1000),
  "🙂".repeat(100),
];

export const ODD_NUMBERS: readonly string[] = words(`0 -0 -1 0.5 1e3 1e21 1e308 -1e308 1e999 5e-324 2147483648
  4294967296 999999999999999 8640000000000001 9007199254740991 9007199254740993 99999999999999999999999`);

export const ODD_DATES: readonly string[] = words(`0000-01-01 0001-01-01T00:00:00Z 1969-12-31T23:59:59.999Z
  1970-01-01 2026-02-30 2026-13-01 2026-06-30T23:59:60Z 2026-01-01T24:00:00Z 2026-01-01T00:00:00+23:59
  2026-01-01T00:00 2026-01-01T00:00:00.123456789Z 0000-01-01T00:00:00+14:00 9999-12-31 9999-12-31T23:59:59.999Z
  9999-12-31T23:59:59-12:00 +275760-09-13T00:00:00Z -000001-01-01 01/02/2026 2026-W01 20260101`);

export const ODD_CURSORS: readonly string[] =
  words(`a_0 zzz_ffffffffffffffffffffffffffffffff 0.0 1:1 1_1 -1.-1
  e30 W10 bnVsbA 00000000-0000-0000-0000-000000000000`);

/** Sent as they stand, in a path or a query. */
export const ODD_ESCAPES: readonly string[] =
  words(`% %z %0 %00 %0d%0a %2f %5c %25 %2500 %80 %c3 %c3%28 %c0%af
  %ed%a0%80 %f4%90%80%80 %ff%fe %u0041 + ;a=b a%20b`);

export const ODD_JSON: readonly unknown[] = [
  ...[null, true, false, [], {}, [null], [[]], [{}], { "": "" }, { length: 1e9 }],
  new RawJson('{"__proto__":{"ok":false}}'),
  new RawJson('{"constructor":{"prototype":1},"toString":1,"valueOf":1,"toJSON":1}'),
  new RawJson('{"a":1,"a":2,"\\ud800":3,"\\u0000":4}'),
  nested(MAX_JSON_DEPTH - 4),
  nested(MAX_JSON_DEPTH - 1),
  nested(20_000),
  "long text ".repeat(7000),
  Array.from({ length: 2000 }, (_, index) => `item${index}`),
  Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [`field${index}`, index])),
];

export const ODD_HEADERS: readonly string[] = words(`api-version accept accept-encoding authorization
  cf-connecting-ip content-encoding content-type cookie idempotency-key if-none-match origin range user-agent
  x-api-key x-forwarded-for x-request-id`);
