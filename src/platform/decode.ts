import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** UTF-8, or what a byte order mark names. Undefined if bytes were lost, since a damaged policy would not match. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = legacyHookDecode(bytes);
  return text.includes("\ufffd") && !isUtf8(bytes) ? undefined : text;
}
