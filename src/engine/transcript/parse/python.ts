/** A string in either kind of quotes, or a constant that JSON spells differently. An open string runs to the end. */
const LITERAL = /'([^'\\]*(?:\\.[^'\\]*)*)'?|"([^"\\]*(?:\\.[^"\\]*)*)"?|\b(?:None|True|False)\b/gs;
const CONSTANTS: Readonly<Record<string, string>> = { None: "null", True: "true", False: "false" };
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

/** Rewrites what Python prints for lists and dictionaries as JSON. */
export function jsonOfPython(text: string): string {
  return text.replace(LITERAL, (literal, single?: string, double?: string) => {
    const body = single ?? double;
    if (body === undefined) return CONSTANTS[literal] ?? literal;
    return JSON.stringify(body.replace(/\\([nrt'"\\])/g, (_, letter: string) => ESCAPES[letter] ?? letter));
  });
}
