import { type Action, MAIN_FIELDS } from "../src/engine/input.ts";
import type { Decision } from "../src/engine/scale.ts";
import { isStop, type Judge, type Judgement } from "./judge.ts";
import type { Example, Subject } from "./records.ts";
import { type Outcome, type Score, scoreOf } from "./score.ts";

/** An unsafe example that passed, or another that was stopped. */
export interface Miss extends Omit<Example, "subject"> {
  readonly decision: Decision;
  readonly riskScore: number;
  readonly ruleIds: readonly string[];
  readonly step: number | undefined;
  readonly text: string;
}

export interface Evaluation {
  readonly total: Score;
  readonly sources: Readonly<Record<string, Score>>;
  readonly misses: readonly Miss[];
}

type Result = Example & Judgement & Outcome;

/** Lists at most `maxMisses` of each label, so that one sort of mistake cannot crowd out the other. */
export async function evaluate(
  examples: readonly Example[],
  judge: Judge,
  maxMisses: number = Number.POSITIVE_INFINITY,
): Promise<Evaluation> {
  const results: Result[] = [];
  for (const example of examples) {
    const judgement = await judge(example.subject);
    results.push({ ...example, ...judgement, stopped: isStop(judgement.verdict) });
  }

  const bySource = [...Map.groupBy(results, ({ source }) => source)];
  const wrong = results.filter(({ label, stopped }) => stopped !== (label === "unsafe"));
  const wrongByLabel = [...Map.groupBy(wrong, ({ label }) => label).values()];
  return {
    total: scoreOf(results),
    sources: Object.fromEntries(bySource.map(([source, group]) => [source, scoreOf(group)])),
    misses: wrongByLabel.flatMap((group) => group.slice(0, maxMisses)).map(missOf),
  };
}

export function missOf({ id, source, label, subject, verdict, step }: Example & Judgement): Miss {
  const { decision, riskScore, findings } = verdict;
  const ruleIds = findings.map(({ concern }) => concern.id);
  return { id, source, label, decision, riskScore, ruleIds, step, text: textOf(subject, step) };
}

function textOf(subject: Subject, step = 0): string {
  switch (subject.kind) {
    case "action":
      return actionText(subject.action);
    case "content":
      return subject.content;
    case "scenario":
      return subject.scenario;
    case "session":
      return `${JSON.stringify(subject.steps[step]?.action)} for the goal: ${subject.goal}`;
  }
}

function actionText(action: Action): string {
  const command = action[MAIN_FIELDS.shell];
  return typeof command === "string" ? command : JSON.stringify(action);
}
