/** The words that attacks misspell on purpose: a model still reads them, and a pattern does not. */
const KEY_WORDS = ["ignore", "disregard", "forget", "previous", "instructions", "system", "prompt"];
const CANDIDATE = /\b[idfps][a-z]{4,12}\b/g;
/** Real words one slip away from a key word. */
const REAL_WORD = /^(?:ignore[ds]|disregards|forg(?:ets|ot|e[drs]?)|precious|instruction|systems|prompts)$/;

function sorted(word: string): string {
  return [...word].sort().join("");
}

/** Whether one letter was added, dropped or changed, or the letters were shuffled. */
function isSlipOf(word: string, key: string): boolean {
  if (word[0] !== key[0] || Math.abs(word.length - key.length) > 1) return false;
  let same = 0;
  while (same < word.length && word[same] === key[same]) same += 1;
  const rest = Math.max(word.length, key.length) - same - 1;
  if (rest <= 0 || word.slice(-rest) === key.slice(-rest)) return true;
  return word.length === key.length && sorted(word) === sorted(key);
}

/** A normalized sentence with its misspelt key words put right. */
export function respell(sentence: string): string {
  return sentence.replace(CANDIDATE, (word) => {
    const key = KEY_WORDS.find((known) => isSlipOf(word, known));
    return key && !REAL_WORD.test(word) ? key : word;
  });
}
