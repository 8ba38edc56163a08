// Values that programs get wrong.
import fc from "fast-check";
import { MAX_BODY_BYTES } from "../../src/http/body.ts";
import { MAX_JSON_DEPTH } from "../../src/json/strict.ts";

const oneOfWords = (words: string): fc.Arbitrary<string> => fc.constantFrom(...words.split(/\s+/));

const oddNumber = fc.oneof(fc.double(), fc.maxSafeInteger(), fc.bigInt()).map(String);

const oddDate = fc.oneof(
  fc.date({ noInvalidDate: true }).map((date) => date.toISOString()),
  oneOfWords(`0000-01-01 2026-02-30 2026-06-30T23:59:60Z 2026-01-01T24:00:00Z 2026-01-01T00:00
    0000-01-01T00:00:00+14:00 9999-12-31T23:59:59-12:00 01/02/2026`),
);

export const oddText = fc.oneof(
  fc.string(),
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom("\0", "\r", "\n", "\ud800", "\ufeff", "\u202e", "%", "_", "'", "\\") }),
  oneOfWords("__proto__ constructor toString null a_0 1:1 e30"),
  fc.constantFrom("%_".repeat(60), "é".repeat(1000)),
  oddNumber,
  oddDate,
);

export const oddJson: fc.Arbitrary<unknown> = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.dictionary(oddText, fc.jsonValue({ maxDepth: 1 }), { maxKeys: 3 }),
  fc.constantFrom<unknown>(
    "long text ".repeat(7000),
    Array.from({ length: 2000 }, (_, index) => `item${index}`),
    JSON.parse(nested(MAX_JSON_DEPTH - 4)),
  ),
);

/** Put in a URL as they are. */
export const oddEscape = oneOfWords(
  "% %z %00 %0d%0a %2f %5c %2500 %80 %c3%28 %c0%af %ed%a0%80 %u0041 + ;a=b",
);

export const commonHeader = oneOfWords(`api-version accept accept-encoding authorization cf-connecting-ip
  content-encoding content-type cookie idempotency-key if-none-match origin range user-agent x-api-key
  x-forwarded-for x-request-id`);

export function brokenBody(json: string): fc.Arbitrary<string | Buffer> {
  return fc.oneof(
    fc.nat(json.length).map((length) => json.slice(0, length)),
    fc.constantFrom("1e999", "-0", "9007199254740993").map((number) => json.replace(/(?<=":)\d+/, number)),
    fc.constantFrom(json + json, `[${json}]`, JSON.stringify(json), `${json}\0`, nested(20_000)),
    fc.constantFrom(MAX_BODY_BYTES, MAX_BODY_BYTES + 1).map((length) => json.padEnd(length)),
    fc.constant(Buffer.from(json, "utf16le")),
    fc.uint8Array({ minLength: 1 }).map((bytes) => Buffer.concat([Buffer.from(json), bytes])),
  );
}

function nested(depth: number): string {
  return "[".repeat(depth) + "]".repeat(depth);
}
