import { and, desc, eq, lt, type SQL } from "drizzle-orm";
import * as z from "zod";
import { playbookRuns, playbooks } from "../../../db/schema/incidents.ts";
import type { CallerContext } from "../../../http/context.ts";
import { type Page, pageFields, pageOf, pageQuery, periodWith } from "../../../http/paging.ts";
import { SettingsTable } from "../../../http/resource.ts";
import { idParams, okWith, type Route, route } from "../../../http/route.ts";
import { newId } from "../../../platform/ids.ts";
import { OWNERS, READERS } from "../../../platform/roles.ts";
import { editOf, templateFields } from "../../../platform/schemas.ts";
import { playbookBody, playbookSchema, presentPlaybook, presentRun, runSchema } from "./schemas.ts";
import { TEMPLATES, templateSchema } from "./templates.ts";

const MAX_PLAYBOOKS = 100;
const RECENT_RUNS = 10;

const stored = new SettingsTable(playbooks, {
  noun: "playbook",
  entryPrefix: "playbook",
  maxPerAccount: MAX_PLAYBOOKS,
});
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
    const { items, nextCursor } = await stored.list(context);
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
    const now = Date.now();
    const playbook = {
      id: newId("pbk"),
      accountId: context.accountId,
      ...definition,
      createdAt: now,
      updatedAt: now,
    };
    await stored.create(context, playbook, definition);
    return { ok: true, playbook: presentPlaybook(playbook) };
  },
});

const get = route({
  name: "getPlaybook",
  method: "GET",
  path: "/api/v2/playbooks/{id}",
  summary: "Get a playbook with its latest runs",
  access: READERS,
  params: idParams,
  response: okWith({ playbook: playbookSchema.extend({ runs: z.array(runSchema) }) }),
  async handle(context) {
    const playbook = await stored.get(context, context.params.id);
    const { items: runs } = await runsOf(context, RECENT_RUNS);
    return { ok: true, playbook: { ...presentPlaybook(playbook), runs } };
  },
});

const update = route({
  name: "updatePlaybook",
  method: "PATCH",
  path: "/api/v2/playbooks/{id}",
  summary: "Change a playbook, or turn it on or off",
  access: OWNERS,
  params: idParams,
  body: editOf(playbookBody.shape),
  response: onePlaybook,
  async handle(context) {
    const { params, body } = context;
    const playbook = await stored.update(context, params.id, {
      values: { ...body, updatedAt: Date.now() },
      details: body,
    });
    return { ok: true, playbook: presentPlaybook(playbook) };
  },
});

const remove = route({
  name: "deletePlaybook",
  method: "DELETE",
  path: "/api/v2/playbooks/{id}",
  summary: "Delete a playbook",
  description: "Its runs go with it. What they changed stays, and stays in the ledger.",
  access: OWNERS,
  params: idParams,
  response: okWith({}),
  async handle(context) {
    await stored.delete(context, context.params.id, [
      context.services.db.delete(playbookRuns).where(isItsRun(context)),
    ]);
    return { ok: true };
  },
});

const listRuns = route({
  name: "listPlaybookRuns",
  method: "GET",
  path: "/api/v2/playbooks/{id}/runs",
  summary: "List a playbook's runs",
  access: READERS,
  params: idParams,
  query: z.object(pageQuery),
  response: okWith({ runs: z.array(runSchema), ...pageFields }),
  async handle(context) {
    await stored.get(context, context.params.id);
    const { items, nextCursor } = await runsOf(context, context.query.limit, context.query.cursor);
    return { ok: true, runs: items, nextCursor };
  },
});

function isItsRun({ accountId, params }: CallerContext<{ id: string }>): SQL | undefined {
  return and(eq(playbookRuns.accountId, accountId), eq(playbookRuns.playbookId, params.id));
}

async function runsOf(
  context: CallerContext<{ id: string }>,
  limit: number,
  cursor?: string,
): Promise<Page<z.output<typeof runSchema>>> {
  const rows = await context.services.db
    .select()
    .from(playbookRuns)
    .where(and(isItsRun(context), cursor ? lt(playbookRuns.id, cursor) : undefined))
    .orderBy(desc(playbookRuns.id))
    .limit(limit + 1);
  return pageOf(rows.map(presentRun), limit, ({ id }) => id);
}

export const playbookRoutes: readonly Route[] = [list, templates, create, get, update, remove, listRuns];
