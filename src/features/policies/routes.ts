import * as z from "zod";
import { numericCursor, pageFields, pageOf, pageQuery } from "../../http/paging.ts";
import { idParams, okWith, type Route, route } from "../../http/route.ts";
import { invalid, notFound } from "../../platform/errors.ts";
import { OWNERS, READERS } from "../../platform/roles.ts";
import { optional } from "../../platform/schemas.ts";
import { listRevisions, revisionSchema } from "./history.ts";
import { replacePolicies } from "./replace.ts";
import {
  definitionOf,
  editedPolicy,
  MAX_POLICIES,
  newPolicy,
  policyList,
  policySchema,
  presentPolicy,
} from "./schemas.ts";
import { createPolicy, deletePolicy, getPolicy, listPolicies, updatePolicy } from "./store.ts";

const list = route({
  name: "listPolicies",
  method: "GET",
  path: "/api/policies",
  summary: "List the policies",
  access: READERS,
  query: z.object(pageQuery),
  response: okWith({ policies: z.array(policySchema), ...pageFields }),
  async handle(context) {
    const { limit, cursor } = context.query;
    const { items, nextCursor } = pageOf(
      await listPolicies(context, limit + 1, cursor),
      limit,
      ({ id }) => id,
    );
    return { ok: true, policies: items.map(presentPolicy), nextCursor };
  },
});

const create = route({
  name: "createPolicy",
  method: "POST",
  path: "/api/policies",
  summary: "Add a policy",
  description: `It applies from the next request on. An account can have ${MAX_POLICIES}.`,
  access: OWNERS,
  body: newPolicy,
  response: okWith({ policy: policySchema }),
  errors: ["CONFLICT"],
  async handle(context) {
    return { ok: true, policy: presentPolicy(await createPolicy(context, definitionOf(context.body))) };
  },
});

const names = z.array(z.string());

const replaceAll = route({
  name: "replacePolicies",
  method: "PUT",
  path: "/api/policies",
  summary: "Replace all the policies in one change",
  description: "A listed policy keeps the id and history of the one with its `id`, or else with its name.",
  access: OWNERS,
  body: z.object({
    policies: policyList,
    dryRun: optional(z.boolean()).describe("Only report what would change."),
  }),
  response: okWith({ policies: z.array(policySchema), created: names, updated: names, deleted: names }),
  errors: ["CONFLICT"],
  async handle(context) {
    const { policies, dryRun = false } = context.body;
    const plan = await replacePolicies(context, policies, { dryRun });
    return {
      ok: true,
      policies: plan.policies.map(presentPolicy),
      created: plan.created.map(({ name }) => name),
      updated: plan.updated.map(({ name }) => name),
      deleted: plan.deleted.map(({ name }) => name),
    };
  },
});

const get = route({
  name: "getPolicy",
  method: "GET",
  path: "/api/policies/{id}",
  summary: "Get a policy",
  access: READERS,
  params: idParams,
  response: okWith({ policy: policySchema }),
  async handle(context) {
    return { ok: true, policy: presentPolicy(await getPolicy(context, context.params.id)) };
  },
});

const update = route({
  name: "updatePolicy",
  method: "PUT",
  path: "/api/policies/{id}",
  summary: "Replace a policy",
  access: OWNERS,
  params: idParams,
  body: editedPolicy,
  response: okWith({ policy: policySchema }),
  async handle(context) {
    const { params, body } = context;
    if (body.id && body.id !== params.id) throw invalid("id", "must be the one in the path");
    const policy = await updatePolicy(context, params.id, definitionOf(body));
    return { ok: true, policy: presentPolicy(policy) };
  },
});

const remove = route({
  name: "deletePolicy",
  method: "DELETE",
  path: "/api/policies/{id}",
  summary: "Delete a policy",
  access: OWNERS,
  params: idParams,
  response: okWith({}),
  async handle(context) {
    await deletePolicy(context, context.params.id);
    return { ok: true };
  },
});

const history = route({
  name: "getPolicyHistory",
  method: "GET",
  path: "/api/policies/{id}/history",
  summary: "List a policy's changes, also after it was deleted",
  access: READERS,
  params: idParams,
  query: z.object({ limit: pageQuery.limit, cursor: numericCursor }),
  response: okWith({ history: z.array(revisionSchema), ...pageFields }),
  async handle(context) {
    const { limit, cursor } = context.query;
    const revisions = await listRevisions(context, context.params.id, { limit: limit + 1, before: cursor });
    if (revisions.length === 0) throw notFound("policy");
    const { items, nextCursor } = pageOf(revisions, limit, ({ settingsVersion }) => settingsVersion);
    return { ok: true, history: items, nextCursor };
  },
});

export const policyRoutes: readonly Route[] = [list, create, replaceAll, get, update, remove, history];
