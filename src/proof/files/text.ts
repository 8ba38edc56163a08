import { concatBytes } from "@noble/hashes/utils.js";
import { decoderFor } from "../../json/decode.ts";

/** A file's bytes, in pieces: a Node stream, a browser's `file.stream()` or an array. */
export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The file is not evidence at all, which is not the same as evidence that fails. */
export class UnreadableFile extends Error {}

const BYTE_ORDER_MARK_BYTES = 3;

/** Decodes UTF-8, or the UTF-16 that Windows PowerShell writes. A byte-order mark is dropped. */
export async function* textOf(bytes: Bytes): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let opening = new Uint8Array();
  for await (const chunk of bytes) {
    if (decoder) {
      yield decode(decoder, chunk);
      continue;
    }
    opening = concatBytes(opening, chunk);
    if (opening.length < BYTE_ORDER_MARK_BYTES) continue;
    decoder = decoderFor(opening);
    yield decode(decoder, opening);
  }
  if (!decoder) yield decode(decoderFor(opening), opening);
}

function decode(decoder: TextDecoder, chunk: Uint8Array): string {
  try {
    return decoder.decode(chunk, { stream: true });
  } catch {
    throw new UnreadableFile("It is not UTF-8 or UTF-16 text. If it is compressed, unpack it first.");
  }
}
