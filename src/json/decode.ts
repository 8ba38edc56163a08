import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

/** For bytes that begin with `opening`: UTF-8, or what a byte order mark names. It throws on what is not text. */
export function decoderFor(opening: Uint8Array): TextDecoder {
  return new TextDecoder(getBOMEncoding(opening) ?? "utf-8", { fatal: true, ignoreBOM: false });
}
