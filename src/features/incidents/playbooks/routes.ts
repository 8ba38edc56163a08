import { and, eq, type SQL } from "drizzle-orm";
import * as z from "zod";
import { isWithin } from "../../../db/history.ts";
import { type Playbook, playbookRuns, playbooks } from "../../../db/schema/incidents.ts";
import { editRoute } from "../../../http/edit-route.ts";
import { pageFields, pageQuery, periodWith } from "../../../http/paging.ts";
import { newTimestamps, Resource } from "../../../http/resource.ts";
import { idParams, okWith, type Route, route } from "../../../http/route.ts";
import { newId } from "../../../platform/ids.ts";
import { OWNERS, READERS } from "../../../platform/roles.ts";
import { editOf, templateFields } from "../../../platform/schemas.ts";
import { playbookBody, playbookSchema, presentPlaybook, presentRuns, runSchema } from "./schemas.ts";
import { TEMPLATES, templateSchema } from "./templates.ts";

export const MAX_PLAYBOOKS = 100;
const RECENT_RUNS = 10;

const ONE_PLAYBOOK = "/api/v2/playbooks/{id}";

const stored = new Resource(playbooks, { name: "playbook", maxPerAccount: MAX_PLAYBOOKS });
const storedRuns = new Resource(playbookRuns, { name: "run" });
const onePlaybook = okWith({ playbook: playbookSchema });

const list = route({
  name: "listPlaybooks",
  method: "GET",
  path: "/api/v2/playbooks",
  summary: "List the playbooks",
  description: "`from` and `to` select by when each was created.",
  access: READERS,
  query: periodWith(pageQuery),
  response: okWith({ playbooks: z.array(playbookSchema), ...pageFields }),
  async handle(context) {
    const { items, nextCursor } = await stored.list(context, isWithin(playbooks.createdAt, context.query));
    return { ok: true, playbooks: items.map(presentPlaybook), nextCursor };
  },
});

const templates = route({
  name: "listPlaybookTemplates",
  method: "GET",
  path: "/api/v2/playbooks/templates",
  summary: "List ready playbooks to start from",
  description: "Send one as it is to `POST /api/v2/playbooks`.",
  access: READERS,
  response: okWith({ templates: z.array(templateSchema) }),
  handle: () => ({ ok: true, templates: TEMPLATES }),
});

const create = route({
  name: "createPlaybook",
  method: "POST",
  path: "/api/v2/playbooks",
  summary: "Answer a kind of event with steps",
  description: `It runs for events from now on. An account can have ${MAX_PLAYBOOKS}.`,
  access: OWNERS,
  errors: ["CONFLICT"],
  body: playbookBody.extend(templateFields(TEMPLATES)),
  response: onePlaybook,
  async handle(context) {
    const { name, trigger, steps, enabled = true } = context.body;
    const definition = { name, trigger, steps, enabled };
    const playbook = { id: newId("pbk"), accountId: context.accountId, ...definition, ...newTimestamps() };
    await stored.create(context, playbook, definition);
    return { ok: true, playbook: presentPlaybook(playbook) };
  },
});

const get = stored.getRoute(
  {
    path: ONE_PLAYBOOK,
    summary: "Get a playbook with its latest runs",
    schema: playbookSchema.extend({ runs: z.array(runSchema) }),
  },
  async (playbook, context) => {
    const { items } = await storedRuns.list({ ...context, query: { limit: RECENT_RUNS } }, isRunOf(playbook));
    return { ...presentPlaybook(playbook), runs: await presentRuns(context.services.db, items) };
  },
);

const update = editRoute({
  name: "updatePlaybook",
  method: "PATCH",
  path: ONE_PLAYBOOK,
  summary: "Change a playbook, or turn it on or off",
  access: OWNERS,
  params: idParams,
  body: editOf(playbookBody.shape),
  response: onePlaybook,
  current: async (context) => presentPlaybook(await stored.get(context, context.params.id)),
  async handle(context) {
    const { params, body } = context;
    const playbook = await stored.update(context, params.id, { values: body, details: body });
    return { ok: true, playbook: presentPlaybook(playbook) };
  },
});

const remove = stored.deleteRoute(
  {
    path: ONE_PLAYBOOK,
    summary: "Delete a playbook",
    description: "Its runs go with it. What they changed stays, and stays in the ledger.",
  },
  (playbook, { services }) => ({ alongside: [services.db.delete(playbookRuns).where(isRunOf(playbook))] }),
);

const listRuns = route({
  name: "listPlaybookRuns",
  method: "GET",
  path: "/api/v2/playbooks/{id}/runs",
  summary: "List a playbook's runs",
  access: READERS,
  params: idParams,
  query: periodWith(pageQuery),
  response: okWith({ runs: z.array(runSchema), ...pageFields }),
  async handle(context) {
    const playbook = await stored.get(context, context.params.id);
    const { items, nextCursor } = await storedRuns.list(
      context,
      isRunOf(playbook),
      isWithin(playbookRuns.startedAt, context.query),
    );
    return { ok: true, runs: await presentRuns(context.services.db, items), nextCursor };
  },
});

function isRunOf({ accountId, id }: Playbook): SQL | undefined {
  return and(eq(playbookRuns.accountId, accountId), eq(playbookRuns.playbookId, id));
}

export const playbookRoutes: readonly Route[] = [list, templates, create, get, update, remove, listRuns];
