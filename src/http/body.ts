import { JsonError, parseStrictJson } from "../json/strict.ts";
import { decodeText } from "../platform/decode.ts";
import { ApiError, invalid } from "../platform/errors.ts";
import { invalidAt } from "./validate.ts";

export const MAX_BODY_BYTES = 2 ** 20;

export async function readBodyBytes(request: Request): Promise<Uint8Array> {
  const declaredSize = Number(request.headers.get("content-length"));
  requireWithinLimit(declaredSize);
  // HTTP ends a body at its declared size, and reading it in one call is much faster.
  if (declaredSize > 0 && !request.headers.has("transfer-encoding")) return request.bytes();

  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body ?? []) {
    size += chunk.byteLength;
    requireWithinLimit(size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function requireWithinLimit(size: number): void {
  if (size > MAX_BODY_BYTES) {
    throw new ApiError(
      "PAYLOAD_TOO_LARGE",
      `The body is larger than the limit of ${MAX_BODY_BYTES} bytes (1 MiB).`,
    );
  }
}

const readings = new WeakMap<Request, Promise<unknown>>();

/** Reads JSON whatever the `Content-Type` says, and gives the same when it is asked again. */
export function readJsonBody(request: Request): Promise<unknown> {
  const reading = readings.get(request) ?? readJson(request);
  readings.set(request, reading);
  return reading;
}

/** An empty body is an object without fields. */
async function readJson(request: Request): Promise<unknown> {
  const text = decodeText(await readBodyBytes(request));
  if (text === undefined)
    throw invalid("", "has a body that is neither UTF-8 nor UTF-16 with a byte order mark");
  if (text.trim() === "") return {};
  try {
    return parseStrictJson(text);
  } catch (thrown) {
    throw thrown instanceof JsonError ? invalidAt(thrown.path, thrown.message) : thrown;
  }
}
