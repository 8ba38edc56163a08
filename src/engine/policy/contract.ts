import type { Effect } from "../effect.ts";
import { type Finding, quote } from "../finding.ts";
import { type Action, usualTypeOf } from "../input.ts";
import type { Concern } from "../rules/rule.ts";
import { SCORE_OF } from "../scale.ts";
import type { Grant } from "../session/grants.ts";
import { spendingOf } from "../spending.ts";

export const CONTRACT_MODES = ["monitor", "enforce"] as const;
export type ContractMode = (typeof CONTRACT_MODES)[number];

/** What an agent is meant to do. An absent term allows anything. */
export interface ContractTerms {
  readonly allowedTypes?: readonly string[] | undefined;
  readonly allowedTools?: readonly string[] | undefined;
  /** Host names. `*.example.com` stands for every host below that one. */
  readonly allowedHosts?: readonly string[] | undefined;
  readonly maxPerHour?: number | undefined;
  readonly maxSpendPerDay?: number | undefined;
  /** Given to each of the agent's sessions. They cannot be breached. */
  readonly grants?: readonly Grant[] | undefined;
}

export const TERMS = [
  "allowedTypes",
  "allowedTools",
  "allowedHosts",
  "maxPerHour",
  "maxSpendPerDay",
] as const;
export type Term = (typeof TERMS)[number];

export interface Contract {
  readonly id: string;
  readonly agentId: string;
  readonly mode: ContractMode;
  readonly terms: ContractTerms;
  /** When it was moved to this agent from another. */
  readonly reboundAt?: number;
}

/** As the ledger records it, without users' text. */
export interface Breach {
  readonly contractId: string;
  readonly term: Term;
  readonly mode: ContractMode;
}

export interface BrokenTerm {
  readonly contract: Contract;
  readonly term: Term;
  /** What breaks it, such as the host. */
  readonly evidence: string;
}

export const TERM_MEANINGS: Readonly<Record<Term, string>> = {
  allowedTypes: "this type of action",
  allowedTools: "this tool",
  allowedHosts: "this host",
  maxPerHour: "more actions in this hour",
  maxSpendPerDay: "this much spending in a day",
};

/** The tool that an action calls, or else the programs that it runs. */
export function toolsOf(action: Action, effects: readonly Effect[]): string[] {
  if (typeof action.tool === "string" && usualTypeOf(action) === "tool") return [action.tool];
  if (usualTypeOf(action) === undefined) return [action.type];
  return [...new Set(effects.flatMap(({ program }) => program ?? []))];
}

/** The terms that an action breaks by itself. The totals over time are for the caller to count. */
export function brokenTerms(contract: Contract, action: Action, effects: readonly Effect[]): BrokenTerm[] {
  const { allowedTypes, allowedTools, allowedHosts, maxSpendPerDay } = contract.terms;
  const hosts = effects.flatMap(({ host }) => host ?? []);
  const isAmountUnknown = maxSpendPerDay !== undefined && spendingOf(effects) === undefined;
  const offences: [Term, string | undefined][] = [
    ["allowedTypes", firstOutside([action.type], allowedTypes, isSameName)],
    ["allowedTools", firstOutside(toolsOf(action, effects), allowedTools, isSameName)],
    ["allowedHosts", firstOutside(hosts, allowedHosts, coversHost)],
    ["maxSpendPerDay", isAmountUnknown ? "an amount that cannot be read" : undefined],
  ];
  return offences.flatMap(([term, evidence]) =>
    evidence === undefined ? [] : [{ contract, term, evidence }],
  );
}

export function breachOf({ contract, term }: BrokenTerm): Breach {
  return { contractId: contract.id, term, mode: contract.mode };
}

/** A monitored contract's finding scores nothing, so it is reported and changes no verdict. */
export function findingOfBreach({ contract, term, evidence }: BrokenTerm): Finding {
  const concern: Concern = {
    id: "contract.breach",
    score: contract.mode === "enforce" ? SCORE_OF.deny : 0,
    tag: "CONTRACT",
    driver: "contract_breach",
    harms: [],
    taxonomy: [],
  };
  const message = `The agent's contract (${contract.id}) does not allow ${TERM_MEANINGS[term]}.`;
  return { concern, message, evidence: quote(evidence) };
}

function firstOutside(
  values: readonly string[],
  allowed: readonly string[] | undefined,
  covers: (entry: string, value: string) => boolean,
): string | undefined {
  return allowed && values.find((value) => !allowed.some((entry) => covers(entry, value)));
}

function isSameName(first: string, second: string): boolean {
  return first.trim().toLowerCase() === second.trim().toLowerCase();
}

function coversHost(entry: string, host: string): boolean {
  return entry.startsWith("*.") ? host.endsWith(entry.slice(1).toLowerCase()) : isSameName(entry, host);
}
