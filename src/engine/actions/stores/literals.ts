/**
 * The code with its comments and the insides of its strings blanked, so that data cannot pass for a command.
 * Every character keeps its place. A string that is never closed is left as code.
 */
export function withoutLiterals(code: string, lineComment: "//" | "#"): string {
  const parts: string[] = [];
  let position = 0;
  while (position < code.length) {
    const character = code.charAt(position);
    const isQuote = character === '"' || character === "'" || character === "`";
    const end = isQuote ? endOfString(code, position) : endOfComment(code, position, lineComment);
    if (end < 0) return parts.join("") + code.slice(position);
    if (isQuote) parts.push(character, " ".repeat(end - position - 2), character);
    else parts.push(end > position ? " ".repeat(end - position) : character);
    position = Math.max(end, position + 1);
  }
  return parts.join("");
}

function endOfString(code: string, start: number): number {
  for (let position = start + 1; position < code.length; position += 1) {
    if (code[position] === code[start]) return position + 1;
    if (code[position] === "\\") position += 1;
  }
  return -1;
}

/** The start itself, when no comment opens there. */
function endOfComment(code: string, start: number, lineComment: string): number {
  if (code.startsWith(lineComment, start)) {
    let end = start;
    while (end < code.length && code[end] !== "\n" && code[end] !== "\r") end += 1;
    return end;
  }
  if (lineComment !== "//" || !code.startsWith("/*", start)) return start;
  const close = code.indexOf("*/", start + 2);
  return close < 0 ? -1 : close + 2;
}
