import { parseJson } from "../../json/exact.ts";

/** A file's text, in pieces. */
export type TextPieces = AsyncIterable<string> | Iterable<string>;

/** The file is not evidence at all, which is not the same as evidence that fails. */
export class UnreadableFile extends Error {}

export interface FoundValue {
  readonly value: unknown;
  /** Where it begins. */
  readonly line: number;
}

/** An object or an array that has been opened and not yet closed. */
interface Container {
  /** The names met so far; an array has none. */
  readonly names: Set<string> | undefined;
  /** The name of the member that is being read. */
  member?: string | undefined;
}

/** A value whose text is being collected. */
interface Piece {
  readonly depth: number;
  readonly line: number;
  text: string;
}

const EXPORT_MEMBERS: readonly unknown[] = ["header", "seal"];
const EXPORT_LIST = "entries";

const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/y;
const STRAY_TEXT = /^(?:"[^"\n]*"|[^"\n{}[\]:]+|.)/;
const MAX_SHOWN_LENGTH = 30;

/** The status line and the headers that `curl -i` puts before a body. */
const HTTP_HEAD = /^(?:HTTP\/[\d.]+ \d{3}.*\r?\n(?:.+\r?\n)*\r?\n)+/;

/**
 * Each JSON value of a file, however it is laid out. The parts of an export and the items of an outermost
 * array come by themselves, as soon as they end, so that a file of any size can be read.
 */
export async function* jsonValuesOf(pieces: TextPieces): AsyncGenerator<FoundValue> {
  const splitter = new Splitter();
  for await (const text of pieces) yield* splitter.write(text);
  splitter.end();
}

/** Only finds where values begin and end. `parseJson` judges their syntax. */
class Splitter {
  readonly #open: Container[] = [];
  readonly #pieces: Piece[] = [];
  #unread: string | undefined;
  #lastString = "";
  #line = 1;
  /** The text that is being read, and how much of it has been given to pieces. */
  #text = "";
  #collected = 0;

  *write(chunk: string): Generator<FoundValue> {
    const text = this.#unread === undefined ? this.#withoutHttpHead(chunk) : this.#unread + chunk;
    this.#text = text;
    this.#collected = 0;
    let position = this.#skipToValueEnd(0);
    while (position < text.length && text[position] !== '"') {
      position += 1;
      yield this.#finishPiece(position);
      if (this.#open.length === 0) position = yield* this.#takeCompactLines(position);
      position = this.#skipToValueEnd(position);
    }
    this.#collect(position);
    // What is left is a string that has not ended yet.
    this.#unread = text.slice(position);
    if (this.#unread.includes("\n")) throw this.#notJson("a string does not end");
  }

  end(): void {
    if (this.#open.length > 0 || this.#unread) {
      throw new UnreadableFile(
        `It ends in the middle of its JSON, on line ${this.#line}. Download it again.`,
      );
    }
  }

  /** Nearly all of an NDJSON export is such lines. Returns the position after the last one. */
  *#takeCompactLines(start: number): Generator<FoundValue, number> {
    let position = start;
    while (this.#text.startsWith("\n{", position)) {
      const end = this.#text.indexOf("\n", position + 1);
      const value = end < 0 ? undefined : compactObjectOf(this.#text.slice(position + 1, end));
      if (!value) break;
      this.#line += 1;
      yield { value, line: this.#line };
      position = end;
    }
    return position;
  }

  /** Stops at the bracket that closes a piece, at a string that does not end, or at the text's end. */
  #skipToValueEnd(start: number): number {
    const text = this.#text;
    for (let position = start; position < text.length; position++) {
      const mark = text[position];
      if (mark === '"' && this.#pieces.length > 0) {
        STRING.lastIndex = position;
        if (!STRING.test(text)) return position;
        this.#lastString = text.slice(position, STRING.lastIndex);
        position = STRING.lastIndex - 1;
      } else if (this.#take(mark, position)) return position;
    }
    return text.length;
  }

  /** Takes a character that is in no string, and tells whether it closes a piece. */
  #take(mark: string | undefined, position: number): boolean {
    if (mark === "{" || mark === "[") this.#enter(mark, position);
    else if (mark === "\n") this.#line += 1;
    else if (this.#pieces.length === 0) this.#requireSpace(position);
    else if (mark === ":") this.#nameMember();
    else if (mark === "}" || mark === "]") {
      this.#open.pop();
      return this.#pieces.at(-1)?.depth === this.#open.length;
    }
    return false;
  }

  #requireSpace(position: number): void {
    if (this.#text[position]?.trim() === "") return;
    const [stray] = STRAY_TEXT.exec(this.#text.slice(position, position + MAX_SHOWN_LENGTH)) ?? [];
    throw this.#notJson(`${JSON.stringify(stray)} is outside any object`);
  }

  #enter(bracket: string, position: number): void {
    const depth = this.#open.length;
    if (depth === 0 || (bracket === "{" && this.#isSetApart())) {
      this.#collect(position);
      this.#pieces.push({ depth, line: this.#line, text: "" });
    }
    this.#open.push({ names: bracket === "{" ? new Set() : undefined });
  }

  #collect(end: number): void {
    const piece = this.#pieces.at(-1);
    if (piece) piece.text += this.#text.slice(this.#collected, end);
    this.#collected = end;
  }

  #isSetApart(): boolean {
    const [outermost, inner, deeper] = this.#open;
    if (!inner) return !outermost?.names || EXPORT_MEMBERS.includes(outermost.member);
    return !deeper && !inner.names && outermost?.member === EXPORT_LIST;
  }

  #finishPiece(end: number): FoundValue {
    this.#collect(end);
    const { text, line } = this.#pieces.pop() as Piece;
    const outer = this.#pieces.at(-1);
    // Keeps the rest of the outer value valid JSON.
    if (outer) outer.text += " null ";
    return { value: this.#parse(text, line), line };
  }

  /** Parsers disagree on which of two members of one name counts, so one could be checked and the other shown. */
  #nameMember(): void {
    const container = this.#open.at(-1);
    if (!container?.names) return;
    const quoted = this.#lastString;
    container.member = quoted.includes("\\") ? String(this.#parse(quoted, this.#line)) : quoted.slice(1, -1);
    if (container.names.has(container.member)) {
      throw new UnreadableFile(`An object on line ${this.#line} has ${quoted} twice.`);
    }
    container.names.add(container.member);
  }

  #parse(text: string, line: number): unknown {
    try {
      return parseJson(text);
    } catch (fault) {
      throw new UnreadableFile(
        `The value that begins on line ${line} is not JSON: ${(fault as Error).message}.`,
      );
    }
  }

  #withoutHttpHead(text: string): string {
    return text.replace(HTTP_HEAD, (head) => head.replace(/[^\n]/g, ""));
  }

  #notJson(why: string): UnreadableFile {
    return new UnreadableFile(`It is not JSON or NDJSON: on line ${this.#line}, ${why}.`);
  }
}

/** A line that is written back unchanged has no name twice and loses no digit, so it needs no slow walk. */
function compactObjectOf(line: string): object | undefined {
  try {
    const value: object = JSON.parse(line);
    const hasParts = Object.keys(value).some((name) => name === EXPORT_LIST || EXPORT_MEMBERS.includes(name));
    return !hasParts && JSON.stringify(value) === line ? value : undefined;
  } catch {
    return undefined;
  }
}
