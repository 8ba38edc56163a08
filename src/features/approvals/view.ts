import { sql } from "drizzle-orm";
import * as z from "zod";
import { callAccount } from "../../db/account/api.ts";
import type { Approval } from "../../db/account/approval.ts";
import { isAmong } from "../../db/database.ts";
import { type DecisionEntry, type Entry, isDecision, parseEntry } from "../../db/entries.ts";
import { findRow } from "../../db/history/lookups.ts";
import { hasId } from "../../db/history/matches.ts";
import { outlineSchema, outlinesOf } from "../../db/history/outlines.ts";
import { weightOf } from "../../db/history/weight.ts";
import { type AccountHistory, currentHistoryOf } from "../../db/history.ts";
import type { DecisionContent } from "../../db/records.ts";
import { CREDENTIAL_KINDS } from "../../db/schema/accounts.ts";
import { type HistoryRow, history } from "../../db/schema/history.ts";
import { APPROVAL_STATUSES, approvalUrl, isClaimable, statusOf } from "../../decide/approvals.ts";
import { watches } from "../../decide/caller.ts";
import { approvalsFor } from "../../decide/quorum.ts";
import { RISK_LEVELS } from "../../engine/index.ts";
import type { CallerContext } from "../../http/context.ts";
import { publicOrigin } from "../../http/exchange.ts";
import type { Frozen } from "../../http/route.ts";
import { parseJson } from "../../json/exact.ts";
import { isoTime, isoTimeOrNull, SECOND } from "../../platform/clock.ts";
import { notFound } from "../../platform/errors.ts";
import { maySee } from "../../platform/roles.ts";
import { timestamp } from "../../platform/schemas.ts";
import { actorNames, type NameLookup } from "../accounts/index.ts";
import { findingSchema, score, storedFactsSchema } from "../decisions/index.ts";
import { recordedApproval } from "./recorded.ts";

export const MAX_WAIT_SECONDS = 30;

/** In a list, an entry that weighs more than this comes without its action. */
const MAX_LISTED_WEIGHT = 20_000;

export const approvalSchema = z.object({
  id: z.string(),
  status: z.enum(APPROVAL_STATUSES),
  url: z.string(),
  decisionId: z.string(),
  sessionId: z.string().optional(),
  agentId: z.string().optional(),
  customerId: z.string().optional(),
  askedBy: z.string(),
  action: z
    .looseObject({ type: z.string() })
    .optional()
    .describe(
      "Masked. Absent if it cannot be shown whole, in a list if it is very large, and after the answer if the log keeps no text.",
    ),
  outline: outlineSchema
    .optional()
    .describe("Where `action` is absent but stored: the same, with long texts and lists cut short."),
  facts: storedFactsSchema.optional(),
  context: z.string().optional(),
  summary: z.string().optional(),
  findings: z.array(findingSchema),
  ruleIds: z.array(z.string()),
  riskLevel: z.enum(RISK_LEVELS).optional(),
  riskScore: score.optional(),
  createdAt: timestamp,
  expiresAt: timestamp,
  resolvedBy: z.string().nullable(),
  resolvedAt: timestamp.nullable(),
  note: z.string().nullable(),
  answers: z
    .array(
      z.object({
        by: z
          .object({ id: z.string(), name: z.string(), email: z.string().optional() })
          .describe("A member, or a key. A member's key has that member's address."),
        via: z.enum(CREDENTIAL_KINDS).optional(),
        afterReset: z
          .literal(true)
          .optional()
          .describe(
            "An owner had reset this member within the day before, and may have answered in their place.",
          ),
        approve: z.boolean(),
        note: z.string().nullable(),
        at: timestamp,
      }),
    )
    .describe("What people answered in Gatehouse, under the names that they had then."),
  quorums: z
    .array(
      z.object({
        policyId: z.string(),
        approvalsRequired: z.int(),
        approvals: z.int().describe("How many people whose approval counts here have given it."),
        approvers: z.array(z.string()).optional().describe("Without the person whose agent asks."),
      }),
    )
    .describe("One for each policy that says who, or how many, must approve. All must be met."),
  reportedIn: z
    .string()
    .optional()
    .describe("The host that asked its user and ran the action, as the key in `resolvedBy` reported."),
  claimable: z.boolean().describe("Approved, not yet claimed, and not past `expiresAt`."),
  claimedAt: timestamp.nullable(),
  ranAt: timestamp.optional().describe("When the action was reported to have run although it was rejected."),
});

type View = Frozen<z.output<typeof approvalSchema>>;

/** One that the caller may see. With `waitSeconds`, a pending one is returned as soon as it is answered. */
export async function findApproval(context: CallerContext, id: string, waitSeconds = 0): Promise<Approval> {
  const { services, accountId, caller } = context;
  const approval =
    (await callAccount(services.env, accountId, (account) => account.approval(id))) ??
    (await recordedApproval(services, accountId, id));
  const isVisible =
    approval && (maySee(caller.credential, approval.askedBy) || watches(caller, approval.agentId));
  if (!isVisible) throw notFound("approval");
  if (waitSeconds === 0 || statusOf(approval) !== "pending") return approval;

  const timeout = Math.min(waitSeconds, MAX_WAIT_SECONDS) * SECOND;
  const answered = await callAccount(services.env, accountId, (account) =>
    account.awaitApproval(id, timeout),
  );
  if (!answered) throw notFound("approval");
  return answered;
}

export async function describeApproval(context: CallerContext, approval: Approval): Promise<View> {
  const view = await viewerFor(context, [approval], Number.MAX_SAFE_INTEGER);
  return view(approval);
}

