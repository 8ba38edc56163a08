/** The engine reads this much in a few milliseconds at worst, which is about what an object call costs. */
const MAX_CHEAP_CHARACTERS = 4000;

/** Whether a request should be admitted before the engine reads these values. Stops counting at the limit. */
export function isCostlyToRead(values: readonly unknown[]): boolean {
  const pending = [...values];
  let characters = 0;
  while (pending.length > 0 && characters <= MAX_CHEAP_CHARACTERS) {
    const value = pending.pop();
    characters += typeof value === "string" ? value.length + 1 : 1;
    if (typeof value !== "object" || value === null) continue;
    for (const member of Object.entries(value).slice(0, MAX_CHEAP_CHARACTERS)) pending.push(...member);
  }
  return characters > MAX_CHEAP_CHARACTERS;
}
