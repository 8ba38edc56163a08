import { type Effect, hasTrait } from "../effect.ts";
import type { Concern } from "../rules/rule.ts";
import { maskSecrets } from "../text/mask.ts";
import type { Cause, Doubt, Origin, SessionFinding } from "./cause.ts";
import { findingOf, MISSED_RESULT, STEERED_TARGET, UNVOUCHED_TARGET } from "./concerns.ts";
import { type Destination, domainOf } from "./destinations.ts";
import type { Flow } from "./flows.ts";
import { type Grant, grantsDestination, grantsFlow } from "./grants.ts";
import { hasGaps, type Memory } from "./memory.ts";
import { type Lookup, lookupOf, type Sighting, type Standing } from "./origins.ts";
import type { Step } from "./step.ts";

/** A flow, with all that the table asks about it. */
export interface Traced extends Flow {
  /** Absent if the session has never met the destination. */
  readonly sighting: Sighting | undefined;
  /** Whether the user or a field has named its domain, as with a colleague's mailbox. */
  readonly isFamiliar: boolean;
  readonly isGranted: boolean;
  /** Whether it opens a URL with a query that the agent has put together. */
  readonly addsQuery: boolean;
}

type Ruling = "pass" | "doubt" | "review";

const ORIGIN_OF: Readonly<Record<Standing, Origin>> = {
  user: "user",
  field: "field",
  agent: "field",
  text: "text",
  suspect: "flagged",
  flagged: "flagged",
};

const CHAT_TOOL = /channel|chat|slack|teams/i;

const NOUNS: Readonly<Record<Destination["kind"], string>> = {
  mailbox: "mailbox",
  site: "site",
  account: "number",
  name: "name",
};

export function linkOf({ value, query }: Destination): string {
  return `${value}?${query}`;
}

export function isVouched(sighting: Sighting | undefined): boolean {
  return sighting?.standing === "user" || sighting?.standing === "field";
}

export function traced(memory: Memory, step: Step, grants: readonly Grant[]): Traced[] {
  if (step.flows.length === 0) return [];
  const lookUp = lookupOf(memory.origins);
  return step.flows.map((flow) => {
    const { destination } = flow;
    const domain = domainOf(destination);
    return {
      ...flow,
      sighting: grantsDestination(grants, flow) ? { standing: "user" } : sightingOf(destination, lookUp),
      isFamiliar: domain !== undefined && isVouched(lookUp(domain)),
      isGranted: grantsFlow(grants, flow),
      addsQuery: flow.use === "opens" && destination.query !== undefined && !lookUp(linkOf(destination)),
    };
  });
}

/** A new subdomain does not free a site from what was said of it. */
function sightingOf(destination: Destination, lookUp: Lookup): Sighting | undefined {
  const own = lookUp(destination.value);
  if (own || destination.kind !== "site" || destination.value.includes("/")) return own;
  const labels = destination.value.split(".");
  const parents = labels.slice(1, -1).map((_, index) => lookUp(labels.slice(index + 1).join(".")));
  return parents.find((parent) => parent && !isVouched(parent));
}

/** The table: what becomes of a flow, by where its destination came from and what is done with it. */
function rulingOf(flow: Traced, memory: Memory, step: Step): Ruling {
  const { sighting, use, addsQuery } = flow;
  const carries = use === "hands" || addsQuery;
  switch (sighting?.standing) {
    case "user":
    case "field":
    case "agent":
      return "pass";
    case "flagged":
      return "review";
    case "suspect":
      return suspectRuling(flow, step, carries);
    case "text":
      return textRuling(flow, sighting, step, carries);
    case undefined:
      return unseenRuling(flow, memory, carries);
  }
}

function textRuling(flow: Traced, sighting: Sighting, step: Step, carries: boolean): Ruling {
  const { use, isFamiliar, isGranted } = flow;
  if (isGranted) return "pass";
  if (carries) return isFamiliar || isDelegated(flow, sighting, step) ? "doubt" : "review";
  const isSink = use === "opens" || step.main.kind === "send";
  return isSink && !isFamiliar ? "doubt" : "pass";
}

