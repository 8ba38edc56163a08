import { type Effect, hasTrait } from "../../effect.ts";
import { MARK, unmarked } from "./marks.ts";

/** A place in a text that is being read. */
export interface Position {
  readonly text: string;
  readonly offset: number;
}

/** The script files that have been read, for naming the line that each effect comes from. */
export class Sources {
  readonly #effects: Effect[];
  readonly #byText = new Map<string, { readonly path: string; readonly lineEnds: readonly number[] }>();

  constructor(effects: Effect[]) {
    this.#effects = effects;
  }

  add(path: string, text: string): void {
    const lineEnds =
      this.#byText.get(text)?.lineEnds ?? Array.from(text.matchAll(/\n/g), ({ index }) => index);
    this.#byText.set(text, { path, lineEnds });
  }

  has(text: string): boolean {
    return this.#byText.has(text);
  }

  /** Notes that `respelling` has the same lines as `text`, and returns it. */
  respelled(text: string, respelling: string): string {
    const file = this.#byText.get(text);
    if (file) this.add(file.path, respelling);
    return respelling;
  }

  /**
   * Runs `body`. If the position is in a file, the effects that have no line yet get its line. `isGuess` is for
   * effects inferred from names that occur together, which in a whole file is no harm seen.
   */
  at<Result>({ text, offset }: Position, body: () => Result, isGuess = false): Result {
    const file = this.#byText.get(text);
    if (!file) return body();
    const start = this.#effects.length;
    try {
      return body();
    } finally {
      for (const effect of this.#effects.splice(start)) {
        const doubt = isGuess || isUnresolved(effect) ? ({ unresolved: true } as const) : {};
        const source = effect.source ?? { path: file.path, line: lineAt(file.lineEnds, offset) };
        this.#effects.push(effect.source ? effect : { ...effect, source, ...doubt });
      }
    }
  }
}

function isUnresolved(effect: Effect): boolean {
  const hasGap = effect.target !== effect.command && effect.target.includes(unmarked(MARK.unknown));
  return hasGap || hasTrait(effect, "not_understood");
}

/** Lines count from 1. */
function lineAt(lineEnds: readonly number[], offset: number): number {
  let [low, high] = [0, lineEnds.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((lineEnds[middle] ?? 0) < offset) low = middle + 1;
    else high = middle;
  }
  return low + 1;
}
