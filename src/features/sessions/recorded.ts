import type { Session } from "../../db/account/session.ts";
import { type ActivityEntry, type DecisionEntry, isDecision, parseEntry } from "../../db/entries.ts";
import { pagesOf } from "../../db/history/lookups.ts";
import { has } from "../../db/history/matches.ts";
import { currentHistoryOf } from "../../db/history.ts";
import { IDLE_LIMIT } from "../../decide/session.ts";
import { spendingOf } from "../../engine/index.ts";
import type { Env } from "../../platform/env.ts";

// The account's object forgets a session a day after it is over. Its counts then follow from the ledger.

/** A page can open 16 segments of the archive, and Cloudflare allows a request 1,000 such calls. */
const MAX_PAGES = 20;

export interface RecordedSession extends Session {
  /** Some of its text is not stored, and its budgets or amounts went with that. */
  readonly lacksText?: true | undefined;
  /** It is too long to count whole. */
  readonly truncated?: true | undefined;
}

export async function recordedSession(
  env: Env,
  accountId: string,
  id: string,
): Promise<RecordedSession | undefined> {
  const source = await currentHistoryOf(env, accountId);
  let recount: Recount | undefined;
  let pages = 0;
  for await (const rows of pagesOf(source, { matching: [has("sessionId", id)] })) {
    if (++pages > MAX_PAGES) return recount && { ...recount.session, truncated: true };
    for (const entry of rows.map(parseEntry)) {
      if (isDecision(entry)) recount?.addStep(entry);
      // A conversation that resumes starts afresh under the same id.
      else if (entry.record.name === "session.started") recount = new Recount(entry);
      else recount?.addActivity(entry);
    }
  }
  return recount?.session;
}

class Recount {
  readonly #start: ActivityEntry;
  #activeAt: number;
  #endedAt: number | undefined;
  #steps = 0;
  #stopped = 0;
  #lacksText: boolean;
  /** What each step that was held would spend, by its approval. It spends once that is claimed. */
  readonly #held = new Map<string, number>();
  #spent = 0;

  constructor(start: ActivityEntry) {
    this.#start = start;
    this.#activeAt = Date.parse(start.record.at);
    this.#lacksText = !start.content?.details;
  }

  addStep({ record, content }: DecisionEntry): void {
    const { decision, approvalId, effectKinds, at } = record;
    const amount = spendingOf(content?.effects ?? []) ?? 0;
    if (effectKinds.includes("spend") && (!content?.effects || content.clipped)) this.#lacksText = true;
    this.#activeAt = Date.parse(at);
    this.#steps += 1;
    if (decision === "allow") {
      this.#spent += amount;
      // Asking again claims the approval too, and the step must not count twice.
      if (approvalId) this.#held.delete(approvalId);
      return;
    }
    this.#stopped += 1;
    if (approvalId) this.#held.set(approvalId, amount);
  }

  addActivity({ record: { name, subjectId, at } }: ActivityEntry): void {
    if (name === "approval.claimed") this.#spent += this.#held.get(subjectId) ?? 0;
    if (name === "session.extended") this.#activeAt = Date.parse(at);
    if (name === "session.ended") this.#endedAt = Date.parse(at);
  }

  get session(): RecordedSession {
    const { record, content } = this.#start;
    const budgetOf = (name: string): number | undefined => {
      const budget = content?.details?.[name];
      return typeof budget === "number" ? budget : undefined;
    };
    return {
      id: record.subjectId,
      revision: 0,
      startedBy: record.actor,
      startedAt: Date.parse(record.at),
      expiresAt: Math.min(this.#activeAt + IDLE_LIMIT, Date.now()),
      endedAt: this.#endedAt,
      agentId: content?.agentId,
      customerId: content?.customerId,
      maxSteps: budgetOf("maxSteps"),
      maxSpend: budgetOf("maxSpend"),
      steps: this.#steps,
      stopped: this.#stopped,
      spent: this.#spent,
      lacksText: this.#lacksText || undefined,
    };
  }
}
