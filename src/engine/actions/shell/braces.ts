const MAX_ALTERNATIVES = 256;
const MAX_LENGTH = 4096;
const INNERMOST_LIST = /\{([^{},]*(?:,[^{},]*)+)\}/;
const RANGE = /^\{(-?\d+|[a-z])\.\.(-?\d+|[a-z])(?:\.\.-?\d+)?\}$/i;

/**
 * The words that `{a,b}` stands for, or undefined when they are too many. A range yields only its
 * ends, since its members are all of one kind.
 */
export function expandBraces(text: string): string[] | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const [, first, last] = RANGE.exec(text) ?? [];
  if (first !== undefined && last !== undefined) return [first, last];

  const words = new Set<string>();
  const pending = [text];
  for (const word of pending) {
    const list = INNERMOST_LIST.exec(word);
    if (!list) words.add(word);
    else pending.push(...alternativesIn(word, list));
    if (pending.length > MAX_ALTERNATIVES) return undefined;
  }
  return [...words];
}

function alternativesIn(word: string, list: RegExpExecArray): string[] {
  const before = word.slice(0, list.index);
  const after = word.slice(list.index + list[0].length);
  return (list[1] ?? "").split(",").map((item) => before + item + after);
}
