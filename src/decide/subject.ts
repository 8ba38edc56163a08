import type { Labels } from "../db/records.ts";
import {
  type Action,
  type Effect,
  type Evaluation,
  effectsOf,
  evaluate,
  type Finding,
  findingOfBreach,
  type Input,
  type Masker,
  maskerOf,
  normalizeAgentId,
  type RiskTolerance,
  stricterTolerance,
} from "../engine/index.ts";
import { keyedHash } from "../platform/encryption.ts";
import type { Settings } from "../platform/settings.ts";
import { canonicalJson } from "../proof/canonical.ts";
import type { Attempt } from "./admission.ts";
import { agentOf, type Caller } from "./caller.ts";
import { type ContractCheck, checkContracts } from "./contracts.ts";
import { type Controls, controlsOf, killSwitchFor, type Remembered } from "./controls.ts";
import { killSwitchFinding, rememberedFinding } from "./findings.ts";

/** What the engine makes of an input. */
interface Reading {
  readonly effects: readonly Effect[];
  readonly masker: Masker;
}

/** An input with who asks about it and the settings that apply. The engine reads it on first use, and once. */
export interface Subject extends Labels, Reading {
  readonly caller: Caller;
  readonly controls: Controls;
  readonly input: Input;
  readonly action: Action | undefined;
  readonly fingerprints: readonly [string, ...string[]];
  readonly tolerance: RiskTolerance;
  readonly killSwitch: "account" | "agent" | undefined;
  readonly remembered: Remembered | undefined;
}

export type Judgement = Evaluation & ContractCheck;

interface Asked extends Labels {
  readonly input: Input;
  readonly riskTolerance?: RiskTolerance | undefined;
}

const readings = new WeakMap<Input, Reading>();

export async function subjectOf({ ports: { services }, caller }: Attempt, asked: Asked): Promise<Subject> {
  const { input, customerId } = asked;
  const agentId = agentOf(caller, asked.agentId);
  const controls = await controlsOf(services, caller.account);
  const fingerprintsFor = (each: Input): Subject["fingerprints"] =>
    fingerprintsOf(services.settings, caller.account.id, each, agentId);
  const fingerprints = fingerprintsFor(input);
  const bare = controls.remembered.size > 0 ? withoutShellDetails(input) : undefined;
  const stopOfBare = bare && rememberedAmong(caller, controls, fingerprintsFor(bare));
  return {
    caller,
    controls,
    input,
    action: input.kind === "action" ? input.action : undefined,
    get effects(): readonly Effect[] {
      return readingOf(input).effects;
    },
    get masker(): Masker {
      return readingOf(input).masker;
    },
    agentId,
    customerId,
    fingerprints,
    tolerance: toleranceFor(caller, asked.riskTolerance),
    killSwitch: killSwitchFor(controls, agentId),
    remembered:
      rememberedAmong(caller, controls, fingerprints) ??
      (stopOfBare?.decision === "allow" ? undefined : stopOfBare),
  };
}

/** The verdict under the account's settings and contracts, with a session's or a model's `findings` added. */
export function judge(
  { exceededBudgets }: Attempt,
  subject: Subject,
  findings: readonly Finding[] = [],
): Judgement {
  const { controls, tolerance, killSwitch, remembered } = subject;
  const contracts = checkContracts(subject, exceededBudgets);
  const standing = [killSwitch && killSwitchFinding(killSwitch), remembered && rememberedFinding(remembered)];
  const evaluation = evaluate(subject, {
    tolerance,
    policies: controls.policies,
    rememberedAllow: remembered?.decision === "allow" ? remembered.id : undefined,
    otherFindings: [
      ...standing.filter((finding) => finding !== undefined),
      ...contracts.broken.map(findingOfBreach),
      ...findings,
    ],
  });
  return { ...evaluation, ...contracts, verdict: subject.masker.verdict(evaluation.verdict) };
}

function readingOf(input: Input): Reading {
  const reading = readings.get(input) ?? { effects: effectsOf(input), masker: maskerOf(input) };
  readings.set(input, reading);
  return reading;
}

/** A remembered allow does not apply to the key that created it. */
function rememberedAmong(
  { credential }: Caller,
  { remembered }: Controls,
  fingerprints: readonly string[],
): Remembered | undefined {
  const applies = ({ decision, createdBy, expiresAt }: Remembered): boolean =>
    expiresAt > Date.now() && (decision !== "allow" || createdBy !== credential.id);
  return fingerprints.flatMap((fingerprint) => remembered.get(fingerprint) ?? []).find(applies);
}

/** A remembered stop of a command also covers it when the host says more about how it runs. */
function withoutShellDetails(input: Input): Input | undefined {
  if (input.kind !== "action") return undefined;
  const { shell, interactive, ...action } = input.action;
  return shell === undefined && interactive === undefined ? undefined : { kind: "action", action };
}

function toleranceFor({ account, credential }: Caller, asked: RiskTolerance | undefined): RiskTolerance {
  if (asked === undefined) return account.riskTolerance;
  return credential.role === "owner" ? asked : stricterTolerance(asked, account.riskTolerance);
}

/**
 * Equal for the same input from the same agent. The first is the one to store. A second is of the agent's id
 * as it was spelt, which stored answers and approvals may have.
 */
function fingerprintsOf(
  settings: Settings,
  accountId: string,
  input: Input,
  agentId: string | undefined,
): [string, ...string[]] {
  // An action's `context` is left out: a claim has none.
  const essence = input.kind === "action" ? { kind: input.kind, action: input.action } : input;
  const hashFor = (id: string | undefined): string =>
    keyedHash(settings, ["input", accountId, canonicalJson([essence, id ?? null])]);
  const normalId = agentId && normalizeAgentId(agentId);
  return normalId === agentId ? [hashFor(agentId)] : [hashFor(normalId), hashFor(agentId)];
}
