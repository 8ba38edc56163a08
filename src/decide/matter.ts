import type { Labels } from "../db/records.ts";
import { normalizeAgentId } from "../engine/agent-id.ts";
import type { Effect } from "../engine/effect.ts";
import { type Evaluation, evaluate } from "../engine/evaluate.ts";
import type { Finding } from "../engine/finding.ts";
import type { Action, Input } from "../engine/input.ts";
import { type Masker, maskerOf } from "../engine/masking/index.ts";
import { effectsOf } from "../engine/read.ts";
import { type RiskTolerance, stricterTolerance } from "../engine/scale.ts";
import type { Caller } from "../http/caller.ts";
import { agentOf } from "../http/guards.ts";
import { keyedHash } from "../platform/encryption.ts";
import type { Services } from "../platform/services.ts";
import { canonicalJson } from "../proof/canonical.ts";
import { type Controls, controlsOf, haltOf, type Precedent } from "./controls.ts";
import { killSwitchFinding, precedentFinding } from "./findings.ts";

/** An input together with who asks about it and the settings that apply. */
export interface Matter extends Labels {
  readonly caller: Caller;
  readonly controls: Controls;
  readonly input: Input;
  readonly action: Action | undefined;
  /** Read on first use, so that a refused request does not pay for the engine. */
  readonly effects: readonly Effect[];
  readonly masker: Masker;
  readonly fingerprint: string;
  /** With the one that stored answers and approvals may have: of the agent's id as it was spelt. */
  readonly fingerprints: readonly string[];
  readonly tolerance: RiskTolerance;
  readonly haltedBy: "account" | "agent" | undefined;
  readonly precedent: Precedent | undefined;
}

interface Asked extends Labels {
  readonly input: Input;
  readonly riskTolerance?: RiskTolerance | undefined;
}

const readings = new WeakMap<Input, Pick<Matter, "effects" | "masker">>();

function readingOf(input: Input): Pick<Matter, "effects" | "masker"> {
  const reading = readings.get(input) ?? { effects: effectsOf(input), masker: maskerOf(input) };
  readings.set(input, reading);
  return reading;
}

export async function matterOf(services: Services, caller: Caller, asked: Asked): Promise<Matter> {
  const { input, customerId } = asked;
  const agentId = agentOf(caller, asked.agentId);
  const controls = await controlsOf(services, caller.account);
  const fingerprint = fingerprintOf(services, caller.account.id, input, agentId);
  const isNormal = agentId === undefined || agentId === normalizeAgentId(agentId);
  const fingerprints = isNormal
    ? [fingerprint]
    : [fingerprint, hashOf(services, caller.account.id, input, agentId)];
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
    fingerprint,
    fingerprints,
    tolerance: toleranceFor(caller, asked.riskTolerance),
    haltedBy: haltOf(controls, agentId),
    precedent:
      precedentFor(caller, controls, fingerprints) ??
      stopOfBareCommand(services, caller, controls, input, agentId),
  };
}

/** The verdict under the account's settings, with `findings` from elsewhere added. */
export function evaluateMatter(matter: Matter, findings: readonly Finding[]): Evaluation {
  const { controls, tolerance, haltedBy, precedent } = matter;
  const standing = [haltedBy && killSwitchFinding(haltedBy), precedent && precedentFinding(precedent)];
  const evaluation = evaluate(matter, {
    tolerance,
    policies: controls.policies,
    rememberedAllow: precedent?.decision === "allow" ? precedent.id : undefined,
    otherFindings: [...standing.filter((finding) => finding !== undefined), ...findings],
  });
  return { ...evaluation, verdict: matter.masker.verdict(evaluation.verdict) };
}

/** Equal for the same input from the same agent. An action's `context` is left out: a claim has none. */
export function fingerprintOf(
  services: Services,
  accountId: string,
  input: Input,
  agentId: string | undefined,
): string {
  return hashOf(services, accountId, input, agentId && normalizeAgentId(agentId));
}

function hashOf(
  { settings }: Services,
  accountId: string,
  input: Input,
  agentId: string | undefined,
): string {
  const essence = input.kind === "action" ? { kind: input.kind, action: input.action } : input;
  return keyedHash(settings, ["input", accountId, canonicalJson([essence, agentId ?? null])]);
}

/** No key passes on an allow that it gave itself. */
function precedentFor(
  { credential }: Caller,
  { precedents }: Controls,
  fingerprints: readonly string[],
): Precedent | undefined {
  const applies = ({ decision, createdBy, expiresAt }: Precedent): boolean =>
    expiresAt > Date.now() && (decision !== "allow" || createdBy !== credential.id);
  return fingerprints.flatMap((fingerprint) => precedents.get(fingerprint) ?? []).find(applies);
}

/** A remembered stop of a command also covers it when the host says more about how it runs. */
function stopOfBareCommand(
  services: Services,
  caller: Caller,
  controls: Controls,
  input: Input,
  agentId: string | undefined,
): Precedent | undefined {
  if (controls.precedents.size === 0 || input.kind !== "action") return undefined;
  const { shell, interactive, ...action } = input.action;
  if (shell === undefined && interactive === undefined) return undefined;
  const fingerprint = hashOf(services, caller.account.id, { kind: "action", action }, agentId);
  const precedent = precedentFor(caller, controls, [fingerprint]);
  return precedent?.decision === "allow" ? undefined : precedent;
}

function toleranceFor({ account, credential }: Caller, asked: RiskTolerance | undefined): RiskTolerance {
  if (asked === undefined) return account.riskTolerance;
  return credential.role === "owner" ? asked : stricterTolerance(asked, account.riskTolerance);
}
