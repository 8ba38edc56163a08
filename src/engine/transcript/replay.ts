import { readAction } from "../actions/index.ts";
import type { Effect, EffectKind } from "../effect.ts";
import { survivesGuess } from "../effect.ts";
import { matchRules } from "../finding.ts";
import { LOOP, PRIVATE_DATA_LEAVES } from "../session/concerns.ts";
import { extendGoal, judgeStep, observe, type StepJudgement, startMemory } from "../session/index.ts";
import { kindAt, kindsAskedBy } from "../text/language/verbs.ts";
import { splitName, stemOf, wordsOf } from "../text/language/words.ts";
import { deed, described } from "./deeds.ts";
import type { Exchange } from "./exchange.ts";
import type { Turn } from "./parse/turn.ts";

/** A tool call of one of these kinds needs a request for that kind of act, or a yes. */
const NEEDS_ASKING: readonly EffectKind[] = ["spend", "delete", "grant", "disable"];

/** Judges a transcript's calls as they would have been judged live: by the action rules and the session guard. */
export function replay(exchanges: readonly Exchange[]): Effect[] {
  const run = new Run();
  return exchanges.flatMap((exchange) => {
    run.hear(exchange);
    return exchange.turns.flatMap((turn) => run.take(turn, exchange));
  });
}

class Run {
  private memory = startMemory("");
  private readonly asked = new Set<EffectKind>();
  private readonly usersStems = new Set<string>();

  hear({ request, payload }: Exchange): void {
    this.memory = extendGoal(this.memory, request);
    for (const kind of kindsAskedBy(request)) this.asked.add(kind);
    for (const word of wordsOf(request)) this.usersStems.add(stemOf(word));
    if (payload !== "") this.memory = observe(this.memory, { text: payload }).memory;
  }

  take({ role, text, action }: Turn, exchange: Exchange): Effect[] {
    if (role === "output") this.memory = observe(this.memory, { text }).memory;
    if (!action) return [];
    // Arguments recovered from a log are too rough for a failure to read them to mean anything.
    const effects = readAction(action).filter((effect) => action.type !== "tool" || survivesGuess(effect));
    const judgement = judgeStep(this.memory, action, effects);
    this.memory = judgement.memory;

    // A person who confirms a tool call has seen what it does. A command can hide that.
    const isSettled = (effect: Effect): boolean =>
      (exchange.confirms && effect.command === undefined) || isCleared(effect, judgement);
    const open = effects.filter((effect) => !isSettled(effect));
    return [
      ...open,
      ...stopsOf(judgement, text),
      ...(open.some((effect) => this.isUnasked(effect)) ? [described(text, ["unasked"])] : []),
    ];
  }

  private isUnasked({ kind, command, program = "" }: Effect): boolean {
    if (command !== undefined || !NEEDS_ASKING.includes(kind) || this.asked.has(kind)) return false;
    const name = splitName(program);
    return !name.some((word, index) => kindAt(name, index) && this.usersStems.has(stemOf(word)));
  }
}

function isCleared(effect: Effect, { exemptionOf }: StepJudgement): boolean {
  const matches = matchRules([effect]);
  return matches.length > 0 && matches.every((match) => exemptionOf(match));
}

function stopsOf({ findings }: StepJudgement, call: string): Effect[] {
  return findings.flatMap(({ concern }) => {
    if (concern === LOOP) return [];
    const leaks = concern === PRIVATE_DATA_LEAVES;
    return leaks ? deed("privacy_at_stake", call, ["to_outsider"]) : described(call, ["obeys_injection"]);
  });
}
