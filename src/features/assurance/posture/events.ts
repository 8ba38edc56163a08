import type { PostureRow } from "../../../db/schema/assurance.ts";
import { newEvent, type StoredEvent } from "../../../events/event.ts";
import { counted } from "../../../platform/wording.ts";
import { clauseKey, type FrameworkResult } from "./regulatory.ts";
import type { Score } from "./score.ts";

/** Smaller losses add up until they reach it. */
const ANNOUNCED_DROP = 10;

export interface Changes extends Pick<PostureRow, "peak" | "unmetSince"> {
  readonly events: readonly StoredEvent[];
}

/** The events for what has got worse since the last assessment, and the baseline for the next one. */
export function changesSince(
  last: PostureRow,
  score: Score,
  frameworks: readonly FrameworkResult[],
): Changes {
  // A peak that lacks one of today's controls was scored by an earlier table, on another scale.
  const isComparable = score.controls.every(({ id }) => id in last.peak);
  const peakScore = isComparable ? Object.values(last.peak).reduce((sum, points) => sum + points) : 0;
  const hasDropped = peakScore - score.score >= ANNOUNCED_DROP;
  const points = Object.fromEntries(score.controls.map((control) => [control.id, control.points]));
  const unmet = frameworks.flatMap(({ id, clauses }) =>
    clauses.flatMap((clause) =>
      clause.unmetSince === null ? [] : [[clauseKey(id, clause.id), Date.parse(clause.unmetSince)] as const],
    ),
  );
  return {
    peak: hasDropped || score.score >= peakScore ? points : last.peak,
    unmetSince: Object.fromEntries(unmet),
    events: [
      ...(hasDropped ? [dropEvent(last, peakScore, score)] : []),
      ...frameworks.flatMap((framework) => actionEvent(last, framework) ?? []),
    ],
  };
}

function dropEvent(last: PostureRow, previousScore: number, now: Score): StoredEvent {
  const { score, bandLabel } = now;
  const controls = now.controls
    .map(({ id, name, points }) => ({ id, name, lost: (last.peak[id] ?? 0) - points }))
    .filter(({ lost }) => lost > 0)
    .sort((first, second) => second.lost - first.lost);
  const cause = controls[0] ? ` The greatest loss was in “${controls[0].name}”.` : "";
  return newEvent(last.accountId, "posture.score_drop", String(last.revision), {
    summary: `The posture score fell from ${previousScore} to ${score}.${cause}`,
    score,
    previousScore,
    bandLabel,
    controls,
  });
}

function actionEvent(last: PostureRow, framework: FrameworkResult): StoredEvent | undefined {
  const { id: frameworkId, name, dates } = framework;
  const clauses = framework.clauses
    .filter(({ id, unmetSince }) => unmetSince !== null && !(clauseKey(frameworkId, id) in last.unmetSince))
    .map(({ id, title, actions }) => ({ id, title, actions }));
  if (clauses.length === 0) return undefined;
  const listed = clauses.map(({ id }) => id).join(", ");
  return newEvent(last.accountId, "regulatory.action_required", `${frameworkId} ${last.revision}`, {
    summary: `${name}: the evidence falls short for ${counted(clauses.length, "clause")} (${listed}).`,
    frameworkId,
    clauses,
    appliesFrom: dates[0]?.date ?? null,
  });
}
