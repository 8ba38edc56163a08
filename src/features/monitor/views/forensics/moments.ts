import * as z from "zod";
import { type ActivityEntry, type DecisionEntry, isDecision, parseEntry } from "../../../../db/entries.ts";
import type { HistoryRow } from "../../../../db/schema/history.ts";
import type { incidentTimeline } from "../../../../db/schema/incidents.ts";
import type { Frozen } from "../../../../http/route.ts";
import { isoTime } from "../../../../platform/clock.ts";
import { timestamp } from "../../../../platform/schemas.ts";
import { capitalized } from "../../../../platform/wording.ts";
import { describeEntry, entrySchema } from "../../../evidence/index.ts";

export const momentSchema = z.object({
  at: timestamp,
  type: z
    .enum(["read", "asked", "approval", "feedback", "change", "session", "gateway", "incident"])
    .describe("A decision is `read` where it only reads or screens something, and else `asked`."),
  summary: z.string(),
  focus: z.boolean().describe("Whether it is part of what was asked for, rather than its surroundings."),
  actor: z.string(),
  decisionId: z.string().optional().describe("The decision that it is, or is about."),
  entry: entrySchema.optional().describe("As in `/api/logs`. An incident's own history has none."),
});

export type Moment = Frozen<z.output<typeof momentSchema>>;

type Told = Pick<Moment, "type" | "summary" | "decisionId">;

const VERDICTS = { allow: "Allowed", review: "Sent for review", deny: "Denied" } as const;

export function momentOfEntry(row: HistoryRow, focus: boolean): Moment {
  const entry = parseEntry(row);
  const { at, actor } = entry.record;
  const told = isDecision(entry) ? tellDecision(entry) : tellActivity(entry);
  return { at, ...told, focus, actor, entry: describeEntry(row) };
}

export function momentOfIncident(row: typeof incidentTimeline.$inferSelect): Moment {
  const set = (["title", "priority", "status", "note"] as const).flatMap((field) =>
    row[field] === null ? [] : `${field}: ${row[field]}`,
  );
  const summary = `Incident ${row.type}${set.length > 0 ? ` (${set.join("; ")})` : ""}.`;
  return { at: isoTime(row.at), type: "incident", summary, focus: true, actor: row.actor };
}

function tellDecision({ record, content }: DecisionEntry): Told {
  const { id, decision, effectKinds } = record;
  const onlyReads = effectKinds.length > 0 && effectKinds.every((kind) => kind === "read");
  return {
    type: onlyReads || content?.input?.kind === "content" ? "read" : "asked",
    summary: content?.summary ?? `${VERDICTS[decision]}. Its text is not stored.`,
    decisionId: id,
  };
}

function tellActivity({ record }: ActivityEntry): Told {
  const { kind, name, subjectId, decisionId, correctDecision } = record;
  const happened = capitalized(name.replaceAll(/[._]/g, " "));
  const detail = correctDecision ? `it should have been ${correctDecision}` : subjectId;
  return { type: kind, summary: `${happened}: ${detail}.`, decisionId };
}
