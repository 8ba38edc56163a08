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

/** One token at a time: a string, a line's end, a punctuation mark, or a run of anything else. */
const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[\n{}[\]:]|[^"\n{}[\]:]+/y;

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

  *write(chunk: string): Generator<FoundValue> {
    const text = this.#unread === undefined ? this.#withoutHttpHead(chunk) : this.#unread + chunk;
    let position = 0;
    for (let token = tokenAt(text, 0); token !== undefined; token = tokenAt(text, position)) {
      position += token.length;
      const found = this.#take(token);
      if (found) yield found;
    }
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

  #take(token: string): FoundValue | undefined {
    if (token === "{" || token === "[") this.#enter(token);
    const piece = this.#pieces.at(-1);
    if (piece) piece.text += token;
    else if (token.trim() !== "")
      throw this.#notJson(`${JSON.stringify(token.slice(0, 30))} is outside any object`);

    if (token === "\n") this.#line += 1;
    else if (token === ":") this.#nameMember();
    else if (token.startsWith('"')) this.#lastString = token;
    return token === "}" || token === "]" ? this.#leave() : undefined;
  }

  #enter(bracket: string): void {
    const depth = this.#open.length;
    if (depth === 0 || (bracket === "{" && this.#isSetApart()))
      this.#pieces.push({ depth, line: this.#line, text: "" });
    this.#open.push({ names: bracket === "{" ? new Set() : undefined });
  }

  #isSetApart(): boolean {
    const [outermost, inner, deeper] = this.#open;
    if (!inner) return !outermost?.names || EXPORT_MEMBERS.includes(outermost.member);
    return !deeper && !inner.names && outermost?.member === EXPORT_LIST;
  }

  #leave(): FoundValue | undefined {
    this.#open.pop();
    const piece = this.#pieces.at(-1);
    if (piece?.depth !== this.#open.length) return undefined;
    this.#pieces.pop();
    const outer = this.#pieces.at(-1);
    // Keeps the rest of the outer value valid JSON.
    if (outer) outer.text += " null ";
    return { value: this.#parse(piece.text, piece.line), line: piece.line };
  }

  /** Parsers disagree on which of two members of one name counts, so one could be checked and the other shown. */
  #nameMember(): void {
    const container = this.#open.at(-1);
    if (!container?.names) return;
    container.member = String(this.#parse(this.#lastString, this.#line));
    if (container.names.has(container.member)) {
      throw new UnreadableFile(`An object on line ${this.#line} has ${this.#lastString} twice.`);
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

function tokenAt(text: string, position: number): string | undefined {
  TOKEN.lastIndex = position;
  return TOKEN.exec(text)?.[0];
}
