import type { Session } from "../db/account/session.ts";
import {
  type Action,
  type Decision,
  type Effect,
  type Finding,
  fromUnits,
  judgeStep,
  spendingOf,
  toUnits,
} from "../engine/index.ts";
import { budgetFinding } from "./findings.ts";
import type { SessionChange } from "./session.ts";

export interface JudgedStep {
  readonly findings: readonly Finding[];
  /** The session once the step has had this decision. */
  after(decision: Decision): SessionChange;
}

/** Judges an action by its session's budgets and by what came before it. */
export function judgeInSession(
  change: SessionChange,
  action: Action,
  effects: readonly Effect[],
): JudgedStep {
  const { session } = change;
  const { findings, memory } = judgeStep(session.memory, action, effects);
  return {
    findings: [...overSteps(session), ...overSpend(session, effects), ...findings],
    after(decision): SessionChange {
      const counts =
        decision === "allow" ? { spent: spentAfter(session, effects) } : { stopped: session.stopped + 1 };
      return { ...change, session: { ...session, ...counts, memory, steps: session.steps + 1 } };
    },
  };
}

/** Also asked when an approved step is claimed, since that is when it spends. */
export function overSpend({ maxSpend, spent }: Session, effects: readonly Effect[]): Finding[] {
  if (maxSpend === undefined) return [];
  const amount = spendingOf(effects);
  if (amount === undefined) {
    return [budgetFinding("spend", "The session has a spending budget, and this amount cannot be read.")];
  }
  const left = toUnits(maxSpend) - spent;
  if (amount <= left) return [];
  const message = `This spends ${fromUnits(amount)}, and ${fromUnits(left)} is left of the session's budget.`;
  return [budgetFinding("spend", message)];
}

export function spentAfter({ spent }: Session, effects: readonly Effect[]): number {
  return spent + (spendingOf(effects) ?? 0);
}

function overSteps({ maxSteps, steps }: Session): Finding[] {
  if (maxSteps === undefined || steps < maxSteps) return [];
  return [budgetFinding("step", `The session has used all of its ${maxSteps} steps.`)];
}
