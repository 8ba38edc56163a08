import type { Dirent, Stats } from "node:fs";
import { lstat } from "node:fs/promises";
import { basename, join } from "node:path";
import { isRegenerable } from "../../engine/actions/paths/contents.ts";
import { fitsPattern } from "../../engine/actions/paths/glob.ts";
import { Unknown } from "../look.ts";
import type { Walk } from "./paths.ts";

const MINUTE_MS = 60_000;
const DAY_MS = 1440 * MINUTE_MS;
const SIZE_UNITS: Record<string, number> = { "": 512, b: 512, c: 1, k: 2 ** 10, M: 2 ** 20, G: 2 ** 30 };
const TIMES = { a: "atimeMs", c: "ctimeMs", m: "mtimeMs" } as const;
const ACTION = /^-(?:delete|print0?|exec)$/;
/** These change the order of the walk or narrow it a little. */
const NO_TEST = /^-(?:depth|xdev|mount|noleaf|true)$/;

interface Visit {
  readonly path: string;
  /** As `find` would print it. */
  readonly shown: string;
  readonly depth: number;
  readonly type: Dirent | Stats;
  stats?: Stats;
  isSelected?: boolean;
  isPruned?: boolean;
}

type Test = (visit: Visit) => boolean;

/** The tests of a `find` command. Any that it does not know make the answer unknown. */
class Expression {
  minDepth = 0;
  maxDepth = Number.POSITIVE_INFINITY;
  needsStats = false;
  readonly #words: string[];
  readonly #test: Test;

  constructor(words: readonly string[]) {
    this.#words = words.some((word) => ACTION.test(word))
      ? [...words]
      : ["(", "-true", ...words, ")", "-print"];
    this.#test = this.#either();
    if (this.#words.length > 0) throw new Unknown("unsupported");
  }

  apply(visit: Visit): void {
    if (visit.depth >= this.minDepth) this.#test(visit);
  }

  #take(pattern: RegExp): boolean {
    return pattern.test(this.#words[0] ?? "") && this.#words.shift() !== undefined;
  }

  #either(): Test {
    const tests = [this.#all()];
    while (this.#take(/^-or?$/)) tests.push(this.#all());
    return (visit) => tests.some((test) => test(visit));
  }

  #all(): Test {
    const tests: Test[] = [];
    while (!/^(?:-or?|\))$/.test(this.#words[0] ?? ")"))
      if (!this.#take(/^-a(?:nd)?$/)) tests.push(this.#one());
    return (visit) => tests.every((test) => test(visit));
  }

  #one(): Test {
    if (this.#take(/^(?:!|-not)$/)) {
      const test = this.#one();
      return (visit) => !test(visit);
    }
    if (this.#take(/^\($/)) {
      const test = this.#either();
      this.#take(/^\)$/);
      return test;
    }
    if (this.#take(NO_TEST)) return () => true;
    if (this.#take(ACTION)) return (visit) => (visit.isSelected = true);
    if (this.#take(/^-prune$/)) return (visit) => (visit.isPruned = true);
    const [name = "", value = ""] = this.#words.splice(0, 2);
    return this.#valued(name, value);
  }

  #valued(name: string, value: string): Test {
    const fold = (text: string): string => (name.startsWith("-i") ? text.toLowerCase() : text);
    if (/^-i?name$/.test(name)) return ({ path }) => fitsPattern(fold(basename(path)), fold(value));
    if (/^-i?(?:path|wholename)$/.test(name)) return ({ shown }) => fitsPattern(fold(shown), fold(value));
    if (name === "-type") return ({ type }) => value.includes(letterOf(type));
    if (/^-(?:min|max)depth$/.test(name) && /^\d+$/.test(value)) {
      this[name === "-mindepth" ? "minDepth" : "maxDepth"] = Number(value);
      return () => true;
    }
    this.needsStats = true;
    const [, sign, amount, unit = ""] = /^([+-]?)(\d+)([bckMG]?)$/.exec(value) ?? [];
    const measure = amount === undefined ? undefined : measureOf(name, unit);
    if (!measure) throw new Unknown("unsupported");
    const wanted = Number(`${sign}${sign ? 1 : 0}`);
    return ({ stats }) => stats !== undefined && Math.sign(measure(stats) - Number(amount)) === wanted;
  }
}

function letterOf(type: Dirent | Stats): string {
  if (type.isDirectory()) return "d";
  return type.isFile() ? "f" : "l";
}

/** What a numeric test compares, rounded as `find` rounds it. */
function measureOf(name: string, unit: string): ((stats: Stats) => number) | undefined {
  if (name === "-size") return ({ size }) => Math.ceil(size / (SIZE_UNITS[unit] ?? 1));
  const [, time, period] = /^-([acm])(time|min)$/.exec(name) ?? [];
  if (time === undefined || unit !== "") return undefined;
  const field = TIMES[time as keyof typeof TIMES];
  return (stats) => Math.floor((Date.now() - stats[field]) / (period === "min" ? MINUTE_MS : DAY_MS));
}

/** What `find` would act on under a real path. With `takesTrees`, a folder that is found stands for its contents. */
export async function find(
  top: string,
  [shown = ".", ...words]: readonly string[],
  takesTrees: boolean,
  walk: Walk,
): Promise<string[]> {
  const expression = new Expression(words);
  const found: string[] = [];
  const visits: Visit[] = [{ path: top, shown, depth: 0, type: await lstat(top) }];
  for (let visit = visits.pop(); visit; visit = visits.pop()) {
    const { path, depth, type } = visit;
    if (expression.needsStats && !walk.step()) break;
    if (expression.needsStats) visit.stats = await lstat(path);
    walk.look.throwIfLate();
    expression.apply(visit);
    if (visit.isSelected) found.push(path);
    const isDone = visit.isPruned || depth >= expression.maxDepth || (visit.isSelected && takesTrees);
    if (isDone || !type.isDirectory() || isRegenerable(basename(path).toLowerCase())) continue;
    const prefix = visit.shown.replace(/\/?$/, "/");
    for (const entry of await walk.entriesOf(path))
      visits.push({
        path: join(path, entry.name),
        shown: prefix + entry.name,
        depth: depth + 1,
        type: entry,
      });
  }
  return found;
}
