import * as z from "zod";
import { isoTime } from "../../../platform/clock.ts";
import { count, timestamp } from "../../../platform/schemas.ts";
import { type Clause, FRAMEWORK_IDS, FRAMEWORKS, type FrameworkId } from "../../evidence/index.ts";
import { supports } from "../controls/control.ts";
import type { Facts } from "../controls/facts.ts";
import { retentionFor } from "../controls/records.ts";
import { CONTROLS } from "../controls/table.ts";
import { type ControlResult, resultOf, type Score } from "./score.ts";

export const NOT_A_CERTIFICATION =
  "This is evidence, not certification. It covers only what Gatehouse can see, and the mapping to clauses is Gatehouse's own.";

const clauseSchema = z.object({
  id: z.string(),
  title: z.string().describe("A paraphrase."),
  status: z.enum(["met", "unmet"]).describe("`met` when every control behind it is."),
  controlIds: z.array(z.string()),
  evidence: z.array(z.string()),
  gaps: z.array(z.string()).describe("The evidence of the controls that are not met."),
  actions: z.array(z.string()),
  unmetSince: timestamp.nullable().describe("Kept while the framework is chosen."),
});

export const frameworkSchema = z.object({
  id: z.enum(FRAMEWORK_IDS),
  name: z.string(),
  scope: z.string(),
  chosen: z.boolean(),
  dates: z.array(z.object({ date: z.iso.date(), applies: z.string(), inForce: z.boolean() })),
  met: count,
  unmet: count,
  clauses: z.array(clauseSchema),
});

export type FrameworkResult = z.output<typeof frameworkSchema>;
type ClauseResult = z.output<typeof clauseSchema>;
type Result = Omit<ControlResult, "domain">;

export function clauseKey(frameworkId: FrameworkId, clauseId: string): string {
  return `${frameworkId} ${clauseId}`;
}

/** Every framework, the chosen ones first. `unmetSince` is as the last assessment left it. */
export function frameworksOf(
  facts: Facts,
  score: Score,
  chosenIds: readonly string[],
  unmetSince: Readonly<Record<string, number>>,
): FrameworkResult[] {
  const frameworks = FRAMEWORK_IDS.map((id) => {
    const { name, scope, dates } = FRAMEWORKS[id];
    const chosen = chosenIds.includes(id);
    const clauses = FRAMEWORKS[id].clauses.map((clause) => {
      const since = chosen ? isoTime(unmetSince[clauseKey(id, clause.id)] ?? facts.now) : null;
      return judgeClause(clause, resultsBehind(clause, facts, score), since);
    });
    const met = clauses.filter(({ status }) => status === "met").length;
    return {
      id,
      name,
      scope,
      chosen,
      dates: dates.map((entry) => ({ ...entry, inForce: Date.parse(entry.date) <= facts.now })),
      met,
      unmet: clauses.length - met,
      clauses,
    };
  });
  return frameworks.sort((first, second) => Number(second.chosen) - Number(first.chosen));
}

function judgeClause(clause: Clause, results: readonly Result[], since: string | null): ClauseResult {
  const lacking = results.filter(({ status }) => status !== "met");
  return {
    id: clause.id,
    title: clause.title,
    status: lacking.length === 0 ? "met" : "unmet",
    controlIds: results.map(({ id }) => id),
    evidence: results.map(({ evidence }) => evidence),
    gaps: lacking.map(({ evidence }) => evidence),
    actions: lacking.flatMap(({ fix }) => fix ?? []),
    unmetSince: lacking.length === 0 ? null : since,
  };
}

/** Retention is checked against the clause's own minimum. The other results are the score's. */
function resultsBehind(clause: Clause, facts: Facts, score: Score): Result[] {
  const { minimumDays } = clause;
  return CONTROLS.filter((control) => supports(control, clause)).flatMap((control) =>
    control.isAboutRetention && minimumDays !== undefined
      ? [resultOf(retentionFor(minimumDays), facts)]
      : score.controls.filter(({ id }) => id === control.id),
  );
}
