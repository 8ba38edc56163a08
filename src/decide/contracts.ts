import type { Charge } from "../db/account/commit.ts";
import {
  type Action,
  type BrokenTerm,
  brokenTerms,
  type Contract,
  type Effect,
  fromUnits,
  type Input,
  isSameAgent,
  spendingOf,
  type Term,
  toUnits,
} from "../engine/index.ts";
import { DAY, HOUR } from "../platform/clock.ts";
import type { Controls } from "./controls.ts";

interface Subject {
  readonly controls: Controls;
  readonly agentId?: string | undefined;
  readonly input: Input;
  readonly action: Action | undefined;
  readonly effects: readonly Effect[];
}

export interface ContractCheck {
  readonly broken: readonly BrokenTerm[];
  /** For the account object to hold against the running totals. */
  readonly charges: readonly Charge[];
}

interface Total {
  readonly term: Term;
  readonly charge: Charge;
  readonly evidence: string;
}

/** `exceeded` names the budgets that the account object has found too small for this input. */
export function checkContracts(subject: Subject, exceeded: ReadonlySet<string>): ContractCheck {
  const { action, effects } = subject;
  const broken: BrokenTerm[] = [];
  const charges: Charge[] = [];
  for (const contract of contractsOf(subject)) {
    if (action) broken.push(...brokenTerms(contract, action, effects));
    for (const { term, charge, evidence } of totalsOf(contract, subject)) {
      const isExceeded = exceeded.has(charge.budget);
      if (isExceeded) broken.push({ contract, term, evidence });
      charges.push(isExceeded ? { ...charge, limit: undefined } : charge);
    }
  }
  return { broken, charges };
}

/** The contracts that bind the agent. Screening a text is not something that the agent does. */
export function contractsOf({ controls, agentId, input }: Subject): Contract[] {
  if (input.kind === "content") return [];
  return controls.contracts.filter((contract) => isSameAgent(contract.agentId, agentId));
}

function totalsOf({ id, terms, reboundAt }: Contract, { action, effects }: Subject): Total[] {
  const { maxPerHour, maxSpendPerDay } = terms;
  const owner = reboundAt === undefined ? id : `${id}:${reboundAt}`;
  const totals: Total[] = [];
  if (maxPerHour !== undefined) {
    const charge = { budget: `${owner}:actions`, amount: 1, window: HOUR, limit: maxPerHour };
    totals.push({ term: "maxPerHour", charge, evidence: `more than ${maxPerHour} in an hour` });
  }
  const amount = action && spendingOf(effects);
  if (maxSpendPerDay !== undefined && amount) {
    const charge = { budget: `${owner}:spend`, amount, window: DAY, limit: toUnits(maxSpendPerDay) };
    const evidence = `${fromUnits(amount)} more, against ${maxSpendPerDay} a day`;
    totals.push({ term: "maxSpendPerDay", charge, evidence });
  }
  return totals;
}
