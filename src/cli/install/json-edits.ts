import { createScanner, type Node } from "jsonc-parser";

// Edits of JSON with comments that leave every other character where it is, and that undo each other.

/** Adds a last item to an array, or with `name` a last member to an object. */
export function append(text: string, container: Node, value: unknown, name?: string): string {
  const closer = container.offset + container.length - 1;
  const last = container.children?.at(-1);
  const lastEnd = last ? last.offset + last.length : container.offset + 1;
  const hasTrailingComma = commaIn(text, lastEnd, closer) !== undefined;
  const place = text.slice(0, closer).trimEnd().length;
  const label = name === undefined ? "" : `${JSON.stringify(name)}: `;

  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const margin = eol + indentationAt(text, container.offset);
  const isOneLine = !text.slice(container.offset, closer).includes("\n");
  const entry =
    isOneLine && last
      ? ` ${label}${JSON.stringify(value)}`
      : `\n${label}${JSON.stringify(value, null, step)}`.replaceAll("\n", margin + step);

  return [
    text.slice(0, lastEnd),
    last && !hasTrailingComma ? "," : "",
    text.slice(lastEnd, place),
    entry,
    hasTrailingComma ? "," : "",
    isOneLine && !last ? margin + text.slice(closer) : text.slice(place),
  ].join("");
}

/** Takes an item out of its array, or a value with its name out of its object. */
export function remove(text: string, node: Node): string {
  const entry = node.parent?.type === "property" ? node.parent : node;
  const container = entry.parent ?? entry;
  const siblings = container.children ?? [];
  const previous = siblings[siblings.indexOf(entry) - 1];
  const start = text.slice(0, entry.offset).trimEnd().length;
  const end = entry.offset + entry.length;
  const closer = container.offset + container.length - 1;

  const isAlone = start === container.offset + 1 && text.slice(end, closer).trim() === "";
  if (isAlone) return text.slice(0, start) + text.slice(closer);

  const commaAfter = commaIn(text, end, closer);
  const comma = commaAfter ?? (previous && commaIn(text, previous.offset + previous.length, entry.offset));
  // Blanked first, so that the other offsets still hold.
  const marked = comma === undefined ? text : `${text.slice(0, comma)}\0${text.slice(comma + 1)}`;
  // The line break before the entry stays if nothing else would end a `//` comment there.
  const keepsBreak = /\/\/[^\n]*$/.test(text.slice(0, start)) && !/^\0?[ \t]*\r?\n/.test(marked.slice(end));
  return (marked.slice(0, keepsBreak ? entry.offset : start) + marked.slice(end)).replace("\0", "");
}

/** Where the comma is, if that is the first thing after `from` besides space and comments. */
function commaIn(text: string, from: number, to: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(from);
  scanner.scan();
  const offset = scanner.getTokenOffset();
  return offset < to && text[offset] === "," ? offset : undefined;
}

function indentationAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}
