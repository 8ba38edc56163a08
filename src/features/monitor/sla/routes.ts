import * as z from "zod";
import { catchUp } from "../../../background/follow.ts";
import { isWithin } from "../../../db/history.ts";
import { type Objective, objectives } from "../../../db/schema/monitor.ts";
import { maskSecrets } from "../../../engine/index.ts";
import { SLA_METRICS, type SlaMetric } from "../../../events/kinds/response.ts";
import type { CallerContext } from "../../../http/context.ts";
import { editRoute } from "../../../http/edit-route.ts";
import { periodWith } from "../../../http/paging.ts";
import { Resource } from "../../../http/resource.ts";
import { idParams, okWith, type Route, route } from "../../../http/route.ts";
import { DAY, isoTime, MINUTE } from "../../../platform/clock.ts";
import { invalid } from "../../../platform/errors.ts";
import { newId } from "../../../platform/ids.ts";
import { OWNERS, READERS } from "../../../platform/roles.ts";
import { choice, count, displayName, editOf, timestamp } from "../../../platform/schemas.ts";
import { evaluateObjectives } from "./evaluate.ts";
import { type Measurement, MIN_DECISIONS_FOR_RATE, meterOf } from "./measure.ts";
import { SLA_STATUSES, statusOf } from "./status.ts";

/** Each is evaluated whenever the account's history grows. */
export const MAX_OBJECTIVES = 50;
const MAX_WINDOW = 31 * DAY;

const ITEM_PATH = "/api/v2/sla/{id}";

const stored = new Resource(objectives, { noun: "SLA", name: "sla", maxPerAccount: MAX_OBJECTIVES });

const objectiveBody = z.object({
  name: displayName.overwrite(maskSecrets),
  metric: choice(SLA_METRICS),
  max: z.number().min(0).describe("Violated above this, and at risk from 80% of it. Rates run from 0 to 1."),
  windowMinutes: z
    .int()
    .min(1)
    .max(MAX_WINDOW / MINUTE),
});

const objectiveSchema = z.object({
  id: z.string(),
  name: z.string(),
  metric: z.enum(SLA_METRICS),
  max: z.number(),
  windowMinutes: z.int(),
  status: z.enum(SLA_STATUSES),
  value: z
    .number()
    .nullable()
    .describe(`\`null\` without evidence. A rate needs ${MIN_DECISIONS_FOR_RATE} decisions.`),
  samples: count.describe("The decisions, or the approvals, in the window."),
  decisionIds: z.array(z.string()).describe("While it is at risk or violated: some that count against it."),
  createdAt: timestamp,
  updatedAt: timestamp,
});

type Shown = z.output<typeof objectiveSchema>;

const oneObjective = okWith({ objective: objectiveSchema });

const list = route({
  name: "listSlas",
  method: "GET",
  path: "/api/v2/sla",
  summary: "See how each safety objective stands",
  description: "`from` and `to` select by when each was created. Each is measured over its own window.",
  access: READERS,
  query: periodWith({}),
  response: okWith({
    sla: z.object({ violated: count, atRisk: count, objectives: z.array(objectiveSchema) }),
  }),
  async handle({ services, accountId, query }) {
    const whole = { services, accountId, query: { limit: MAX_OBJECTIVES } };
    const { items: rows } = await stored.list(whole, isWithin(objectives.createdAt, query));
    if (rows.length > 0) await catchUp(services, accountId);
    const measure = await meterOf(services, accountId);
    const shown = await Promise.all(rows.map(async (objective) => present(await measure(objective))));
    const violated = shown.filter(({ status }) => status === "violated").length;
    const atRisk = shown.filter(({ status }) => status === "at_risk").length;
    return { ok: true, sla: { violated, atRisk, objectives: shown } };
  },
});

const create = route({
  name: "createSla",
  method: "POST",
  path: "/api/v2/sla",
  summary: "Set a safety objective",
  description: `Its window covers earlier decisions too. An account can have ${MAX_OBJECTIVES}.`,
  access: OWNERS,
  errors: ["CONFLICT"],
  body: objectiveBody,
  response: oneObjective,
  async handle(context) {
    const { accountId, body } = context;
    requireReachable(body);
    const now = Date.now();
    const unevaluated = { alert: "none", warnings: 0, violations: 0, dueAt: now } as const;
    const objective = {
      id: newId("sla"),
      accountId,
      ...body,
      ...unevaluated,
      createdAt: now,
      updatedAt: now,
    };
    await stored.create(context, objective, body);
    return { ok: true, objective: await evaluateAndPresent(context, objective) };
  },
});

const get = stored.getRoute(
  {
    path: ITEM_PATH,
    summary: "See how one safety objective stands",
    field: "objective",
    schema: objectiveSchema,
  },
  async (objective, context) => {
    await catchUp(context.services, context.accountId);
    return measureAndPresent(context, objective);
  },
);

const update = editRoute({
  name: "updateSla",
  method: "PATCH",
  path: ITEM_PATH,
  summary: "Change a safety objective",
  description:
    "With another metric, limit or window it is judged afresh, and a violation is announced again.",
  access: OWNERS,
  params: idParams,
  body: editOf(objectiveBody.shape),
  response: oneObjective,
  current: async (context) => measureAndPresent(context, await stored.get(context, context.params.id)),
  async handle(context) {
    const { params, body } = context;
    const before = await stored.get(context, params.id);
    const { metric = before.metric, max = before.max, windowMinutes = before.windowMinutes } = body;
    requireReachable({ metric, max });
    // What was announced under other terms says nothing about these.
    const isSame = metric === before.metric && max === before.max && windowMinutes === before.windowMinutes;
    const alert = isSame ? undefined : "none";
    const values = { ...body, alert } as const;
    const objective = await stored.update(context, params.id, { values, details: body });
    return { ok: true, objective: await evaluateAndPresent(context, objective) };
  },
});

const remove = stored.deleteRoute({ path: ITEM_PATH, summary: "Delete a safety objective" });

/** A rate of 5 that was meant as 5% would never be violated. */
function requireReachable({ metric, max }: { metric: SlaMetric; max: number }): void {
  if (metric.endsWith("_rate") && max > 1)
    throw invalid("max", `must be from 0 to 1 for ${metric}, so 0.05 for 5%`);
}

async function evaluateAndPresent(context: CallerContext, objective: Objective): Promise<Shown> {
  await catchUp(context.services, context.accountId);
  await evaluateObjectives(context.services, context);
  return measureAndPresent(context, objective);
}

async function measureAndPresent(
  { services, accountId }: CallerContext,
  objective: Objective,
): Promise<Shown> {
  const measure = await meterOf(services, accountId);
  return present(await measure(objective));
}

async function present({ objective, value, samples, examples }: Measurement): Promise<Shown> {
  const { id, name, metric, max, windowMinutes, createdAt, updatedAt } = objective;
  const status = statusOf(value, max);
  const decisionIds = status === "at_risk" || status === "violated" ? await examples() : [];
  const times = { createdAt: isoTime(createdAt), updatedAt: isoTime(updatedAt) };
  return { id, name, metric, max, windowMinutes, status, value, samples, decisionIds, ...times };
}

export const slaRoutes: readonly Route[] = [list, create, get, update, remove];
