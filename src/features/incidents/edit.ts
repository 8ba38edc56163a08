import { and, eq, type SQL, sql } from "drizzle-orm";
import { AGAIN, untilCommitted } from "../../db/attempts.ts";
import { brokeConstraint, type Database, type Statement } from "../../db/database.ts";
import { emit } from "../../db/emit.ts";
import {
  type Incident,
  type IncidentStatus,
  incidents,
  incidentTimeline,
} from "../../db/schema/incidents.ts";
import { contractBreaches } from "../../db/schema/policies.ts";
import type { Services } from "../../db/services.ts";
import { maskText } from "../../engine/index.ts";
import type { Priority } from "../../events/kinds/response.ts";
import { ApiError, notFound } from "../../platform/errors.ts";
import { escalationEvents } from "./events.ts";

export interface Edit {
  readonly title?: string | undefined;
  readonly priority?: Priority | undefined;
  readonly status?: IncidentStatus | undefined;
  readonly note?: string | undefined;
}

export interface Editor {
  readonly accountId: string;
  readonly actor: string;
  /** Of the timeline entry that records the edit. */
  readonly entryId: string;
  readonly playbookIds?: readonly string[];
}

export function isIncident(accountId: string, id: string): SQL | undefined {
  return and(eq(incidents.accountId, accountId), eq(incidents.id, id));
}

export async function findIncident(db: Database, accountId: string, id: string): Promise<Incident> {
  const incident = await db.select().from(incidents).where(isIncident(accountId, id)).get();
  if (!incident) throw notFound("incident");
  return incident;
}

/** `editOf` sees the incident as it is when the edit is stored, so two equal edits at once escalate once. */
export function editIncident(
  services: Services,
  id: string,
  editor: Editor,
  editOf: (incident: Incident) => Edit,
): Promise<{ before: Incident; after: Incident }> {
  return untilCommitted(async () => {
    const before = await findIncident(services.db, editor.accountId, id);
    try {
      return { before, after: await storeEdit(services, before, newsIn(editOf(before), before), editor) };
    } catch (fault) {
      if (brokeConstraint(fault, "NOT NULL", "incident_timeline.incident_id")) return AGAIN;
      if (!brokeConstraint(fault, "UNIQUE", "incidents.account_id")) throw fault;
      throw new ApiError("CONFLICT", "A newer incident about the same thing is open. Work on that one.");
    }
  });
}

/** Makes the next breach of a contract news again. Does nothing for the id of anything else. */
export function rearmContract(db: Database, accountId: string, contractId: string): Statement {
  return db
    .update(contractBreaches)
    .set({ isReported: false })
    .where(and(eq(contractBreaches.accountId, accountId), eq(contractBreaches.contractId, contractId)));
}

function newsIn(edit: Edit, incident: Incident): Edit {
  const title = edit.title && maskText(edit.title);
  return {
    title: title === incident.title ? undefined : title,
    priority: edit.priority === incident.priority ? undefined : edit.priority,
    status: edit.status === incident.status ? undefined : edit.status,
    note: edit.note ? maskText(edit.note) : undefined,
  };
}

async function storeEdit(
  services: Services,
  before: Incident,
  edit: Edit,
  editor: Editor,
): Promise<Incident> {
  if (Object.values(edit).every((value) => value === undefined)) return before;
  const { db } = services;
  const { accountId, actor, entryId, playbookIds = [] } = editor;
  const { title = before.title, priority = before.priority, status = before.status } = edit;
  const now = Date.now();
  const values = {
    title,
    priority,
    status,
    updatedAt: now,
    acknowledgedAt: before.acknowledgedAt ?? (status === "acknowledged" ? now : null),
    resolvedAt: status === "resolved" ? (before.resolvedAt ?? now) : null,
  };

  // A batch cannot branch, but it can fail: the entry has no incident if that has changed since it was read.
  const isAsRead = and(
    eq(incidents.id, before.id),
    eq(incidents.title, before.title),
    eq(incidents.priority, before.priority),
    eq(incidents.status, before.status),
  );
  const incidentId = sql`${db.select({ id: incidents.id }).from(incidents).where(isAsRead)}`;
  const statements: Statement[] = [
    db
      .insert(incidentTimeline)
      .values({ id: entryId, accountId, incidentId, at: now, type: "updated", actor, ...edit }),
    db.update(incidents).set(values).where(isIncident(accountId, before.id)),
  ];
  if (edit.status === "resolved" && before.subjectId) {
    statements.push(rearmContract(db, accountId, before.subjectId));
  }
  const after = { ...before, ...values };
  await emit(services, escalationEvents(before, after, entryId, playbookIds), statements);
  return after;
}