export async function describeApprovals(
  context: CallerContext,
  approvals: readonly Approval[],
): Promise<View[]> {
  return approvals.length === 0 ? [] : approvals.map(await viewerFor(context, approvals, MAX_LISTED_WEIGHT));
}

/** Reads in one go what the views of these approvals need. */
async function viewerFor(
  context: CallerContext,
  approvals: readonly Approval[],
  maxWeight: number,
): Promise<(approval: Approval) => View> {
  const answerers = approvals.flatMap(({ resolvedBy, answers }) => (answers ? [] : (resolvedBy ?? [])));
  const source = await currentHistoryOf(context.services.env, context.accountId);
  const [decisions, nameOf] = await Promise.all([
    decisionsBehind(source, approvals, maxWeight),
    actorNames(context.services, context.accountId, answerers),
  ]);
  const notShown = approvals.filter(
    ({ decisionId, cannotBeShown }) => cannotBeShown || !decisions.get(decisionId)?.content?.input,
  );
  const outlines = await outlinesOf(
    source,
    notShown.map(({ decisionId }) => decisionId),
  );
  return (approval) => ({
    ...viewOf(context, approval, decisions.get(approval.decisionId), heldContentOf(approval, maxWeight)),
    outline: outlines.get(approval.decisionId),
    answers: answersOf(approval, nameOf),
  });
}

function answersOf(approval: Approval, nameOf: NameLookup): View["answers"] {
  if (approval.answers) {
    return approval.answers.map(({ by, person, via, afterReset, approve, note = null, at }) => ({
      by: { ...by, email: person?.email },
      via,
      afterReset,
      approve,
      note,
      at: isoTime(at),
    }));
  }
  const { status, resolvedBy: id, resolvedAt: at, reportedIn, note = null } = approval;
  if (id === undefined || at === undefined || reportedIn !== undefined) return [];
  return [{ by: { id, name: nameOf(id, at) ?? id }, approve: status === "approved", note, at: isoTime(at) }];
}

async function decisionsBehind(
  source: AccountHistory,
  approvals: readonly Approval[],
  maxWeight: number,
): Promise<Map<string, DecisionEntry>> {
  const { db, where } = source;
  const { record, content, id } = history;
  const withoutInput = sql`json_remove(${content}, '$.input', '$.facts', '$.effects', '$.excerpt')`;
  const rows = await db
    .select({
      record,
      content: sql<string | null>`iif(length(${content}) > ${maxWeight}, ${withoutInput}, ${content})`,
    })
    .from(history)
    .where(
      where(
        isAmong(
          id,
          approvals.map(({ decisionId }) => decisionId),
        ),
      ),
    );
  // Only an approval that is read by its id can be older than the copies that D1 keeps.
  const [only, another] = approvals;
  const isArchived = only && !another && rows.length === 0;
  const archived = isArchived && (await findRow(source, { matching: [hasId(source, [only.decisionId])] }));
  return new Map(
    (archived ? [archived] : rows)
      .map((row) => entryWithin(row, maxWeight))
      .filter(isDecision)
      .map((entry) => [entry.record.id, entry]),
  );
}

/** The database knows only a text's length, and a short one can still have many values. */
function entryWithin(row: Pick<HistoryRow, "record" | "content">, maxWeight: number): Entry {
  const entry = parseEntry(row);
  const isTooHeavy = isDecision(entry) && entry.content && weightOf(row.content) > maxWeight;
  return isTooHeavy ? { record: entry.record, content: withoutAction(entry.content) } : entry;
}

function withoutAction(content: DecisionContent): DecisionContent {
  const { input: _input, facts: _facts, ...rest } = content;
  return rest;
}

function viewOf(
  context: CallerContext,
  approval: Approval,
  decision: DecisionEntry | undefined,
  held: DecisionContent | undefined,
): Omit<View, "answers"> {
  const {
    id,
    decisionId,
    sessionId,
    askedBy,
    resolvedBy = null,
    resolvedAt = null,
    note = null,
    claimedAt = null,
    reportedIn,
    ranAt,
  } = approval;
  const { agentId, customerId } = decision?.content ?? {};
  const { input, facts, summary, findings = [] } = held ?? decision?.content ?? {};
  const asked = input?.kind === "action" ? input : undefined;
  return {
    id,
    status: statusOf(approval),
    url: approvalUrl(publicOrigin(context), approval),
    decisionId,
    sessionId,
    agentId,
    customerId,
    askedBy,
    action: approval.cannotBeShown ? undefined : asked?.action,
    facts,
    context: asked?.context,
    summary,
    findings,
    ruleIds: decision?.record.ruleIds ?? [],
    riskLevel: decision?.record.riskLevel,
    riskScore: decision?.record.riskScore,
    createdAt: isoTime(approval.createdAt),
    expiresAt: isoTime(approval.expiresAt),
    resolvedBy,
    resolvedAt: isoTimeOrNull(resolvedAt),
    note,
    quorums: progressOf(approval),
    reportedIn,
    claimable: isClaimable(approval),
    claimedAt: isoTimeOrNull(claimedAt),
    ranAt: ranAt === undefined ? undefined : isoTime(ranAt),
  };
}

function progressOf({ quorums = [], answers = [] }: Approval): View["quorums"] {
  return quorums.map((quorum) => {
    const { policyId, approvalsRequired, approvers } = quorum;
    return { policyId, approvalsRequired, approvals: approvalsFor(quorum, answers), approvers };
  });
}

function heldContentOf(approval: Approval, maxWeight: number): DecisionContent | undefined {
  const { heldContent } = approval;
  if (!heldContent || statusOf(approval) !== "pending") return undefined;
  const content = parseJson(heldContent) as DecisionContent;
  return weightOf(heldContent) > maxWeight ? withoutAction(content) : content;
}
