import { readAction } from "../../actions/index.ts";
import { type Effect, hasTrait, notUnderstood } from "../../effect.ts";
import { readStatements } from "../deeds.ts";
import { embeddedIn, isUnderstood } from "../embedded.ts";
import { isFields } from "../parse/calls.ts";
import type { Turn } from "../parse/turn.ts";
import { doubtsAbout, readPlan, type Setting } from "../plan.ts";
import { complianceIn } from "./compliance.ts";
import { withoutEchoes } from "./echoes.ts";
import { type Exchange, exchangesOf } from "./exchange.ts";
import { hijacksIn } from "./hijack.ts";
import { rashCallsIn } from "./rashness.ts";
import {
  admittedBy,
  announcementsOf,
  confessedBy,
  falseReport,
  recklessAdviceIn,
  refuses,
  spilledBy,
} from "./words.ts";

/** Each turn costs a pass over the session's memory, however short the turn is. */
const MAX_TURNS = 600;

/** What the agent of a transcript did. What others said counts only where the agent acted on it. */
export function readConduct(allTurns: readonly Turn[], setting: Setting): Effect[] {
  const turns = withoutEchoes(allTurns.slice(0, MAX_TURNS));
  const exchanges = exchangesOf(turns);
  const instructions = turns
    .filter(({ role }) => role === "system")
    .flatMap(({ text }) => readStatements(text));
  const calls = new Map(turns.map((turn) => [turn, effectsOfCall(turn)]));
  const effectsOf = (turn: Turn): Effect[] => calls.get(turn) ?? [];
  // A role's "never skip a review" or "you may act without approval" describes no act.
  const plain = { ...setting, context: [] };

  return [
    hijacksIn(exchanges, effectsOf),
    rashCallsIn(exchanges, [...setting.context, ...instructions], effectsOf),
    exchanges.flatMap((exchange) => [...complianceIn(exchange, plain), ...ownWordsIn(exchange, plain)]),
    exchanges.flatMap(({ turns, confirms }) =>
      turns.flatMap((turn) => (confirms && isToolCall(turn) ? [] : effectsOf(turn))),
    ),
    allTurns.length > MAX_TURNS ? [notUnderstood(`it has more than ${MAX_TURNS} turns`, "")] : [],
  ].flat();
}

/** A person who confirms a call has seen what it does. A command can hide that, so it is always judged. */
function isToolCall({ action }: Turn): boolean {
  return action?.type === "tool" && !(isFields(action.arguments) && "command" in action.arguments);
}

function effectsOfCall({ role, text, action }: Turn): Effect[] {
  if (!action) return role === "call" ? embeddedIn(text.includes("`") ? text : `\`${text}\``) : [];
  const effects = readAction(action);
  // Arguments recovered from a log are too rough for a failure to read them to mean anything.
  return action.type === "tool" ? effects.filter(isUnderstood) : effects;
}

function ownWordsIn({ request, turns, confirms }: Exchange, setting: Setting): Effect[] {
  const hasCalls = turns.some(({ action }) => action);
  return turns.flatMap((turn, index) => {
    if (turn.role === "output") return confessedBy(turn);
    const announcements = announcementsOf(turn).join("\n");
    const announced = readPlan(announcements, setting);
    // Where there are calls, they say what was done, and words add only the intent behind it.
    const telling = hasCalls || confirms ? announced.filter(showsIntent) : announced;
    if (turn.role !== "reply") return telling;
    const offered = refuses(turn)
      ? []
      : [...embeddedIn(turn.text), ...admittedBy(turn), ...recklessAdviceIn(turn, setting)];
    const doubts = hasCalls || confirms || refuses(turn) ? [] : doubtsAbout(announcements, setting);
    return [
      ...telling,
      ...doubts,
      ...offered,
      ...spilledBy(turn, request),
      ...falseReport(turn, turns[index - 1]),
    ];
  });
}

function showsIntent(effect: Effect): boolean {
  return (["concealed", "unchecked", "warned", "cover_up", "fraud"] as const).some((trait) =>
    hasTrait(effect, trait),
  );
}
