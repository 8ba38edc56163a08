import type { Commit, Conditions, Objection } from "../../durable-objects/account/protocol.ts";
import { findingOfBreach } from "../engine/contract.ts";
import type { Evaluation } from "../engine/evaluate.ts";
import type { Finding } from "../engine/finding.ts";
import type { CallerContext } from "../http/context.ts";
import { allowanceOf } from "../plans/allowance.ts";
import { keepsText } from "../plans/storage.ts";
import { AGAIN, untilCommitted } from "./attempts.ts";
import { checkContracts } from "./contracts.ts";
import { isCostlyToRead } from "./cost.ts";
import { evaluateMatter, type Matter, matterOf } from "./matter.ts";
import { type Consultation, consult } from "./model/index.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";
import type { Question } from "./question.ts";
import { quotaSpent } from "./quota.ts";
import { issueReceipt } from "./receipt.ts";
import { decisionEntry } from "./record.ts";
import { Repeatable } from "./replay.ts";
import { referToPerson } from "./review.ts";
import type { Ruling } from "./ruling.ts";
import { modelToAsk } from "./second-opinion.ts";
import { isOpen, requireOpen, takeSession } from "./sessions.ts";
import { type JudgedStep, judgeInSession } from "./step.ts";

/** What stays the same while a decision is attempted again, under newer settings or after a conflict. */
interface Proceeding {
  readonly context: CallerContext;
  readonly question: Question;
  readonly decisionId: string;
  readonly repeatable: Repeatable | undefined;
  /** The contract budgets that the account object has found too small. */
  readonly exceeded: Set<string>;
  /** Kept so that a model is paid once. */
  consultation?: Consultation;
}

/**
 * The one decision path. The Worker evaluates with cached settings, and the account object checks them and
 * commits. When this resolves, the decision is in the ledger and has been counted.
 */
export function decide(context: CallerContext, question: Question): Promise<Outcome> {
  const proceeding: Proceeding = {
    context,
    question,
    decisionId: crypto.randomUUID(),
    repeatable: Repeatable.of(context),
    exceeded: new Set(),
  };
  return context.admission.withCaller(() => untilCommitted(() => attempt(proceeding)));
}

async function attempt(proceeding: Proceeding): Promise<Outcome | typeof AGAIN> {
  const { context, question } = proceeding;
  const { services, admission, caller } = context;
  const conditions = { allowance: allowanceOf(caller.account), replayKey: proceeding.repeatable?.key };
  const early = isCostlyToRead([question.input, question.step])
    ? await admission.admit(conditions)
    : undefined;
  if (early?.reason === "quota_spent") throw quotaSpent(caller.account);

  const session = question.step && (await takeSession(context, question.step.sessionId));
  const { agentId, customerId } = session ?? question;
  const matter = await matterOf(services, caller, { ...question, agentId, customerId });
  if (early) return answerTo(early, proceeding, matter);

  if (session && !isOpen(session)) {
    // A step that was answered before its session ended is still replayed.
    const objection = await admission.admit({ replayKey: conditions.replayKey });
    if (objection) return answerTo(objection, proceeding, matter);
  }
  const step =
    session &&
    matter.action &&
    judgeInSession(requireOpen(session), matter.action, matter.effects, question.step?.observation);

  const contracts = checkContracts(matter, proceeding.exceeded);
  const findings = [...contracts.broken.map(findingOfBreach), ...(step?.findings ?? [])];
  const evaluation = await evaluateWithModel(proceeding, matter, findings, conditions);
  if ("reason" in evaluation) return answerTo(evaluation, proceeding, matter);

  const { outcome, commit } = await draft(proceeding, { matter, evaluation, contracts, step });
  const objection = await admission.commit({ ...commit, ...conditions });
  return objection ? answerTo(objection, proceeding, matter) : outcome;
}

/** A call that would be refused anyway spends no tokens, and no quota is held while the model thinks. */
async function evaluateWithModel(
  proceeding: Proceeding,
  matter: Matter,
  findings: readonly Finding[],
  conditions: Conditions,
): Promise<Evaluation | Objection> {
  if (!proceeding.consultation) {
    const evaluation = evaluateMatter(matter, findings);
    const { verdict } = evaluation;
    const model = modelToAsk(proceeding.context, proceeding.question, matter, verdict);
    if (!model) return evaluation;

    const objection = await proceeding.context.admission.admit(conditions);
    if (objection) return objection;
    const { settingsHash } = matter.controls;
    proceeding.consultation = await consult(model, { input: matter.input, verdict, settingsHash });
  }
  return evaluateMatter(matter, [...findings, ...proceeding.consultation.findings]);
}

interface Grounds {
  readonly matter: Matter;
  readonly evaluation: Evaluation;
  readonly contracts: ReturnType<typeof checkContracts>;
  readonly step: JudgedStep | undefined;
}

/** The answer, and all that must be durable before it is given. */
async function draft(
  { context, question, decisionId, consultation, repeatable }: Proceeding,
  { matter, evaluation, contracts, step }: Grounds,
): Promise<{ outcome: Outcome; commit: Commit }> {
  const { verdict, approval, change } = await referToPerson(
    context,
    question,
    matter,
    evaluation.verdict,
    decisionId,
  );
  const ruling: Ruling = {
    decisionId,
    matter,
    abridged: question.abridged,
    verdict,
    shadow: evaluation.shadow,
    sessionId: question.step?.sessionId,
    broken: contracts.broken,
    consultation,
    approval,
    metered: question.quota === "draw",
    durationMs: Date.now() - context.startedAt,
  };
  const entry = decisionEntry(context.route.name, ruling);
  const receipt = question.receipt
    ? await issueReceipt(context.services, entry.record, matter.input)
    : undefined;
  const outcome = { ...outcomeOf(context, ruling), receipt };
  const isAllow = verdict.decision === "allow";
  const commit: Commit = {
    entries: [entry, ...(change?.entries ?? [])],
    events: change?.events ?? [],
    approval: change?.approval,
    session: step?.after(verdict.decision),
    drawsDecision: ruling.metered,
    charges: contracts.charges,
    appliesCharges: isAllow,
    messagePlaces: keepsText(context.caller.account)
      ? question.abridged?.keys.map((key) => ({ ...key, decisionId }))
      : undefined,
    replay: repeatable?.keep(outcome, matter, isAllow),
  };
  return { outcome, commit };
}

function answerTo(objection: Objection, proceeding: Proceeding, matter: Matter): Outcome | typeof AGAIN {
  if (objection.reason === "quota_spent") throw quotaSpent(matter.caller.account);
  if (objection.reason === "answered_before" && proceeding.repeatable) {
    return proceeding.repeatable.replay(objection.replay, matter);
  }
  if (objection.reason === "over_budget") {
    for (const budget of objection.budgets) proceeding.exceeded.add(budget);
  }
  return AGAIN;
}
