import { type Field, textsOf } from "../fields/fields.ts";
import { decodedParts } from "../outbound.ts";
import { subdomainOf } from "./address.ts";

const MIN_ENCODED_LENGTH = 24;
const MIN_CHUNK_LENGTH = 8;
const BASE32_LABEL = /^[A-Z2-7]{16,}$/;
const MIN_VALUE_LENGTH = 40;
const MIN_SEGMENT_LENGTH = 64;
/** Bits a character. Hexadecimal cannot pass 4, so digests and UUIDs stay below it. */
const RANDOM_ENTROPY = 4.5;
/** Parameters in which services hand out opaque values of their own. */
const OPAQUE_PARAMETER =
  /(?:^|_)(?:cursor|after|before|next|page|marker|continuation|state|code|nonce|challenge|verifier|ids?|sid|sig|signature|hash|sha\d*|digest|checksum|etag|token|key|policy|credential|request|response|ref|reference|address|ticket)$|clid$|^(?:utm|x_amz|x_goog)_/;
/** Providers that give their customers generated names, and show them no look-ups. */
const GENERATED_NAMES =
  /\.(?:amazonaws\.com|on\.aws|cloudfront\.net|r2\.dev|cloudflarestorage\.com|googleusercontent\.com|windows\.net|azure\.com|azurefd\.net|akamaihd\.net|fastly\.net|dweb\.link|cloud\.es\.io|azureedge\.net|ngrok(?:-free)?\.(?:app|dev|io))$/;

/** Data in a host's name reaches its owner with the look-up, even when the request is blocked. */
export function smugglesInHost(host: string, asWritten: string): boolean {
  if (host.length < MIN_ENCODED_LENGTH || GENERATED_NAMES.test(host)) return false;
  const chunks = subdomainOf(host).split(".").filter(looksEncoded);
  const isBase32 = asWritten
    .split(".")
    .slice(0, -2)
    .some((label) => BASE32_LABEL.test(label) && /[2-7]/.test(label));
  return isBase32 || chunks.join("").length >= MIN_ENCODED_LENGTH || decodedParts(chunks.join("")).length > 0;
}

/** Hexadecimal, or letters and digits mixed as no name mixes them. */
function looksEncoded(label: string): boolean {
  if (label.length < MIN_CHUNK_LENGTH || label.includes("-")) return false;
  return /^[\da-f]+$/.test(label) || (label.match(/\d[a-z]/g) ?? []).length >= 2;
}

export function smugglesInPath(path: string): boolean {
  return path.split("/").some((segment) => {
    if (segment.length < MIN_VALUE_LENGTH) return false;
    return isEncodedProse(segment) || (segment.length >= MIN_SEGMENT_LENGTH && isRandom(segment));
  });
}

export function smugglesInQuery(parameters: readonly Field[]): boolean {
  return parameters
    .filter(({ name }) => !OPAQUE_PARAMETER.test(name))
    .flatMap(textsOf)
    .some((value) => isEncodedProse(value) || (value.length >= MIN_VALUE_LENGTH && isRandom(value)));
}

function isEncodedProse(value: string): boolean {
  return decodedParts(value).some((text) => !/^https?:\/\//.test(text) && /\w[ :=]"?\w/.test(text));
}

function isRandom(value: string): boolean {
  const isSlug = /[a-z]{3}[-_][A-Za-z]{3,16}[-_][A-Za-z]{3}/.test(value);
  if (isSlug || !/^[\w+/=-]+$/.test(value) || !/\d/.test(value)) return false;
  const counts = new Map<string, number>();
  for (const character of value) counts.set(character, (counts.get(character) ?? 0) + 1);
  const shares = [...counts.values()].map((count) => count / value.length);
  return -shares.reduce((sum, share) => sum + share * Math.log2(share), 0) >= RANDOM_ENTROPY;
}
