import { type DecisionEntry, isDecision, parseEntry } from "../../../db/entries.ts";
import { pagesOf, runOf } from "../../../db/history/lookups.ts";
import { has, hasId, isOfKind } from "../../../db/history/matches.ts";
import { readPage } from "../../../db/history/pages.ts";
import { currentHistoryOf, type Period } from "../../../db/history.ts";
import type { Services } from "../../../db/services.ts";

export const MAX_APPROVAL_ENTRIES = 1000;

/** Answered in Gatehouse, or in the coding agent's own prompt. */
const APPROVALS = ["approval.approved", "approval.reported"];

/** The agent's decisions that were held for review and approved, as far as its latest approvals go back. */
export async function* approvedDecisionsOf(
  { env }: Services,
  accountId: string,
  { agentId, ...period }: Period & { readonly agentId: string },
): AsyncGenerator<DecisionEntry> {
  const source = await currentHistoryOf(env, accountId);
  const run = await runOf(source, period);
  const { rows } = await readPage(source, {
    ...run,
    matching: [isOfKind("approval"), has("agentId", agentId)],
    order: "newest first",
    limit: MAX_APPROVAL_ENTRIES,
  });
  const ids = rows
    .map((row) => parseEntry(row).record)
    .flatMap((record) =>
      record.kind === "approval" && APPROVALS.includes(record.name) ? (record.decisionId ?? []) : [],
    );
  if (ids.length === 0) return;
  for await (const page of pagesOf(source, { ...run, matching: [hasId(source, ids)] })) {
    yield* page.map(parseEntry).filter(isDecision);
  }
}
