import { matchesOf, type Span } from "../span.ts";

export const OPENING = /-{4,5} ?BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)? ?-{4,5}|PuTTY-User-Key-File-\d:/g;
export const CLOSING = /-{4,5} ?END [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)? ?-{4,5}|Private-MAC: \w+/;
/** Base64 and header lines, with real or escaped line breaks. */
const BODY = /^[\w\s+/=:,.@\\-]*/;
const KEY_MATERIAL = /[A-Za-z0-9+/]{8}/;

/** A key that was cut short is still a secret, as far as its body goes. An opening line alone is not. */
export function findPrivateKeys(text: string): Span[] {
  const openings = matchesOf(text, OPENING);
  return openings.flatMap((opening, index) => {
    const bodyStart = opening.index + opening[0].length;
    const rest = text.slice(bodyStart, openings[index + 1]?.index);
    const closing = CLOSING.exec(rest);
    const body = closing ? rest.slice(0, closing.index) : (BODY.exec(rest)?.[0].trimEnd() ?? "");
    if (!(closing ? /\w/ : KEY_MATERIAL).test(body)) return [];
    const end = bodyStart + body.length + (closing?.[0].length ?? 0);
    return [{ kind: "private-key", start: opening.index, end }];
  });
}
