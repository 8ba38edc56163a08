import * as z from "zod";
import { type Database, isAmong } from "../../../db/database.ts";
import { events } from "../../../db/schema/events.ts";
import {
  type Playbook,
  type PlaybookRun,
  RUN_STATUSES,
  STEP_OUTCOMES,
  STEP_TYPES,
} from "../../../db/schema/incidents.ts";
import { EVENT_KINDS } from "../../../events/catalog.ts";
import type { StoredEvent } from "../../../events/event.ts";
import { PRIORITIES } from "../../../events/kinds/response.ts";
import { presentTimestamps } from "../../../http/resource.ts";
import { isoTime, isoTimeOrNull } from "../../../platform/clock.ts";
import { choice, displayName, optional, timestamp } from "../../../platform/schemas.ts";
import { factsOf } from "../event-facts.ts";

const MAX_STEPS = 10;

// Strict, because `{type: "stop_agent", agentId}` would stop another agent than its author expects.
const stepBody = z
  .strictObject({
    type: choice(STEP_TYPES),
    priority: optional(choice(PRIORITIES)).describe("To open the incident at, or to raise it to."),
  })
  .refine(({ type, priority }) => !priority || type === "open_incident" || type === "escalate", {
    path: ["priority"],
    error: "belongs only to open_incident and escalate",
  });

export const playbookBody = z.object({
  name: displayName,
  trigger: choice(EVENT_KINDS),
  steps: z.array(stepBody).min(1).max(MAX_STEPS),
  enabled: optional(z.boolean()).describe("A new playbook is on."),
});

export const definitionSchema = z.object({
  name: z.string(),
  trigger: z.enum(EVENT_KINDS),
  steps: z.array(z.object({ type: z.enum(STEP_TYPES), priority: z.enum(PRIORITIES).optional() })),
});

export const playbookSchema = definitionSchema.extend({
  id: z.string(),
  enabled: z.boolean(),
  createdAt: timestamp,
  updatedAt: timestamp,
});

const resultSchema = z.object({
  type: z.enum(STEP_TYPES),
  outcome: z.enum(STEP_OUTCOMES),
  detail: z.string(),
  incidentId: z.string().optional(),
});

export const runSchema = z.object({
  id: z.string(),
  eventId: z.string(),
  trigger: z.enum(EVENT_KINDS),
  summary: z.string().nullable().describe("Of the event, while it is kept."),
  agentIds: z.array(z.string()).describe("Those that the event names."),
  status: z.enum(RUN_STATUSES),
  steps: z.array(resultSchema).describe("Those that have been taken."),
  startedAt: timestamp,
  finishedAt: timestamp.nullable(),
});

export function presentPlaybook({ accountId: _, ...playbook }: Playbook): z.output<typeof playbookSchema> {
  return { ...playbook, ...presentTimestamps(playbook) };
}

/** A run holds no users' text. What it concerns is read from its event, and is erased with that. */
export async function presentRuns(
  db: Database,
  runs: readonly PlaybookRun[],
): Promise<z.output<typeof runSchema>[]> {
  const eventIds = runs.map(({ eventId }) => eventId);
  const kept = (await db.select().from(events).where(isAmong(events.id, eventIds))) as StoredEvent[];
  return runs.map((run) => {
    const { id, eventId, trigger, status, results: steps } = run;
    const event = kept.find((each) => each.id === eventId);
    const about = {
      summary: event?.data.summary ?? null,
      agentIds: event ? [...factsOf(event).agentIds] : [],
    };
    const times = { startedAt: isoTime(run.startedAt), finishedAt: isoTimeOrNull(run.finishedAt) };
    return { id, eventId, trigger, ...about, status, steps, ...times };
  });
}
