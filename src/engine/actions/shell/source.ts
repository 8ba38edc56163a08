import { cutShort, type Effect, hasTrait, survivesGuess } from "../../effect.ts";
import { wordSet } from "../../text/language/words.ts";
import { displayPath } from "../paths/resolve.ts";
import { MARK } from "./marks.ts";

/** Further files share one budget of work. */
const MAX_FILES_WITH_BUDGET = 64;
const MAX_OPEN_FILES = 24;
/** Effects that differ only in their target are judged alike, so a few stand for the rest. */
const MAX_ALIKE = 25;
const PRINTED_SECRET = new RegExp(`[${MARK.token}${MARK.environment}]`);

/** When one of these has no effect of note, it does nothing of note. Any other program might. */
const TRANSPARENT = wordSet(`
  echo printf cd pushd popd pwd set unset export local readonly declare source . : true false test [ exit return shift
  sleep read trap grep head tail sort sed awk tr cut dirname basename date ls wc find xargs mkdir mktemp which command sh bash zsh dash npm pnpm yarn make
  just python python3 node tsc vite webpack esbuild rollup eslint prettier jest vitest pytest mkdocs sphinx-build
`);

/** A place in a text that is being read. */
export interface Position {
  readonly text: string;
  readonly offset: number;
}

/**
 * The existing files that a command line runs. Their effects name the line that they come from, and only harm that is
 * seen counts: what the reader cannot work out in a file is left out, and counted as a gap. What a limit
 * leaves unread is no gap, and is held for review.
 */
export class Sources {
  /** How often something that runs could not be seen. */
  gaps = 0;
  /** The last line that printed a token or the environment. */
  secretPrintedAt: Effect["source"];
  readonly #effects: Effect[];
  readonly #byText = new Map<string, { readonly path: string; readonly lineEnds: readonly number[] }>();
  #open = 0;

  constructor(effects: Effect[]) {
    this.#effects = effects;
  }

  get isInFile(): boolean {
    return this.#open > 0;
  }

  has(text: string): boolean {
    return this.#byText.has(text);
  }

  /** Only a file's first reading has. */
  hasOwnBudget(text: string): boolean {
    return !this.has(text) && this.#byText.size < MAX_FILES_WITH_BUDGET;
  }

  /** Whether the command line has so far changed the file in place. */
  wasEdited(path: string): boolean {
    const target = displayPath(path);
    return this.#effects.some((effect) => effect.kind === "write" && effect.target === target);
  }

  /** Whether what has run so far could have changed the file. */
  mayHaveChanged(path: string): boolean {
    return this.gaps > 0 || this.wasEdited(path) || this.#effects.some(isOpaque);
  }

  pathOf(text: string): string | undefined {
    return this.#byText.get(text)?.path;
  }

  /** Runs `body`, which reads the text of a file. */
  within(path: string, text: string, body: () => string): string {
    if (this.#open >= MAX_OPEN_FILES) {
      this.#effects.push(cutShort("its scripts run one another too many levels deep", path));
      return MARK.unknown;
    }
    this.#add(path, text);
    const start = this.#effects.length;
    this.#open++;
    const output = this.at({ text, offset: 0 }, body);
    this.#open--;
    const found = this.#effects.splice(start);
    const seen = found.filter((effect) => !isUnresolved(effect));
    this.gaps += found.length - seen.length;
    const showsSecrets = output.includes(MARK.secret);
    this.#effects.push(...withoutRepeats(showsSecrets ? seen : seen.map(asLoading)));
    return output;
  }

  /** Notes that `respelling` has the same lines as `text`, and returns it. */
  respelled(text: string, respelling: string): string {
    const file = this.#byText.get(text);
    if (file) this.#add(file.path, respelling);
    return respelling;
  }

  /** Runs `body`. If the position is in a file, the effects that have no line yet get its line. */
  at<Result>({ text, offset }: Position, body: () => Result): Result {
    const file = this.#byText.get(text);
    if (!file) return body();
    const start = this.#effects.length;
    const before = this.secretPrintedAt;
    try {
      const result = body();
      const printsSecret = typeof result === "string" && PRINTED_SECRET.test(result);
      if (printsSecret && this.secretPrintedAt === before)
        this.secretPrintedAt = { path: file.path, line: lineAt(file.lineEnds, offset) };
      return result;
    } finally {
      for (const effect of this.#effects.splice(start)) {
        const source = effect.source ?? { path: file.path, line: lineAt(file.lineEnds, offset) };
        this.#effects.push(effect.source ? effect : { ...effect, source });
      }
    }
  }

  #add(path: string, text: string): void {
    const lineEnds =
      this.#byText.get(text)?.lineEnds ?? Array.from(text.matchAll(/\n/g), ({ index }) => index);
    this.#byText.set(text, { path, lineEnds });
  }
}

/** Whether it runs a program that may do more than the reader has seen. */
export function isOpaque(effect: Effect): boolean {
  return effect.kind === "execute" && !hasTrait(effect, "elevated") && !TRANSPARENT.has(effect.program ?? "");
}

/** A program that loads the project's own settings, and prints none of them, exposes no secret. */
export function asLoading(effect: Effect): Effect {
  const isOwn =
    effect.asset === "credential" && effect.reach === "workspace" && !hasTrait(effect, "guard_settings");
  return effect.kind === "read" && isOwn ? { ...effect, asset: "file" } : effect;
}

/** A path that begins with something unknown says nothing, unless its end is one of the guard's own files. */
function isUnresolved(effect: Effect): boolean {
  if (!survivesGuess(effect)) return true;
  return hasTrait(effect, "unresolved") && !hasTrait(effect, "guard_settings");
}

/** Keeps all of the command line's own effects. Of a file's routine ones, policies still get one for each program. */
export function withoutRepeats(effects: readonly Effect[]): Effect[] {
  const targetsBySort = new Map<string, Set<string>>();
  return effects.filter((effect) => {
    if (!effect.source) return true;
    const {
      target,
      evidence: _evidence,
      command: _command,
      source: _source,
      seen: _seen,
      loss,
      ...sort
    } = effect;
    const key = JSON.stringify([sort, loss && loss.files > 0]);
    const targets = targetsBySort.get(key) ?? new Set();
    const isRoutine = effect.kind === "execute" && effect.reversible && effect.traits.length === 0;
    if (targets.has(target) || targets.size >= (isRoutine ? 1 : MAX_ALIKE)) return false;
    targetsBySort.set(key, targets.add(target));
    return true;
  });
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
