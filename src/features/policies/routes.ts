import * as z from "zod";
import { policies } from "../../db/schema/policies.ts";
import { editRoute } from "../../http/edit-route.ts";
import { numericCursor, pageFields, pageOf, pageQuery } from "../../http/paging.ts";
import { Resource } from "../../http/resource.ts";
import { idParams, okWith, type Route, route } from "../../http/route.ts";
import { invalid, notFound } from "../../platform/errors.ts";
import { OWNERS, READERS } from "../../platform/roles.ts";
import { optional } from "../../platform/schemas.ts";
import { requireKnownApprovers } from "./approvers.ts";
import { deletionSchema, listDeletions, listRevisions, revisionSchema } from "./history.ts";
import { requirePossibleValues } from "./new-conditions.ts";
import { replacePolicies } from "./replace.ts";
import {
  columnsOf,
  definitionOf,
  editedPolicy,
  MAX_POLICIES,
  newPolicy,
  newPolicyRow,
  policyList,
  policySchema,
  presentPolicy,
} from "./schemas.ts";

const ONE_POLICY = "/api/policies/{id}";

const stored = new Resource(policies, { name: "policy", plural: "policies", maxPerAccount: MAX_POLICIES });

const list = route({
  name: "listPolicies",
  method: "GET",
  path: "/api/policies",
  summary: "List the policies",
  access: READERS,
  query: z.object(pageQuery),
  response: okWith({ policies: z.array(policySchema), ...pageFields }),
  async handle(context) {
    const { items, nextCursor } = await stored.list(context);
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
    const definition = definitionOf(context.body);
    await requirePossibleValues(context, definition);
    await requireKnownApprovers(context, [definition]);
    const policy = newPolicyRow(context.accountId, definition);
    await stored.create(context, policy, definition);
    return { ok: true, policy: presentPolicy(policy) };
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
  async handle(context) {
    await requirePossibleValues(context, context.body.policies);
    const plan = await replacePolicies(context, context.body);
    return {
      ok: true,
      policies: plan.policies.map(presentPolicy),
      created: plan.created.map(({ name }) => name),
      updated: plan.updated.map(({ name }) => name),
      deleted: plan.deleted.map(({ name }) => name),
    };
  },
});

const get = stored.getRoute(
  { path: ONE_POLICY, summary: "Get a policy", schema: policySchema },
  presentPolicy,
);

const update = editRoute({
  name: "updatePolicy",
  method: "PUT",
  path: ONE_POLICY,
  summary: "Replace a policy",
  access: OWNERS,
  params: idParams,
  body: editedPolicy,
  response: okWith({ policy: policySchema }),
  current: async (context) => presentPolicy(await stored.get(context, context.params.id)),
  async handle(context) {
    const { params, body } = context;
    if (body.id && body.id !== params.id) throw invalid("id", "must be the one in the path");
    const details = definitionOf(body);
    await requirePossibleValues(context, details);
    await requireKnownApprovers(context, [details]);
    const policy = await stored.update(context, params.id, { values: columnsOf(details), details });
    return { ok: true, policy: presentPolicy(policy) };
  },
});

const remove = stored.deleteRoute({ path: ONE_POLICY, summary: "Delete a policy" }, ({ name }) => ({
  details: { name },
}));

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

const deleted = route({
  name: "listDeletedPolicies",
  method: "GET",
  path: "/api/policies/deleted",
  summary: "List the policies that were deleted",
  description: "Each still has its history, from which it can be created again.",
  access: READERS,
  query: z.object(pageQuery),
  response: okWith({ policies: z.array(deletionSchema), ...pageFields }),
  async handle(context) {
    const { limit, cursor } = context.query;
    const deletions = await listDeletions(context, { limit: limit + 1, before: cursor });
    const { items, nextCursor } = pageOf(deletions, limit, ({ id }) => id);
    return { ok: true, policies: items, nextCursor };
  },
});

export const policyRoutes: readonly Route[] = [
  list,
  create,
  replaceAll,
  get,
  update,
  remove,
  history,
  deleted,
];
