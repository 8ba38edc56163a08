import { and, eq } from "drizzle-orm";
import { changeSettings } from "../../../db/changes.ts";
import { accounts, changes } from "../../../db/schema/accounts.ts";
import { incidentTimeline, type Step, type StepResult } from "../../../db/schema/incidents.ts";
import type { Services } from "../../../db/services.ts";
import { modeOf } from "../../../decide/mode.ts";
import { normalizeAgentId, RISK_TOLERANCES } from "../../../engine/index.ts";
import { EVENT_CATALOG } from "../../../events/catalog.ts";
import type { StoredEvent } from "../../../events/event.ts";
import type { Priority } from "../../../events/kinds/response.ts";
import { derivedId } from "../../../platform/ids.ts";
import { agentOfContract, engagedSwitches, engageKillSwitch } from "../../policies/index.ts";
import { editIncident } from "../edit.ts";
import { factsOf } from "../event-facts.ts";
import { isAbove, LOWEST_ESCALATED } from "../events.ts";
import { fileEvent } from "../open.ts";

/** One step of one run. A step may be taken again after a crash, and must then change nothing twice. */
export interface StepContext {
  readonly services: Services;
  readonly event: StoredEvent;
  readonly step: Step;
  /** Identifies the step in the ledger and on timelines, so that a retry can see what was done. */
  readonly actor: string;
  /** The playbooks that led to the event, and last the one that runs. */
  readonly playbookIds: readonly string[];
}

type Outcome = Omit<StepResult, "type">;

/** In observe mode only a person stops anything, and the verdicts that are being watched stay as they are. */
const OBSERVED: Outcome = { outcome: "skipped", detail: "Observe mode applies, so nothing was changed." };

export const STEPS: Readonly<Record<Step["type"], (context: StepContext) => Promise<Outcome>>> = {
  open_incident: openIncident,
  escalate,
  stop_agent: stopAgent,
  tighten_tolerance: tightenTolerance,
};

async function openIncident({ services, event, step, actor, playbookIds }: StepContext): Promise<Outcome> {
  const own = factsOf(event).incidentId;
  if (own) return { outcome: "skipped", detail: "The event is about an incident already.", incidentId: own };
  const incidentId = await fileEvent(services, event, { actor, playbookIds, priority: step.priority });
  return { outcome: "done", detail: "The event was filed under an incident.", incidentId };
}

async function escalate({ services, event, step, actor, playbookIds }: StepContext): Promise<Outcome> {
  const incidentId = factsOf(event).incidentId ?? (await fileEvent(services, event, { actor, playbookIds }));
  const entryId = derivedId("tml", actor);
  const raisedTo = (priority: Priority): Outcome => ({
    outcome: "done",
    detail: `The incident was raised to ${priority}.`,
    incidentId,
  });
  const earlier = await services.db
    .select()
    .from(incidentTimeline)
    .where(eq(incidentTimeline.id, entryId))
    .get();
  if (earlier?.priority) return raisedTo(earlier.priority);

  const editor = { accountId: event.accountId, actor, entryId, playbookIds };
  const { before, after } = await editIncident(services, incidentId, editor, ({ priority, status }) => {
    const wanted = step.priority ?? (isAbove(LOWEST_ESCALATED, priority) ? LOWEST_ESCALATED : "P0");
    return status !== "resolved" && isAbove(wanted, priority) ? { priority: wanted } : {};
  });
  if (after.priority !== before.priority) return raisedTo(after.priority);
  const state = before.status === "resolved" ? "resolved" : before.priority;
  return { outcome: "skipped", detail: `The incident is ${state} already.`, incidentId };
}

/** An event that names no agent stops nothing, and never the whole account. */
async function stopAgent({ services, event, actor }: StepContext): Promise<Outcome> {
  const { accountId } = event;
  const named = await agentsOf(services, event);
  if (named.length === 0) return { outcome: "skipped", detail: "The event names no agent." };
  const agentIds = await enforcedAmong(services, accountId, named);
  if (agentIds.length === 0) return OBSERVED;

  const running = new Map(agentIds.map((agentId) => [normalizeAgentId(agentId), agentId]));
  const engaged = (await engagedSwitches(services, accountId)).filter(
    ({ agentId }) => agentId !== null && running.has(normalizeAgentId(agentId)),
  );
  for (const { agentId } of engaged) running.delete(normalizeAgentId(agentId ?? ""));
  const reason = `${EVENT_CATALOG[event.kind].meaning}.`;
  for (const agentId of running.values())
    await engageKillSwitch(services, { accountId, actor, agentId, reason });

  const stopped = running.size + engaged.filter(({ engagedBy }) => engagedBy === actor).length;
  if (stopped === 0) return { outcome: "skipped", detail: "Each agent that it names is stopped already." };
  return {
    outcome: "done",
    detail: stopped === 1 ? "1 agent was stopped." : `${stopped} agents were stopped.`,
  };
}

/** An event's agent ids are masked. A contract has the one that its agent really sends. */
async function agentsOf({ db }: Services, event: StoredEvent): Promise<readonly string[]> {
  const { subjectId, agentIds } = factsOf(event);
  if (event.kind !== "contract.violation") return agentIds;
  const agentId = await agentOfContract(db, event.accountId, subjectId);
  return agentId === undefined ? agentIds : [agentId];
}

/** `undefined` stands for requests that name no agent. */
async function enforcedAmong<AgentId extends string | undefined>(
  { db }: Services,
  accountId: string,
  agentIds: readonly AgentId[],
): Promise<AgentId[]> {
  const { mode, agentModes } = accounts;
  const modes = await db.select({ mode, agentModes }).from(accounts).where(eq(accounts.id, accountId)).get();
  return agentIds.filter((agentId) => modes && modeOf(modes, agentId) === "enforce");
}

async function tightenTolerance({ services, event, actor }: StepContext): Promise<Outcome> {
  const { db } = services;
  const { accountId } = event;
  const isOurs = eq(accounts.id, accountId);
  const [account] = await db.select({ current: accounts.riskTolerance }).from(accounts).where(isOurs);
  const riskTolerance = account && RISK_TOLERANCES[RISK_TOLERANCES.indexOf(account.current) - 1];
  const isDone = await db.$count(changes, and(eq(changes.accountId, accountId), eq(changes.actor, actor)));
  if (!isDone) {
    const named = await agentsOf(services, event);
    const enforced = await enforcedAmong(services, accountId, named.length > 0 ? named : [undefined]);
    if (enforced.length === 0) return OBSERVED;
    if (!riskTolerance)
      return { outcome: "skipped", detail: "The risk tolerance is at its strictest already." };
    await changeSettings(services, {
      accountId,
      actor,
      name: "account.updated",
      subjectId: accountId,
      details: { riskTolerance },
      statements: [db.update(accounts).set({ riskTolerance }).where(isOurs)],
      onlyIf: {
        condition: eq(accounts.riskTolerance, account.current),
        otherwise: () => new Error("The risk tolerance changed while a playbook was tightening it"),
      },
    });
  }
  return { outcome: "done", detail: "The risk tolerance was tightened by one level." };
}
