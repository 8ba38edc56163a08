import * as z from "zod";
import { type Action, shorten } from "../../engine/index.ts";
import { isRecord } from "../../json/values.ts";
import { isDecision, parseEntry } from "../entries.ts";
import type { AccountHistory } from "../history.ts";
import { hasId } from "./matches.ts";
import { readPage } from "./pages.ts";

// Enough of an action to know it by in a list, whatever its size.

const MAX_TEXT_LENGTH = 200;
const MAX_MEMBERS = 20;
/** Deep enough for a tool's arguments. */
const MAX_DEPTH = 2;

export const outlineSchema = z.looseObject({ type: z.string() });

/** By decision id. It reads one page, so some are missing where the actions are huge or far apart. */
export async function outlinesOf(
  source: AccountHistory,
  decisionIds: readonly string[],
): Promise<Map<string, Action>> {
  if (decisionIds.length === 0) return new Map();
  const { rows } = await readPage(source, {
    matching: [hasId(source, decisionIds)],
    order: "newest first",
    limit: decisionIds.length,
  });
  const outlines = new Map<string, Action>();
  for (const { record, content } of rows.map(parseEntry).filter(isDecision)) {
    if (content?.input?.kind !== "action") continue;
    const { action } = content.input;
    outlines.set(record.id, { ...membersOf(action, 1), type: shorten(action.type, MAX_TEXT_LENGTH) });
  }
  return outlines;
}

function membersOf(members: object, depth: number): Record<string, unknown> {
  const first = Object.entries(members).slice(0, MAX_MEMBERS);
  return Object.fromEntries(
    first.map(([name, value]) => [shorten(name, MAX_TEXT_LENGTH), outlineOf(value, depth)]),
  );
}

function outlineOf(value: unknown, depth: number): unknown {
  if (typeof value === "string") return shorten(value, MAX_TEXT_LENGTH);
  if (typeof value !== "object" || value === null) return value;
  if (depth >= MAX_DEPTH) return "…";
  if (isRecord(value)) return membersOf(value, depth + 1);
  return Object.values(membersOf(value, depth + 1));
}
