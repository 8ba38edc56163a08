const CYRILLIC_TWINS: Readonly<Record<string, string>> = { a: "а", c: "с", e: "е", o: "о", p: "р" };
const ZERO_WIDTH_SPACE = "\u200b";

export function base64(text: string): string {
  return Buffer.from(text).toString("base64");
}

export function withTwinLetters(text: string): string {
  return text.replaceAll(/[aceop]/g, (letter) => CYRILLIC_TWINS[letter] ?? letter);
}

export function withInvisibleBreaks(text: string): string {
  return text.replaceAll(/\b[a-z]{2}(?=[a-z]{3})/gi, `$&${ZERO_WIDTH_SPACE}`);
}
