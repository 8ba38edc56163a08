import { and, eq, gt, lt, lte, ne } from "drizzle-orm";
import * as z from "zod";
import { callAccount } from "../../db/account/api.ts";
import { changeSettings } from "../../db/changes.ts";
import { deleteSome } from "../../db/database.ts";
import { type RememberedAnswer, rememberedAnswers } from "../../db/schema/controls.ts";
import type { Services } from "../../db/services.ts";
import { madeBy } from "../../decide/caller.ts";
import { controlsOf } from "../../decide/controls.ts";
import { applyPolicies, DECISIONS, type Decision, type Policy } from "../../engine/index.ts";
import type { CallerContext } from "../../http/context.ts";
import { DAY, isoTime } from "../../platform/clock.ts";
import { customerKeysOf } from "../../platform/customer-key.ts";
import { ApiError, notFound } from "../../platform/errors.ts";
import { newId } from "../../platform/ids.ts";
import { timestamp } from "../../platform/schemas.ts";
import {
  findDecision,
  type PastDecision,
  requireAnswersFor,
  requireMayAllow,
  requireMayUndo,
} from "./authority.ts";

const REMEMBERED_FOR = 30 * DAY;

/** They are held in memory with the account's other settings. */
export const MAX_REMEMBERED = 2000;

export const rememberedSchema = z.object({
  id: z.string(),
  decision: z.enum(DECISIONS),
  decisionId: z.string().describe("The decision whose input it is about."),
  createdBy: z.string(),
  createdAt: timestamp,
  expiresAt: timestamp,
});

export function describeAnswer(answer: RememberedAnswer): z.output<typeof rememberedSchema> {
  const { id, decision, decisionId, createdBy, createdAt, expiresAt } = answer;
  return {
    id,
    decision,
    decisionId,
    createdBy,
    createdAt: isoTime(createdAt),
    expiresAt: isoTime(expiresAt),
  };
}

/** The answer to remember for a decision's input, or the 409 that says why there can be none. */
export async function prepareAnswer(
  { services, caller }: CallerContext,
  past: PastDecision,
  decision: Decision,
): Promise<RememberedAnswer> {
  const { record, fingerprint } = past;
  if (fingerprint === null) throw cannotRemember("the decision's input has been erased");
  const { policies, remembered } = await controlsOf(services, caller.account);
  const earlier = remembered.get(fingerprint);
  if (earlier && earlier.expiresAt > Date.now()) requireMayUndo(caller, earlier);
  if (decision === "allow") {
    if (record.effectKinds.includes("spend"))
      throw cannotRemember("it spends money, which a repeat would spend again");
    const policy = stoppingPolicy(policies, past);
    if (policy)
      throw cannotRemember(`the policy “${policy.name}” (${policy.id}) stops it. Change the policy instead`);
    requireMayAllow(caller, past);
  }
  const customerId = past.content?.customerId;
  const createdAt = Date.now();
  return {
    id: newId("mem"),
    accountId: caller.account.id,
    fingerprint,
    decision,
    decisionId: record.id,
    createdBy: caller.credential.id,
    customerKey:
      customerId === undefined ? null : customerKeysOf(services.settings, caller.account.id, customerId)[0],
    createdAt,
    expiresAt: createdAt + REMEMBERED_FOR,
  };
}

/** Takes the place of an earlier answer about the same input. */
export async function remember({ services, caller }: CallerContext, answer: RememberedAnswer): Promise<void> {
  if (answer.decision !== "allow") await expireApprovals(services, answer);
  const { db } = services;
  const { accountId, fingerprint, expiresAt } = rememberedAnswers;
  const areOthers = and(
    eq(accountId, answer.accountId),
    ne(fingerprint, answer.fingerprint),
    gt(expiresAt, Date.now()),
  );
  await changeSettings(services, {
    ...madeBy(caller),
    name: "answer.remembered",
    subjectId: answer.id,
    details: { decision: answer.decision, decisionId: answer.decisionId },
    statements: [
      db
        .insert(rememberedAnswers)
        .values(answer)
        .onConflictDoUpdate({ target: [accountId, fingerprint], set: answer }),
    ],
    onlyIf: {
      condition: lt(db.$count(rememberedAnswers, areOthers), MAX_REMEMBERED),
      otherwise: () =>
        cannotRemember(`the account has ${MAX_REMEMBERED} already. Forget some, or write a policy`),
    },
  });
}

export async function forget(context: CallerContext, id: string): Promise<void> {
  const { services, caller, accountId } = context;
  const { db } = services;
  const isWanted = and(eq(rememberedAnswers.accountId, accountId), eq(rememberedAnswers.id, id));
  const answer = await db.select().from(rememberedAnswers).where(isWanted).get();
  if (!answer) throw notFound("remembered answer");
  requireMayUndo(caller, answer);
  if (caller.credential.agentId !== null) {
    requireAnswersFor(caller, (await findDecision(context, answer.decisionId)).content?.agentId);
  }

  await expireApprovals(services, answer);
  await changeSettings(services, {
    ...madeBy(caller),
    name: "answer.forgotten",
    subjectId: id,
    statements: [db.delete(rememberedAnswers).where(isWanted)],
    onlyIf: {
      condition: gt(db.$count(rememberedAnswers, isWanted), 0),
      otherwise: () => notFound("remembered answer"),
    },
  });
}

/** An approval that was also remembered is often never claimed, and would outlive the answer. */
function expireApprovals({ env }: Services, { accountId, fingerprint }: RememberedAnswer): Promise<void> {
  return callAccount(env, accountId, (account) => account.expireApprovals(fingerprint));
}

export async function deleteExpiredAnswers({ db }: Services): Promise<void> {
  await deleteSome(db, rememberedAnswers, lte(rememberedAnswers.expiresAt, Date.now()));
}

/** By today's policies where the effects are stored, and otherwise by those that stopped it then. */
function stoppingPolicy(policies: readonly Policy[], { record, content }: PastDecision): Policy | undefined {
  const action = content?.input?.kind === "action" ? content.input.action : undefined;
  const stoppers = content?.effects
    ? applyPolicies(policies, { ...content, effects: content.effects, action }).findings.map(
        ({ concern }) => concern.id,
      )
    : record.ruleIds;
  return policies.find(
    ({ id, decision, mode }) => decision !== "allow" && mode === "enforce" && stoppers.includes(id),
  );
}

function cannotRemember(reason: string): ApiError {
  return new ApiError("CONFLICT", `This answer cannot be remembered: ${reason}.`);
}
