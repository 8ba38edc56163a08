import { mapJson } from "./mask/json.ts";
import { holdsSecret } from "./mask/names.ts";
import { placesToMask } from "./mask/places.ts";
import { hideablePartsOf } from "./mask/visible.ts";
import { MASK_OPENING } from "./secrets/values.ts";
import { mergeSpans, type Span } from "./span.ts";

/** Replaces each secret with a label that names its kind. Masked text comes back unchanged. */
export function maskSecrets(text: string): string {
  return maskSpans(text, placesToMask(text));
}

/** The text between two positions, with a label for each span that reaches into it. */
export function maskSpans(text: string, spans: readonly Span[], from = 0, to: number = text.length): string {
  let masked = "";
  let position = from;
  for (const { kind, start, end } of spans) {
    if (end <= from || start >= to) continue;
    masked += `${text.slice(position, start)}${MASK_OPENING}${kind}]`;
    position = end;
  }
  return masked + text.slice(position, to);
}

/**
 * A copy of a JSON value, of the same shape, with the secrets in its strings and member names masked.
 * An agent's input needs more than this: see `maskerOf`.
 */
export function maskJson<Value>(value: Value): Value {
  return mapJson(value, (text, name) => maskSpans(text, placesUnder(name, text)));
}

/** What to mask in a text that stands under this name: all of it, if the name says that it is a secret. */
export function placesUnder(name: string | undefined, text: string): Span[] {
  const kind = name === undefined ? undefined : holdsSecret(name, text);
  if (!kind) return placesToMask(text);
  return mergeSpans([...hideablePartsOf(text, { kind, start: 0, end: text.length }), ...placesToMask(text)]);
}
