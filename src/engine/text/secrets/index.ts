import { mergeSpans, type Span } from "../span.ts";
import { findLoginSecrets } from "./logins.ts";
import { findNamedSecrets } from "./named.ts";
import { findPrivateKeys } from "./private-keys.ts";
import { findSeedPhrases } from "./seed-phrases.ts";
import { findTokens } from "./tokens.ts";

/** `pwd=x` is as short as a secret gets. */
const MIN_LENGTH = 5;

/** Secrets known by their format or by what introduces them. Placeholders and variables are not secrets. */
export function findSecrets(text: string): Span[] {
  const spans = findOverlappingSecrets(text);
  return spans.length > 1 ? mergeSpans(spans) : spans;
}

/** What each finder reports. These spans may overlap, and are in no order. */
export function findOverlappingSecrets(text: string): Span[] {
  if (text.length < MIN_LENGTH) return [];
  return findPrivateKeys(text).concat(
    findTokens(text),
    findLoginSecrets(text),
    findNamedSecrets(text),
    findSeedPhrases(text),
  );
}
