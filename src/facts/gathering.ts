import type { Fact, Kind } from "../engine/facts/fact.ts";
import { keyOf, MAX_FACTS, MAX_FACTS_BYTES, MAX_ROUNDS, type Want } from "../engine/facts/want.ts";
import { type Gatherers, Look, ROUND_MS, type Surroundings, Unknown } from "./look.ts";
import { LOSS_GATHERERS } from "./losses/index.ts";
import { PROGRAM_GATHERERS } from "./programs/index.ts";
import { TARGET_GATHERERS } from "./targets/index.ts";

/** For all of an action's rounds. */
const TOTAL_MS = 6000;

const GATHERERS: Gatherers<Kind> = { ...PROGRAM_GATHERERS, ...LOSS_GATHERERS, ...TARGET_GATHERERS };

type Gatherer = (want: Want, look: Look) => Promise<unknown>;

/** The facts of one action, gathered round by round within bounds that no server can raise. */
export class Gathering {
  readonly #surroundings: Surroundings;
  readonly #facts = new Map<string, Fact>();
  #rounds = 0;
  #bytesLeft: number;
  #spentMs = 0;

  constructor(surroundings: Surroundings, maxBytes: number = MAX_FACTS_BYTES) {
    this.#surroundings = surroundings;
    this.#bytesLeft = Math.min(maxBytes, MAX_FACTS_BYTES);
  }

  get facts(): Fact[] {
    return [...this.#facts.values()];
  }

  get canLook(): boolean {
    return this.#rounds < MAX_ROUNDS && this.#spentMs < TOTAL_MS;
  }

  /** Adds an answer for each want. It never throws: what cannot be had is unknown. */
  async gather(wanted: readonly Want[]): Promise<void> {
    const wants = wanted
      .filter((want) => !this.#facts.has(keyOf(want)))
      .slice(0, MAX_FACTS - this.#facts.size);
    const startedAt = Date.now();
    const timeUp = new AbortController();
    const timer = setTimeout(() => timeUp.abort(), Math.min(ROUND_MS, TOTAL_MS - this.#spentMs));
    const late = new Promise<never>((_, reject) => {
      timeUp.signal.addEventListener("abort", () => reject(new Unknown("too_slow")));
    });
    const look = new Look(this.#surroundings, wants, timeUp.signal, this.facts);
    const facts = await Promise.all(
      wants.map((want) => factOf(want, Promise.race([answer(want, look), late]))),
    );
    clearTimeout(timer);

    for (const fact of facts) this.#keep(fact);
    this.#rounds += 1;
    this.#spentMs += Date.now() - startedAt;
  }

  #keep(fact: Fact): void {
    const { value: _value, ...want } = fact;
    const bytes = Buffer.byteLength(JSON.stringify(fact));
    const fits = bytes <= this.#bytesLeft;
    if (fits) this.#bytesLeft -= bytes;
    this.#facts.set(keyOf(fact), fits ? fact : { ...want, unknown: "too_large" });
  }
}

async function answer(want: Want, look: Look): Promise<unknown> {
  if (!Object.hasOwn(GATHERERS, want.kind)) throw new Unknown("unsupported");
  return (GATHERERS[want.kind as Kind] as Gatherer)(want, look);
}

async function factOf({ kind, path, name }: Want, value: Promise<unknown>): Promise<Fact> {
  const want = { kind: kind as Kind, path, ...(name !== undefined && { name }) };
  try {
    return { ...want, value: await value };
  } catch (fault) {
    return { ...want, unknown: fault instanceof Unknown ? fault.cause : "unreadable" };
  }
}
