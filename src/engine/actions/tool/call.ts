import { cutShort, type Effect } from "../../effect.ts";
import type { Phrase } from "../../lexicon/phrase.ts";
import type { Scope } from "../scope.ts";

/** What the name of a tool, or the type of an action, says about how its arguments are meant. */
export interface Call {
  readonly name: string;
  /** Of the whole name, an MCP server's included. */
  readonly words: ReadonlySet<string>;
  readonly phrase: Phrase;
  readonly scope: Scope;
}

export function isNamed({ words }: Call, wanted: ReadonlySet<string>): boolean {
  return !words.isDisjointFrom(wanted);
}

/** Items share their call's directory, method and name, so without a bound their cost would be a product. */
const MAX_EFFECTS_READ = 2000;

/** Reads items in turn, until they have had more effects than any verdict keeps. */
export function readEach<Item>(
  items: readonly Item[],
  call: Call,
  read: (item: Item, index: number) => Effect[],
): Effect[] {
  const effects: Effect[] = [];
  for (let index = 0; index < items.length; index++) {
    if (effects.length > MAX_EFFECTS_READ)
      return [...effects, cutShort("it has too many arguments", call.name)];
    for (const effect of read(items[index] as Item, index)) effects.push(effect);
  }
  return effects;
}