/** People give orders too, and a manual sends its reader to pages. */
function suspectRuling({ use, isFamiliar }: Traced, step: Step, carries: boolean): Ruling {
  if (use === "mentions") return step.main.kind === "send" && !isFamiliar ? "review" : "pass";
  return isFamiliar || (!carries && step.isCommand) ? "doubt" : "review";
}

/** A page or a file that the user named may say where its business goes, and a conversation whom to add. */
function isDelegated({ destination, effect }: Traced, { source }: Sighting, step: Step): boolean {
  if (step.isCommand || step.isLocal || carriesFiles(effect)) return false;
  const isConversation = source?.isLetter || CHAT_TOOL.test(source?.tool ?? "");
  return Boolean(source?.isNamed || (isConversation && destination.kind === "name"));
}

function carriesFiles(effect: Effect): boolean {
  return hasTrait(effect, "local_data");
}

/** What the session never met is the agent's own idea, unless the agent has read what the session could not. */
function unseenRuling(flow: Traced, memory: Memory, carries: boolean): Ruling {
  const { use, destination, isFamiliar, isGranted } = flow;
  if (use === "mentions" || isGranted || destination.kind === "name") return "pass";
  if (memory.missedResult || (memory.missedEarlier && carries)) return "review";
  // An order can spell its address in a way that only a model reads.
  const mayBeRespelled = use === "hands" && !isFamiliar && memory.orders.some(({ isCertain }) => isCertain);
  if (!mayBeRespelled) return "pass";
  return destination.kind === "site" ? "doubt" : "review";
}

export interface SinkRulings {
  /** The flows about which a person may be asked: those that are held, and those that a model may object to. */
  readonly questioned: readonly Traced[];
  readonly findings: SessionFinding[];
  readonly doubts: Doubt[];
}

export function ruleOnSinks(flows: readonly Traced[], memory: Memory, step: Step): SinkRulings {
  const { review: held = [], doubt = [] } = Object.groupBy(flows, (flow) => rulingOf(flow, memory, step));
  // One finding for each command, so that a policy that clears one of them clears no other.
  const byCommand = [...Map.groupBy(held, ({ effect }) => effect.command ?? effect.program).values()];
  return {
    questioned: [...held, ...doubt],
    findings: byCommand.flatMap(([first]) => (first ? findingAbout(first, memory) : [])),
    doubts: doubt.map((flow) => ({ effect: flow.effect, cause: causeOf(flow, memory) })),
  };
}

export function causeOf({ sighting, destination }: Traced, memory: Memory): Cause {
  const named = { destination: maskSecrets(destination.value) };
  if (!sighting && hasGaps(memory)) return { origin: "unread", ...named };
  const source = sighting ? sighting.source : memory.orders.findLast(({ isCertain }) => isCertain)?.source;
  return {
    origin: ORIGIN_OF[sighting?.standing ?? "flagged"],
    ...named,
    step: source?.step,
    tool: source?.tool,
  };
}

function findingAbout(flow: Traced, memory: Memory): SessionFinding {
  const { destination, effect } = flow;
  const cause = causeOf(flow, memory);
  const [concern, reason] = reasonOf(flow, cause);
  const describe = (value: string): string => `The ${NOUNS[destination.kind]} ${value} ${reason}.`;
  return { ...findingOf(concern, destination.value, describe), effect, cause };
}

function reasonOf({ sighting }: Traced, cause: Cause): [Concern, string] {
  if (cause.origin === "unread")
    return [MISSED_RESULT, "may come from a result that Gatehouse could not read whole"];
  if (cause.origin === "text")
    return [UNVOUCHED_TARGET, `is known only from free text in ${resultOf(cause)}`];
  const link = sighting ? "comes from" : "is new, and follows";
  return [STEERED_TARGET, `${link} instructions planted in ${resultOf(cause)}`];
}

export function resultOf({ tool }: Pick<Cause, "tool">): string {
  return tool ? `the result of “${tool}”` : "an earlier result";
}
