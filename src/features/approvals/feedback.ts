import { and, eq, gt } from "drizzle-orm";
import * as z from "zod";
import { isWithin } from "../../db/history.ts";
import { rememberedAnswers } from "../../db/schema/controls.ts";
import { recordActivity } from "../../decide/activity.ts";
import { DECISIONS } from "../../engine/index.ts";
import type { Feature } from "../../http/feature.ts";
import { newestRows, pageFields, pageQuery, periodWith } from "../../http/paging.ts";
import { idParams, okWith, route } from "../../http/route.ts";
import { APPROVERS, READERS } from "../../platform/roles.ts";
import { choice, label, note, optional } from "../../platform/schemas.ts";
import { findDecision, requireAnswersFor } from "./authority.ts";
import {
  deleteExpiredAnswers,
  describeAnswer,
  forget,
  prepareAnswer,
  remember,
  rememberedSchema,
} from "./remember.ts";

const giveFeedback = route({
  name: "giveFeedback",
  method: "POST",
  path: "/api/v2/feedback",
  summary: "Say what a decision should have been",
  description: "With `remember`, the same input from the same agent gets that answer for 30 days.",
  access: APPROVERS,
  perAgent: true,
  errors: ["NOT_FOUND", "CONFLICT"],
  body: z.object({
    decisionId: label,
    correctDecision: choice(DECISIONS),
    note: optional(note),
    remember: optional(z.boolean()),
  }),
  response: okWith({ feedbackId: z.string(), remembered: rememberedSchema.nullable() }),
  async handle(context) {
    const { correctDecision, note: remark } = context.body;
    const decision = await findDecision(context, context.body.decisionId);
    requireAnswersFor(context.caller, decision.content?.agentId);
    const answer = context.body.remember
      ? await prepareAnswer(context, decision, correctDecision)
      : undefined;
    if (answer) await remember(context, answer);

    const { id: decisionId, sessionId } = decision.record;
    const given = {
      kind: "feedback",
      name: "feedback.given",
      subjectId: decisionId,
      decisionId,
      sessionId,
      correctDecision,
    } as const;
    const entry = await context.admission.transact(async ({ caller, commit }) => {
      const feedback = recordActivity(caller, given, decision.content ?? {}, { note: remark });
      await commit({ entries: [feedback] });
      return feedback;
    });
    return { ok: true, feedbackId: entry.record.id, remembered: answer ? describeAnswer(answer) : null };
  },
});

const listRemembered = route({
  name: "listRemembered",
  method: "GET",
  path: "/api/v2/feedback",
  summary: "List the remembered answers",
  access: READERS,
  query: periodWith(pageQuery),
  response: okWith({ remembered: z.array(rememberedSchema), ...pageFields }),
  async handle({ services, accountId, query }) {
    const isLive = and(
      eq(rememberedAnswers.accountId, accountId),
      gt(rememberedAnswers.expiresAt, Date.now()),
      isWithin(rememberedAnswers.createdAt, query),
    );
    const { items, nextCursor } = await newestRows(services.db, rememberedAnswers, isLive, query);
    return { ok: true, remembered: items.map(describeAnswer), nextCursor };
  },
});

const forgetRemembered = route({
  name: "forgetRemembered",
  method: "DELETE",
  path: "/api/v2/feedback/{id}",
  summary: "Forget a remembered answer",
  access: APPROVERS,
  perAgent: true,
  params: idParams,
  response: okWith({}),
  async handle(context) {
    await forget(context, context.params.id);
    return { ok: true };
  },
});

export const feedback: Feature = {
  name: "Feedback",
  routes: [giveFeedback, listRemembered, forgetRemembered],
  cronJobs: { deleteExpiredAnswers },
};
