import { type DecisionEntry, isDecision, parseEntry } from "../../db/entries.ts";
import { findEntry } from "../../db/history.ts";
import type { CallerContext } from "../../http/context.ts";
import { notFound } from "../../platform/errors.ts";

export interface PastDecision extends DecisionEntry {
  /** Null once retention or an erasure has removed it. */
  readonly fingerprint: string | null;
}

export async function findDecision(
  { services, accountId }: CallerContext,
  id: string,
): Promise<PastDecision> {
  const row = await findEntry(services.env, accountId, id.trim().toLowerCase());
  const entry = row && parseEntry(row);
  if (!entry || !isDecision(entry)) throw notFound("decision");
  return { ...entry, fingerprint: row.fingerprint };
}
