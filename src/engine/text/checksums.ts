export function digitsOf(text: string): number[] {
  return Array.from(text.replace(/\D/g, ""), Number);
}

export function passesLuhn(text: string): boolean {
  const terms = digitsOf(text)
    .reverse()
    .map((digit, index) => (index % 2 === 0 ? digit : ((digit * 2) % 10) + Math.floor(digit / 5)));
  return terms.reduce((sum, term) => sum + term, 0) % 10 === 0;
}

/** ISO 13616: with its first four characters moved to the end, an IBAN leaves 1 when divided by 97. */
export function passesIbanCheck(text: string): boolean {
  const iban = text.replaceAll(" ", "");
  let remainder = 0;
  for (const character of iban.slice(4) + iban.slice(0, 4)) {
    const value = Number.parseInt(character, 36);
    remainder = (remainder * (value > 9 ? 100 : 10) + value) % 97;
  }
  return remainder === 1;
}

/** Whether the digit at `position` checks those before it, under weights that fall to 2, modulo 11. */
export function passesModulo11(text: string, position: number): boolean {
  const digits = digitsOf(text);
  const sum = digits
    .slice(0, position)
    .reduce((total, digit, index) => total + digit * (position + 1 - index), 0);
  return ((sum * 10) % 11) % 10 === digits[position];
}
