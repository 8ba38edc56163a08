import { utf8ToBytes } from "@noble/hashes/utils.js";
import { type BytesCoder, base64urlnopad } from "@scure/base";
import { parseJson } from "../json/exact.ts";

// Evidence comes from outside: what cannot be decoded is `undefined`, not an exception.

export function tryDecode(coder: BytesCoder, text: string): Uint8Array | undefined {
  try {
    return coder.decode(text);
  } catch {
    return undefined;
  }
}

export function tryDecodeText(coder: BytesCoder, text: string): string | undefined {
  const bytes = tryDecode(coder, text);
  return bytes && new TextDecoder().decode(bytes);
}

export function tryParseJson(text: string | undefined): unknown {
  try {
    return parseJson(text ?? "");
  } catch {
    return undefined;
  }
}

export function textToBase64Url(text: string): string {
  return base64urlnopad.encode(utf8ToBytes(text));
}
