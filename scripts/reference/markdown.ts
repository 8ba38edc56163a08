const NOTICE = "<!-- Written by `npm run generate` from the definitions in the code. Do not edit. -->";

export function page(title: string, ...blocks: readonly string[]): string {
  return `${[NOTICE, `# ${title}`, ...blocks].join("\n\n")}\n`;
}

export function section(heading: string, ...blocks: readonly string[]): string {
  return [`## ${heading}`, ...blocks].join("\n\n");
}

export function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  return [headings, headings.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}

export function code(text: string): string {
  return `\`${text}\``;
}

export function codeList(texts: readonly string[]): string {
  return texts.map(code).join(", ");
}

export function codeBlock(text: string): string {
  return `\`\`\`text\n${text.trim()}\n\`\`\``;
}

export function figure(number: number): string {
  return number.toLocaleString("en-US");
}
