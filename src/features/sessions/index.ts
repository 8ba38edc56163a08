import * as z from "zod";
import { callAccount } from "../../db/account/api.ts";
import { isOpen } from "../../db/account/session.ts";
import { watches } from "../../decide/caller.ts";
import { decide } from "../../decide/decide.ts";
import { endSession, startSession } from "../../decide/session.ts";
import { fromUnits } from "../../engine/index.ts";
import type { Feature } from "../../http/feature.ts";
import { MODEL_HEADERS } from "../../http/model-headers.ts";
import { idParams, okWith, route } from "../../http/route.ts";
import { isoTime, isoTimeOrNull } from "../../platform/clock.ts";
import { notFound } from "../../platform/errors.ts";
import { ASKERS, maySee, READERS_AND_AGENTS } from "../../platform/roles.ts";
import { count, label, optional, timestamp } from "../../platform/schemas.ts";
import {
  actionSchema,
  askerFields,
  authorizationOf,
  authorizationSchema,
  entitlementForReceipt,
  factsField,
  grantsField,
  nonBlankText,
  receiptField,
} from "../decisions/index.ts";
import { type RecordedSession, recordedSession } from "./recorded.ts";

const MAX_BUDGET = 1e12;

const sessionSchema = z.object({
  id: z.string(),
  status: z.enum(["open", "ended", "expired"]),
  agentId: z.string().optional(),
  steps: count,
  stopped: count.describe("The steps that were not allowed."),
  spent: z.number(),
  maxSteps: count.nullable(),
  maxSpend: z.number().nullable(),
  startedAt: timestamp,
  endedAt: timestamp.nullable(),
  expiresAt: timestamp.describe("Each step puts it off."),
  lacksText: z
    .literal(true)
    .optional()
    .describe(
      "It is counted from the log, which lacks some of its text. Its budgets may be missing, and `spent` too low.",
    ),
  truncated: z
    .literal(true)
    .optional()
    .describe("It is counted from the log and is very long, so this tells only of its first part."),
});

const start = route({
  name: "startSession",
  method: "POST",
  path: "/api/authorize/session/start",
  summary: "Start a session, in which each step is judged by the goal and by what came before",
  access: ASKERS,
  decides: true,
  errors: ["CONFLICT"],
  body: z.object({
    goal: nonBlankText.describe("What the user asked for, in the user's words."),
    grants: optional(grantsField).describe(
      "What the user has authorized. A grant clears a built-in `review`, and never a `deny`, a policy or a contract.",
    ),
    agentId: askerFields.agentId,
    customerId: askerFields.customerId,
    maxSteps: optional(count),
    maxSpend: optional(z.number().min(0).max(MAX_BUDGET)).describe(
      "Amounts are added up whatever their currency.",
    ),
  }),
  response: okWith({ sessionId: z.string(), session: sessionSchema }),
  async handle(context) {
    const session = await startSession(context.admission, context.body);
    return { ok: true, sessionId: session.id, session: describeSession(session) };
  },
});

const step = route({
  name: "sessionStep",
  method: "POST",
  path: "/api/authorize/session/step",
  summary: "Ask before a step of a session",
  description: "Answers as `authorize` does. It draws no quota, unless the operator meters steps.",
  access: ASKERS,
  requiresFor: entitlementForReceipt,
  limits: { perAddress: 180, perKey: 360 },
  decides: true,
  idempotent: true,
  headers: MODEL_HEADERS,
  errors: ["NOT_FOUND", "PLAN_LIMIT_EXCEEDED"],
  body: z.object({
    sessionId: label,
    action: actionSchema,
    facts: factsField,
    observation: z.unknown().optional().describe("What the previous step returned: text, or any JSON."),
    context: optional(z.string()),
    riskTolerance: askerFields.riskTolerance,
    receipt: receiptField,
  }),
  response: authorizationSchema,
  async handle(context) {
    const { sessionId, action, facts, observation, context: reason, ...asker } = context.body;
    const outcome = await decide(context.admission, {
      ...asker,
      input: { kind: "action", action, facts, context: reason },
      step: { session: { id: sessionId }, observation },
      model: "when unsure",
      approval: "open",
      quota: context.services.settings.SERVICE_METER_SESSION_STEPS ? "draw" : "require",
    });
    return authorizationOf(outcome);
  },
});

const end = route({
  name: "endSession",
  method: "POST",
  path: "/api/authorize/session/end",
  summary: "End a session",
  description: "Ending it again gives the same answer.",
  access: ASKERS,
  errors: ["NOT_FOUND"],
  body: z.object({ sessionId: label }),
  response: okWith({ session: sessionSchema }),
  handle: async (context) => ({
    ok: true,
    session: describeSession(await endSession(context.admission, context.body.sessionId)),
  }),
});

const get = route({
  name: "getSession",
  method: "GET",
  path: "/api/authorize/session/{id}",
  summary: "Read a session's counts",
  description:
    "Its goal, its grants and its steps are in the log, under its `sessionId`. From a day after it is over, the counts are read from there too.",
  access: READERS_AND_AGENTS,
  params: idParams,
  response: okWith({ session: sessionSchema }),
  async handle({ services, accountId, caller, params }) {
    const session =
      (await callAccount(services.env, accountId, (account) => account.session(params.id))) ??
      (await recordedSession(services.env, accountId, params.id));
    const isVisible =
      session && (maySee(caller.credential, session.startedBy) || watches(caller, session.agentId));
    if (!isVisible) throw notFound("session");
    return { ok: true, session: describeSession(session) };
  },
});

function describeSession(session: RecordedSession): z.output<typeof sessionSchema> {
  const { id, agentId, steps, stopped, maxSteps = null, maxSpend = null, endedAt = null } = session;
  const ifOver = endedAt === null ? "expired" : "ended";
  return {
    id,
    agentId,
    steps,
    stopped,
    spent: fromUnits(session.spent),
    maxSteps,
    maxSpend,
    startedAt: isoTime(session.startedAt),
    endedAt: isoTimeOrNull(endedAt),
    expiresAt: isoTime(session.expiresAt),
    status: isOpen(session) ? "open" : ifOver,
    lacksText: session.lacksText,
    truncated: session.truncated,
  };
}

export const sessions: Feature = { name: "Sessions", routes: [start, step, end, get] };
