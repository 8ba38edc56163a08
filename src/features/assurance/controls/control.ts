import type { Policy } from "../../../engine/index.ts";
import type { Entitlement } from "../../../plans/entitlements.ts";
import { DAY } from "../../../platform/clock.ts";
import { counted } from "../../../platform/wording.ts";
import type { Clause, Topic } from "../../evidence/index.ts";
import type { Agent, Facts, Fleet } from "./facts.ts";
import type { Fix } from "./fix.ts";

export interface Finding {
  /** The share of the weight that is earned, from 0 to 1. `null` where there is nothing to go by. */
  readonly credit: number | null;
  /** What was found, in a sentence. It holds no users' text. */
  readonly evidence: string;
  /** In place of the control's usual fix. */
  readonly fix?: Fix;
  readonly decisionIds?: readonly string[];
}

export interface Control {
  readonly id: string;
  readonly name: string;
  /** Its points when wholly met. */
  readonly weight: number;
  /** The credit from which it counts as met. 1 by default. */
  readonly metFrom?: number;
  /** It is evidence for the framework clauses on this topic. */
  readonly topic?: Topic;
  /** It stands for the clauses that say how long records are kept. */
  readonly isAboutRetention?: true;
  readonly fix: Fix;
  /** What the fix needs of the plan. */
  readonly requires?: Entitlement;
  check(facts: Facts): Finding;
}

/** A control that each agent has or lacks. The threat model cites these. */
export interface AgentControl extends Control {
  protects(agent: Agent, policies: readonly Policy[]): boolean;
  /** The fix for the agents that it does not protect. */
  fixFor(lacking: readonly Agent[], fleet: Fleet): Fix;
}

export function supports({ topic, isAboutRetention }: Control, clause: Clause): boolean {
  if (isAboutRetention) return clause.minimumDays !== undefined;
  return topic !== undefined && clause.topics.includes(topic);
}

/** Met by something done within the last `days`. */
export function doneWithin(days: number, what: string, at: number | null, now: number): Finding {
  if (at === null) return { credit: 0, evidence: `${what}: never.` };
  const age = Math.floor((now - at) / DAY);
  const when = age < 1 ? "within a day" : `${counted(age, "day")} ago`;
  return { credit: Number(age < days), evidence: `${what}: ${when}.` };
}

/** For something of which one is enough. */
export function atLeastOne(number: number, what: string): Finding {
  return { credit: Number(number > 0), evidence: `${what}: ${number || "none"}.` };
}

/** For a backlog. One item halves the credit, and each that is cleared raises it. */
export function noneWaiting(number: number, what: string): Finding {
  return { credit: 1 / (1 + number), evidence: `${what}: ${number || "none"}.` };
}

const MAX_LINKS = 10;

/** The mean credit of the agents, with a decision of each that falls short. */
export function acrossAgents(
  agents: readonly Agent[],
  creditOf: (agent: Agent) => number,
  what: string,
): Finding {
  const credits = agents.map(creditOf);
  const lacking = agents.filter((_agent, index) => credits[index] !== 1);
  return {
    credit: credits.reduce((sum, credit) => sum + credit, 0) / agents.length,
    evidence: `${what}: ${agents.length - lacking.length} of ${agents.length}.`,
    decisionIds: lacking.flatMap(({ decisionIds }) => decisionIds.slice(0, 1)).slice(0, MAX_LINKS),
  };
}

/** Keys and contracts are given to an agent by its id. */
export const NAME_AGENTS: Fix = {
  advice: "First have each agent send an id of its own with its requests.",
  route: "POST /api/authorize",
  view: "connect",
};

export function named(agents: readonly Agent[]): Agent[] {
  return agents.filter(({ agentId }) => agentId !== null);
}
