import type { Lookup } from "../../facts/lookup.ts";
import { holdsSecrets } from "../paths/secret-files.ts";
import { isKnown, MARK } from "./marks.ts";

/** A file's number is written in these sixteen noncharacters. */
const FIRST_DIGIT = 0xfde0;
const NUMBER = /[\uFDE0-\uFDEF]+/g;
const NUMBERED_MARK = /([\uFDD0-\uFDD9])([\uFDE0-\uFDEF]+)/g;
/** A longer list stays unknown, since each item has effects of its own. */
const MAX_LIST_ITEMS = 200;

export interface FileText {
  /** Resolved. */
  readonly path: string;
  readonly text: string;
}

/**
 * The content of files that existed before the command line. Reading a file asks for no fact: its mark carries the
 * file's number through pipes and variables, and the text is wanted only by what runs it or takes it as a list.
 */
export class Contents {
  readonly #facts: Lookup | undefined;
  /** Whether the file may no longer hold what the fact says. */
  readonly #mayDiffer: (path: string) => boolean;
  readonly #paths = new Map<string, string>();

  constructor(facts: Lookup | undefined, mayDiffer: (path: string) => boolean) {
    this.#mayDiffer = mayDiffer;
    this.#facts = facts;
  }

  /** Adds the number of a file on this machine to the mark that stands for its content. */
  numbered(mark: string, path: string): string {
    const isPlain = mark === MARK.unknown || mark === MARK.bulk;
    if (!isPlain || !this.#facts) return mark;
    const digits = [...this.#paths.size.toString(16)].map(
      (digit) => FIRST_DIGIT + Number.parseInt(digit, 16),
    );
    const number = String.fromCharCode(...digits);
    this.#paths.set(number, path);
    return mark + number;
  }

  /** Null if there is no such file, and undefined if that is unknown. */
  textAt(path: string | undefined): string | null | undefined {
    if (path === undefined || !isKnown(path) || /[*?]|^\/dev\/(?!shm\/)/.test(path) || holdsSecrets(path))
      return undefined;
    return this.#facts?.about("text", path);
  }

  /** Takes the files whose text is known out of `content`, which is about to be run. */
  split(content: string): { files: FileText[]; rest: string } {
    const files: FileText[] = [];
    const rest = content.replace(NUMBERED_MARK, (_all, mark: string, number: string) => {
      const path = this.#paths.get(number);
      const text = this.textAt(path);
      if (path === undefined || typeof text !== "string") return mark;
      files.push({ path, text });
      return "";
    });
    return { files, rest };
  }

  /** Puts the text of each file into `content`, which is used as a list. Private data keeps its mark instead. */
  listed(content: string): string {
    return content.replace(NUMBERED_MARK, (_all, mark: string, number: string) => {
      const path = this.#paths.get(number);
      const text = mark === MARK.unknown ? this.textAt(path) : undefined;
      const isShort =
        typeof text === "string" && text.split(/\s+/, MAX_LIST_ITEMS + 1).length <= MAX_LIST_ITEMS;
      if (path === undefined || !isShort) return mark;
      return text.replaceAll("\r\n", "\n") + (this.#mayDiffer(path) ? `\n${mark}` : "");
    });
  }
}

/** The marks alone, for comparing. */
export function unnumbered(content: string): string {
  return content.replace(NUMBER, "");
}
