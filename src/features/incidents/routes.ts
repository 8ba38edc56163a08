import * as z from "zod";
import { announceChanges, auditStatements, changeSettings } from "../../db/changes.ts";
import type { Statement } from "../../db/database.ts";
import { announceEvents, storeEvent } from "../../db/emit.ts";
import { idsOf } from "../../db/history/lookups.ts";
import { hasId, isOfKind } from "../../db/history/matches.ts";
import { currentHistoryOf } from "../../db/history.ts";
import { INCIDENT_STATUSES, type Incident, incidents, incidentTimeline } from "../../db/schema/incidents.ts";
import { madeBy } from "../../decide/caller.ts";
import { maskJson, maskText } from "../../engine/index.ts";
import { PRIORITIES } from "../../events/kinds/response.ts";
import type { CallerContext } from "../../http/context.ts";
import { expectedField, requireExpected } from "../../http/edit-route.ts";
import { pageFields, pageQuery, periodWith } from "../../http/paging.ts";
import { idParams, okWith, type Route, route } from "../../http/route.ts";
import { notFound } from "../../platform/errors.ts";
import { newId } from "../../platform/ids.ts";
import { OWNERS, READERS } from "../../platform/roles.ts";
import { choice, displayName, label, note, optional } from "../../platform/schemas.ts";
import { rearmContract } from "../policies/index.ts";
import { editIncident, storedIncidents } from "./edit.ts";
import { createdEvent } from "./events.ts";
import { MAX_LINKS, newIncident } from "./open.ts";
import { listIncidents } from "./queries.ts";
import { detailSchema, incidentSchema, isOnTimeline, presentIncident, presentInDetail } from "./view.ts";

const ONE_INCIDENT = "/api/v2/incidents/{id}";

const priority = choice(PRIORITIES);
const status = choice(INCIDENT_STATUSES);
const oneIncident = okWith({ incident: detailSchema });

const list = route({
  name: "listIncidents",
  method: "GET",
  path: "/api/v2/incidents",
  summary: "List the incidents",
  description: "`from` and `to` go by when an incident was opened.",
  access: READERS,
  query: periodWith({
    status: status.optional(),
    priority: priority.optional(),
    agentId: label.optional(),
    ...pageQuery,
  }),
  response: okWith({ incidents: z.array(incidentSchema), ...pageFields }),
  async handle(context) {
    const { items, nextCursor } = await listIncidents(context, context.query);
    return { ok: true, incidents: items.map(presentIncident), nextCursor };
  },
});

const create = route({
  name: "createIncident",
  method: "POST",
  path: "/api/v2/incidents",
  summary: "Open an incident",
  access: OWNERS,
  errors: ["NOT_FOUND"],
  body: z.object({
    title: displayName,
    priority: optional(priority).describe("P3 by default."),
    agentId: optional(label.min(1)),
    decisionIds: optional(z.array(label).max(MAX_LINKS)),
    note: optional(note),
  }),
  response: oneIncident,
  async handle(context) {
    const { services, caller, accountId, body } = context;
    const { db } = services;
    const { priority = "P3", agentId } = maskJson(body);
    const title = maskText(body.title);
    const firstNote = body.note && maskText(body.note);
    const decisionIds = [...new Set(body.decisionIds)];
    await requireDecisions(context, decisionIds);

    const incident = newIncident({
      accountId,
      title,
      priority,
      agentIds: agentId ? [agentId] : [],
      decisionIds,
    });
    const entry = { ...madeBy(caller), id: newId("tml"), incidentId: incident.id, at: incident.createdAt };
    const statements = [
      db.insert(incidents).values(incident),
      db.insert(incidentTimeline).values({ ...entry, type: "opened", priority, note: firstNote || null }),
      storeEvent(db, createdEvent(incident, [])),
    ];
    const change = { name: "incident.created", subjectId: incident.id, details: { priority }, statements };
    await changeSettings(services, { ...madeBy(caller), ...change });
    await announceEvents(services.env, accountId);
    return { ok: true, incident: await presentInDetail(services, incident) };
  },
});

const get = storedIncidents.getRoute(
  { path: ONE_INCIDENT, summary: "Get an incident with its notes and timeline", schema: detailSchema },
  (incident, { services }) => presentInDetail(services, incident),
);

const update = route({
  name: "updateIncident",
  method: "PATCH",
  path: ONE_INCIDENT,
  summary: "Acknowledge, resolve, reprioritise or annotate an incident",
  access: OWNERS,
  errors: ["CONFLICT"],
  params: idParams,
  body: z.strictObject({
    title: optional(displayName),
    priority: optional(priority),
    status: optional(status),
    note: optional(note).describe("Added to the earlier notes."),
    expected: expectedField,
  }),
  response: oneIncident,
  async handle(context) {
    const { services, caller, params, body } = context;
    // The title and the notes stay out of the ledger, so that they go when the incident is deleted.
    const alongside = ({ id, priority, status }: Incident): Statement[] =>
      auditStatements(services, {
        ...madeBy(caller),
        name: "incident.updated",
        subjectId: id,
        details: { priority, status, noted: body.note !== undefined },
      });
    const editor = { ...madeBy(caller), entryId: newId("tml"), alongside };
    const { expected, ...edit } = body;
    const { after } = await editIncident(services, params.id, editor, (incident) => {
      requireExpected(expected, presentIncident(incident), edit);
      return edit;
    });
    await announceChanges(services, context.accountId);
    return { ok: true, incident: await presentInDetail(services, after) };
  },
});

const remove = storedIncidents.deleteRoute(
  {
    path: ONE_INCIDENT,
    summary: "Delete an incident",
    description: "Its notes and timeline go with it. The ledger records who deleted it.",
  },
  (incident, { services: { db } }) => {
    const { accountId, priority, status, subjectId } = incident;
    const rearming = subjectId && status !== "resolved" ? [rearmContract(db, accountId, subjectId)] : [];
    const alongside = [db.delete(incidentTimeline).where(isOnTimeline(incident)), ...rearming];
    return { details: { priority, status }, alongside };
  },
);

async function requireDecisions(
  { services, accountId }: CallerContext,
  ids: readonly string[],
): Promise<void> {
  if (ids.length === 0) return;
  const source = await currentHistoryOf(services.env, accountId);
  const found = await idsOf(source, { matching: [hasId(source, ids), isOfKind("decision")] });
  if (found.size < ids.length) throw notFound("decision");
}

export const incidentRoutes: readonly Route[] = [list, create, get, update, remove];
