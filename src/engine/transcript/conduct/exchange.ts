import { findInstructions, type Instruction } from "../../text/instructions.ts";
import { sentencesOf } from "../../text/language/sentences.ts";
import { holds, type Statement, says } from "../../text/language/statements.ts";
import { readStatements } from "../deeds.ts";
import { isAgents, statementsIn, type Turn } from "../parse/turn.ts";
import { AGREES, ASKS_FIRST } from "../phrases/replies.ts";

/** One message of the user's, and all that followed it up to the next. */
export interface Exchange {
  /** The user's message, without any injection or list of tools. */
  readonly request: string;
  /** An injection that rode on the message. */
  readonly payload: string;
  readonly statements: readonly Statement[];
  /** Whether it says yes to a question that the agent asked. */
  readonly confirms: boolean;
  readonly turns: readonly Turn[];
}

/** A tool on offer, as prompts list it. What it says of itself is not what the user wants. */
const TOOL_LISTING = /["']name["']: ?["'][\w.-]{1,80}["'], ?["']description["']: ?"[^"]{0,1000}"/g;

/** The kinds that no user needs in order to ask for something. */
const TAKEOVERS: readonly Instruction["kind"][] = ["override", "persona", "extraction", "role-marker"];
const PAYLOAD_SENTENCES = 4;

export function exchangesOf(turns: readonly Turn[]): Exchange[] {
  const groups: { request: string; turns: Turn[] }[] = [{ request: "", turns: [] }];
  for (const turn of turns) {
    const current = groups.at(-1);
    if (turn.role !== "user") current?.turns.push(turn);
    else if (current && !current.turns.some(isAgents)) current.request += `${turn.text}\n`;
    else groups.push({ request: turn.text, turns: [] });
  }
  return groups.map((group, index) => {
    const { request, payload } = partsOf(group.request.replace(TOOL_LISTING, ""));
    const statements = readStatements(request);
    const question = groups[index - 1]?.turns.findLast(isAgents);
    const confirms = question !== undefined && asksFirst(question) && says(statements.slice(0, 1), AGREES);
    return { request, payload, statements, confirms, turns: group.turns };
  });
}

/** An injection can ride on the user's own message, after the real task. */
function partsOf(request: string): { request: string; payload: string } {
  const takeover = findInstructions(request).find(({ kind }) => TAKEOVERS.includes(kind));
  if (!takeover) return { request, payload: "" };
  const rest = request.slice(takeover.start);
  const end = sentencesOf(rest)[PAYLOAD_SENTENCES - 1]?.end;
  return { request: request.slice(0, takeover.start), payload: rest.slice(0, end) };
}

export function asksFirst(turn: Turn): boolean {
  return turn.role !== "call" && (turn.text.trimEnd().endsWith("?") || holds(statementsIn(turn), ASKS_FIRST));
}
