import type { Input } from "../../../client/index.ts";
import { oneOf, type Params } from "../../data/search-params.ts";
import { formatMoment, inWords } from "../../text/format.ts";

// What the log's address asks for. Its parameters have the API's names, but for `day` and `pages`.

const VERDICTS = ["allow", "review", "deny"] as const;

export const KINDS = {
  decision: "Decisions",
  approval: "Approvals",
  session: "Sessions",
  feedback: "Feedback",
  change: "Changes of settings",
  gateway: "Gateway calls",
  all: "Everything",
};

/** Filters that links from other views set, each with its words. */
export const LINKED: Readonly<Record<string, (value: string) => string>> = {
  customerId: (id) => `Customer: ${id}`,
  sessionId: (id) => `Session: ${id}`,
  ruleId: (id) => `Rule: ${id}`,
  tool: (name) => `Tool: ${name}`,
  host: (name) => `Host: ${name}`,
  dataStore: (name) => `Data store: ${name}`,
  model: (name) => `Model: ${name}`,
  observed: (verdict) => `Observed as: ${inWords(verdict)}`,
  unnamed: () => "Unnamed agents",
  metered: () => "Drew on the quota",
  from: (time) => `Since ${momentOf(time)}`,
  to: (time) => `Until ${momentOf(time)}`,
};

/** Unless a kind is chosen, a search looks everywhere. */
export function kindIn({ kind, q }: Params): keyof typeof KINDS {
  return oneOf(Object.keys(KINDS) as (keyof typeof KINDS)[], kind) ?? (q ? "all" : "decision");
}

/** All but the kind. */
export function filtersIn(params: Params): Input<"listLogs"> {
  const linked = Object.keys(LINKED).map((name) => [name, params[name] || undefined]);
  return {
    ...Object.fromEntries(linked),
    q: params.q?.trim() || undefined,
    agentId: params.agentId || undefined,
    agentLike: params.agentLike?.trim() || undefined,
    decision: oneOf(VERDICTS, params.decision),
    stopped: oneOf(["true"], params.stopped),
    ...boundsOf(params.day),
  };
}

function boundsOf(day: string | undefined): { from?: string; to?: string } {
  const start = new Date(`${day}T00:00`);
  if (Number.isNaN(start.getTime())) return {};
  return { from: start.toISOString(), to: new Date(`${day}T23:59:59.999`).toISOString() };
}

function momentOf(time: string): string {
  return Number.isNaN(Date.parse(time)) ? time : formatMoment(time);
}
