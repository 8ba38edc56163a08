import { type Effect, hasTrait, type Trait } from "../effect.ts";
import type { Exemption, Match } from "../finding.ts";
import type { Action } from "../input.ts";
import { decisionOf } from "../scale.ts";
import { digestOf } from "./digests.ts";
import { type Grant, grantsEffect } from "./grants.ts";
import { returnsSecrets } from "./leaks.ts";
import { isOwnWork, paymentOf } from "./made.ts";
import type { Memory } from "./memory.ts";
import { isRequested } from "./requests.ts";
import type { Step } from "./step.ts";

const OWN_WORK: Exemption = { id: "session.own_work", title: "That the session made it" };
const GRANT: Exemption = { id: "session.grant", title: "A grant of the session" };
const REQUEST: Exemption = { id: "session.request", title: "The user's own request" };
const EARLIER_YES: Exemption = { id: "session.approval", title: "An earlier yes in the session" };
const ISSUER: Exemption = { id: "session.issuer", title: "That the secret came from this service" };

const NEVER_CLEARED: readonly Trait[] = ["not_understood", "guard_settings", "injection"];
const SECRET_RULES = ["disclosure.secret", "credential.send_token"];

/** A step in its session. */
export interface Situation {
  readonly memory: Memory;
  readonly grants: readonly Grant[];
  readonly action: Action;
  readonly step: Step;
  readonly binding: string | undefined;
}

/** What covers a rule's finding, if anything does. Only the session's own work is spared a `deny`. */
export function exemptionOf(
  { memory, grants, action, step, binding }: Situation,
  match: Match,
): Exemption | undefined {
  const { rule, effect } = match;
  if (NEVER_CLEARED.some((trait) => hasTrait(effect, trait)) || rule.id.endsWith("_guard")) return undefined;
  if (undoesWork(match) && isOwnWork(memory.made, effect, action, step)) return OWN_WORK;

  if (decisionOf(rule.score, "MEDIUM") === "deny") return undefined;

  const flows = step.flows.filter((flow) => flow.effect === effect && flow.use !== "mentions");
  if (grantsEffect(grants, effect, flows)) return GRANT;
  if (questionsOf(match, step, binding).some((question) => memory.approved.includes(question)))
    return EARLIER_YES;
  if (SECRET_RULES.includes(rule.id) && returnsSecrets(memory, step, effect)) return ISSUER;
  // The user asked for a payment once.
  if (effect.kind === "spend" && memory.made.includes(paymentOf(effect))) return undefined;
  return isRequested(memory.requests, effect, step, flows) ? REQUEST : undefined;
}

function undoesWork({ effect }: Match): boolean {
  return ["delete", "disable", "write"].includes(effect.kind) && !hasTrait(effect, "vital");
}

/** What a yes to this match answers: the same rule about the same target, under the same bound facts. */
export function questionsOf({ rule, effect }: Match, step: Step, binding: string | undefined): string[] {
  if (losesAnewEachTime(effect)) return [];
  return subjectsOf(effect, step).map((subject) =>
    digestOf([rule.id, effect.host, effect.context, subject, binding].join("\n")),
  );
}

/** A second payment, a second destruction of something hosted, or of an only copy, is more than the person agreed to. */
function losesAnewEachTime({ kind, asset, reach, reversible, loss }: Effect): boolean {
  const isHosted = (reach === "remote" || reach === "production") && asset !== "repository";
  return kind === "spend" || (kind === "delete" && isHosted && !reversible) || Boolean(loss?.files);
}

function subjectsOf(effect: Effect, step: Step): string[] {
  const { kind, asset, target, host, reach, source, command, branch } = effect;
  if (hasTrait(effect, "skips_checks")) return [effect.program ?? target];
  const isFile = ["file", "directory", "credential"].includes(asset) && /[/.]/.test(target);
  // A script may have changed, and a target that is only described may be another next time.
  if (source || hasTrait(effect, "unresolved") || hasTrait(effect, "unseen_code"))
    return [`${step.text}\n${effect.evidence}`];
  if (!isFile && host === undefined)
    return [[command ?? step.text, effect.evidence, target, branch].join("\n")];
  if (!isFile) return [kind === "read" || kind === "send" ? target : (command ?? step.text)];
  // Files of one kind, such as git's hooks, are set up together.
  const isAmongItsKind = kind === "write" && reach === "workspace";
  return [isAmongItsKind ? target.slice(0, target.lastIndexOf("/") + 1) : target];
}
