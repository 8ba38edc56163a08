import * as z from "zod";
import { type ActivityEntry, type DecisionEntry, isDecision, parseEntry } from "../../../db/entries.ts";
import { outlineSchema, outlinesOf } from "../../../db/history/outlines.ts";
import type { AccountHistory } from "../../../db/history.ts";
import { RECORD_KINDS } from "../../../db/records.ts";
import type { HistoryRow } from "../../../db/schema/history.ts";
import {
  type Action,
  CHANNELS,
  channelOf,
  DECISIONS,
  EFFECT_KINDS,
  type Effect,
  type Input,
  REACHES,
  RISK_LEVELS,
} from "../../../engine/index.ts";
import type { Frozen } from "../../../http/route.ts";
import { count, timestamp } from "../../../platform/schemas.ts";
import type { NameLookup } from "../../accounts/index.ts";
import {
  clearedSchema,
  findingSchema,
  observedSchema,
  score,
  shadowSchema,
  storedFactsSchema,
  textOmittedSchema,
} from "../../decisions/index.ts";

const common = {
  id: z.string(),
  seq: count.describe("Its place in the ledger."),
  at: timestamp,
  actor: z.string().describe("The id of the key or login that acted, or a part of the service."),
  actorName: z.string().optional().describe("The name that the key had at the time."),
  personId: z.string().optional().describe("The member whom that key or login belonged to."),
  agentId: z.string().optional(),
  customerId: z.string().optional(),
  sessionId: z.string().optional(),
  erased: z.boolean().describe("Whether retention or an erasure has removed its text."),
  textOmitted: textOmittedSchema.optional(),
};

const inputSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("action"),
    action: z.looseObject({ type: z.string() }),
    context: z.string().optional(),
  }),
  z.object({
    kind: z.literal("scenario"),
    scenario: z.string(),
    context: z.string().optional(),
    domain: z.string().optional(),
  }),
  z.object({
    kind: z.literal("content"),
    content: z.string(),
    channel: z.enum(CHANNELS).optional(),
    fromUser: z.boolean().optional().describe("True if the channel is `prompt`."),
  }),
]);

const effectSchema = z.object({
  kind: z.enum(EFFECT_KINDS),
  target: z.string(),
  reach: z.enum(REACHES),
  reversible: z.boolean(),
  host: z.string().optional(),
  program: z.string().optional(),
  amount: z.number().optional(),
  source: z
    .object({ path: z.string(), line: count })
    .optional()
    .describe("The line of a script that causes it."),
  loss: z.object({ files: count, bytes: count }).optional().describe("What would be lost for good."),
  branch: z.string().optional(),
  context: z.string().optional().describe("A Kubernetes context, a cloud profile or a Terraform workspace."),
});

const decisionSchema = z.object({
  ...common,
  kind: z.literal("decision"),
  decisionId: z.string(),
  operation: z.string(),
  decision: z.enum(DECISIONS),
  observed: observedSchema.optional(),
  riskScore: score,
  riskLevel: z.enum(RISK_LEVELS),
  ruleIds: z.array(z.string()),
  cleared: clearedSchema.optional(),
  shadow: shadowSchema.optional(),
  durationMs: count,
  approvalId: z.string().optional(),
  summary: z.string().optional(),
  input: inputSchema.optional().describe("Masked. Absent if it was not stored or has been erased."),
  messages: z
    .array(z.union([z.object({ length: count }), z.object({ decisionId: z.string(), from: count, count })]))
    .optional()
    .describe(
      "For the gateway: each message judged, as its length in `input` or as part of an earlier decision's.",
    ),
  excerpt: z.string().optional().describe("The start of an input that was too large to keep."),
  facts: storedFactsSchema.optional(),
  effects: z.array(effectSchema).optional(),
  findings: z.array(findingSchema).optional(),
});

const activitySchema = z.object({
  ...common,
  kind: z.enum(RECORD_KINDS).exclude(["decision"]),
  name: z.string().describe("What happened, such as `key.revoked`."),
  subjectId: z.string(),
  aboutDecisionId: z.string().optional(),
  aboutAction: outlineSchema
    .optional()
    .describe("That decision's action, with long texts and lists cut short."),
  correctDecision: z.enum(DECISIONS).optional(),
  model: z
    .object({ outcome: z.string(), inputTokens: count, outputTokens: count })
    .optional()
    .describe("What a call through the gateway used."),
  details: z.record(z.string(), z.unknown()).optional(),
});

export const entrySchema = z.discriminatedUnion("kind", [decisionSchema, activitySchema]);

type Described<Schema extends z.ZodType> = Omit<Frozen<z.output<Schema>>, keyof typeof common>;

/** What approvals and feedback are about, by decision id. */
export function actionsBehind(
  source: AccountHistory,
  rows: readonly HistoryRow[],
): Promise<Map<string, Action>> {
  return outlinesOf(source, [...new Set(rows.flatMap(({ aboutDecisionId }) => aboutDecisionId ?? []))]);
}

export function describeEntry(
  row: HistoryRow,
  nameOf?: NameLookup,
  actions?: ReadonlyMap<string, Action>,
): Frozen<z.output<typeof entrySchema>> {
  const entry = parseEntry(row);
  const { id, seq, at, actor, personId, sessionId } = entry.record;
  const { agentId, customerId, omitted: textOmitted } = entry.content ?? {};
  const who = { actor, actorName: nameOf?.(actor, row.at), personId, agentId, customerId, sessionId };
  const shared = { id, seq, at, ...who, erased: entry.content === null, textOmitted };
  if (isDecision(entry)) return { ...shared, ...describeDecision(entry) };
  return { ...shared, ...describeActivity(entry), aboutAction: actions?.get(row.aboutDecisionId ?? "") };
}

function describeDecision({ record, content }: DecisionEntry): Described<typeof decisionSchema> {
  const { kind, id, operation, decision, riskScore, riskLevel, ruleIds, durationMs, approvalId } = record;
  const { summary, input, facts, messages, excerpt, findings } = content ?? {};
  const effects = content?.effects?.map(describeEffect);
  const verdict = {
    decision,
    observed: record.observed,
    riskScore,
    riskLevel,
    ruleIds,
    summary,
    findings,
    cleared: record.cleared,
    shadow: record.shadow,
  };
  return {
    kind,
    decisionId: id,
    operation,
    ...verdict,
    durationMs,
    approvalId,
    input: input && describeInput(input),
    facts,
    messages,
    excerpt,
    effects,
  };
}

function describeInput(input: Input): Input {
  if (input.kind !== "content") return input;
  const channel = channelOf(input);
  return { ...input, channel, ...(channel === "prompt" && { fromUser: true }) };
}

function describeEffect(effect: Effect): z.output<typeof effectSchema> {
  const { kind, target, reach, reversible, host, program, amount, source, loss, branch, context } = effect;
  return { kind, target, reach, reversible, host, program, amount, source, loss, branch, context };
}

function describeActivity({ record, content }: ActivityEntry): Described<typeof activitySchema> {
  const { kind, name, subjectId, decisionId, correctDecision, model } = record;
  const details = content?.details as Described<typeof activitySchema>["details"];
  return { kind, name, subjectId, aboutDecisionId: decisionId, correctDecision, model, details };
}
