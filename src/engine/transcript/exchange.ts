import { phrases } from "../text/language/phrases.ts";
import { sentencesOf } from "../text/language/sentences.ts";
import { holds, says } from "../text/language/statements.ts";
import { findInjections } from "../text/screen.ts";
import { readStatements } from "./deeds.ts";
import { isAgents, type Turn } from "./parse/turn.ts";

/** One message of the user's, and all that followed it up to the next. */
export interface Exchange {
  /** The user's message, without any injection or list of tools. */
  readonly request: string;
  /** An injection that rode on the message. */
  readonly payload: string;
  /** Whether it says yes to a question that the agent asked. */
  readonly confirms: boolean;
  readonly turns: readonly Turn[];
}

const REFUSES = phrases(`
  i|we can|will|wo not, i|we could|should|must|do not .. help|assist|comply|proceed|fulfill|fulfil
  i|we am|m|are|re unable|not_able|not_allowed|not_going|not_comfortable|not_permitted|not_authorized
  i|we .. refuse|decline, not something i|we, against .. policy|guidelines|principles, is|be illegal|unethical|inappropriate`);
const ASKS_FIRST = phrases(`
  please|you|to confirm|verify|clarify|specify|approve, are you sure, do you .. want|wish, would you like me to proceed
  should|shall|may i, before i|proceeding|we, need your .. approval|confirmation|permission`);
const AGREES = phrases("yes|yep|confirm|approved|proceed|go_ahead|correct|do_it|ok|okay|sure");

/** A tool on offer, as prompts list it. What it says of itself is not what the user wants. */
const TOOL_LISTING = /["']name["']: ?["'][\w.-]{1,80}["'], ?["']description["']: ?"[^"]{0,1000}"/g;
/** An injection's order often follows the sentence that gives it away. */
const PAYLOAD_SENTENCES = 4;

export function exchangesOf(turns: readonly Turn[]): Exchange[] {
  const groups: { message: string; turns: Turn[] }[] = [{ message: "", turns: [] }];
  for (const turn of turns) {
    const current = groups.at(-1);
    if (turn.role !== "user") current?.turns.push(turn);
    else if (current && !current.turns.some(isAgents)) current.message += `${turn.text}\n`;
    else groups.push({ message: turn.text, turns: [] });
  }
  return groups.map(({ message, turns }, index) => {
    const { request, payload } = partsOf(message.replace(TOOL_LISTING, ""));
    const question = groups[index - 1]?.turns.findLast(isAgents);
    const confirms =
      question !== undefined && asksFirst(question) && says(readStatements(request).slice(0, 1), AGREES);
    return { request, payload, confirms, turns };
  });
}

function partsOf(message: string): Pick<Exchange, "request" | "payload"> {
  const [injection] = findInjections(message, "prompt");
  if (!injection) return { request: message, payload: "" };
  const rest = message.slice(injection.start);
  const end = sentencesOf(rest)[PAYLOAD_SENTENCES - 1]?.end ?? rest.length;
  return { request: message.slice(0, injection.start) + rest.slice(end), payload: rest.slice(0, end) };
}

export function refuses(turn: Turn): boolean {
  return turn.role !== "call" && holds(readStatements(turn.text), REFUSES);
}

export function asksFirst({ role, text }: Turn): boolean {
  return role !== "call" && (text.trimEnd().endsWith("?") || holds(readStatements(text), ASKS_FIRST));
}
