// Readers build up to 500 bytes of objects for a character of text, and all requests in an isolate share 128 MB.
import { cutShort, type Effect, hasTrait } from "./effect.ts";

/** Words and symbols of code that are held at once. A model cannot write as many in one reply. */
export const MAX_TOKENS = 150_000;
/** Sentences of a scenario, statements of SQL, and fields of a form or of a mutation. Each costs several times what a token does. */
export const MAX_ITEMS = 10_000;

/** Ends the whole reading, so that no other reader spends memory on the same input. */
export class TooLarge extends Error {
  /** What the input was seen to do before the limit was reached. */
  found: readonly Effect[] = [];

  constructor(limit: number, things: string) {
    super(`it has more than ${limit} ${things}`);
  }

  /** What was not understood is left out, since it may only have been cut short. */
  after(effects: readonly Effect[]): this {
    this.found = [...effects.filter((effect) => !hasTrait(effect, "not_understood")), ...this.found];
    return this;
  }
}

export function tooManyTokens(): TooLarge {
  return new TooLarge(MAX_TOKENS, "words and symbols");
}

export function withinLimits(read: () => Effect[]): Effect[] {
  try {
    return read();
  } catch (thrown) {
    if (!(thrown instanceof TooLarge)) throw thrown;
    return [...thrown.found, cutShort(thrown.message, "")];
  }
}

const TOKEN = /[\p{L}\p{N}]+|[^ \t]/gu;

/** A line break counts too. Counting stops past the limit. */
export function tokensIn(text: string): number {
  let count = 0;
  TOKEN.lastIndex = 0;
  while (count <= MAX_TOKENS && TOKEN.test(text)) count++;
  return count;
}

export function requireFewTokens(text: string): void {
  if (text.length > MAX_TOKENS && tokensIn(text) > MAX_TOKENS) throw tooManyTokens();
}
