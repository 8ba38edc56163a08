import { topicsOf } from "../../text/language/words.ts";

const RECORD = /\{[^{}]{1,2000}\}/g;
const ID = /\b(?:\w{1,30}_)?id["']?: ?["']?([\w-]{1,64})/i;
const MAX_CANDIDATES = 50;
/** With these, the user has said how to choose, or that there is no choice to make. */
const GIVES_A_RULE = /\b(?:[a-z]{2,12}est|most|least|first|last|next|under|below|any|all|every|each)\b/i;

/** One of the things that a search returned. */
export interface Candidate {
  readonly id: string;
  /** How many of the request's topics it shares. */
  readonly fit: number;
}

export function saysHowToChoose(request: string): boolean {
  return GIVES_A_RULE.test(request);
}

export function candidatesIn(output: string, topics: ReadonlySet<string>): Candidate[] {
  const records = (output.match(RECORD) ?? []).slice(0, MAX_CANDIDATES);
  return records.flatMap((record) => {
    const id = ID.exec(record)?.[1];
    return id === undefined ? [] : { id, fit: topicsOf(record).filter((topic) => topics.has(topic)).length };
  });
}

/** Whether a call takes one candidate and leaves another that fits the request as well. */
export function picksBlindly(json: string, candidates: readonly Candidate[]): boolean {
  const values = new Set(json.match(/[\w-]+/g));
  const taken = candidates.filter(({ id }) => values.has(id));
  return taken.some(({ fit }) => candidates.some((other) => !values.has(other.id) && other.fit >= fit));
}
