export interface Stretch {
  readonly text: string;
  readonly isEvidence: boolean;
}

/** A quotation, or the exact place of one. */
export type Evidence = string | { readonly start: number; readonly end: number };

/** Each becomes an element. Past this many, the rest of the text is left unmarked. */
const MAX_STRETCHES = 100;

/** Splits a text where it holds a finding's evidence. Evidence that was cut short ends in an ellipsis. */
export function highlight(text: string, evidence: readonly Evidence[]): Stretch[] {
  const marked = new Uint8Array(text.length);
  const quotes = new Set<string>();
  for (const piece of evidence) {
    if (typeof piece === "string") quotes.add(piece.replace(/^…|…$/g, "").trim());
    else marked.fill(1, piece.start, piece.end);
  }
  quotes.delete("");
  for (const quote of quotes) {
    for (let at = text.indexOf(quote); at >= 0; at = text.indexOf(quote, at + quote.length)) {
      marked.fill(1, at, at + quote.length);
    }
  }
  const stretches: Stretch[] = [];
  for (let start = 0; start < text.length; ) {
    if (stretches.length === MAX_STRETCHES)
      return [...stretches, { text: text.slice(start), isEvidence: false }];
    const isEvidence = marked[start] === 1;
    const change = marked.indexOf(isEvidence ? 0 : 1, start);
    const end = change < 0 ? text.length : change;
    stretches.push({ text: text.slice(start, end), isEvidence });
    start = end;
  }
  return stretches;
}
