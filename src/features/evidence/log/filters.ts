import type * as z from "zod";
import { findRow } from "../../../db/history/lookups.ts";
import {
  either,
  has,
  hasId,
  hasInRecord,
  hasRule,
  IS_METERED,
  IS_UNNAMED,
  isOfAgentLike,
  isOfKind,
  isOrIsAbout,
  isStop,
  type Match,
  matchedInShadow,
  mentions,
  mentionsId,
  wasAnswered,
} from "../../../db/history/matches.ts";
import { madeUseOf } from "../../../db/history/uses.ts";
import type { AccountHistory } from "../../../db/history.ts";
import { RECORD_KINDS } from "../../../db/records.ts";
import { DECISIONS, maskSecrets } from "../../../engine/index.ts";
import { numericCursor, pageQuery, periodWith } from "../../../http/paging.ts";
import { choice, label } from "../../../platform/schemas.ts";

/** A whole id, or enough of one that it is not met by chance. */
const LIKE_AN_ID = /^(?:[a-z]+_)?[0-9a-f][0-9a-f-]{5,}$/;

const only = choice(["true"]).optional();

export const logFilters = periodWith({
  ...pageQuery,
  cursor: numericCursor,
  kind: choice(RECORD_KINDS).optional(),
  name: label.optional().describe("What happened, such as `key.revoked`."),
  decision: choice(DECISIONS).optional(),
  observed: choice(DECISIONS).optional().describe("Allowed in observe mode, with this verdict."),
  stopped: only.describe("The decisions whose verdict was `review` or `deny`, in observe mode too."),
  metered: only.describe("The decisions that drew on the quota."),
  ruleId: label.optional().describe("The decisions with a finding of this rule or policy."),
  shadow: label.optional().describe("The decisions that this policy matched in shadow mode."),
  agentId: label.optional(),
  agentLike: label.optional().describe("Part of an agent's id. ASCII letters match in any case."),
  unnamed: only.describe("The entries that name no agent."),
  tool: label.optional().describe("The decisions on this tool or program, named as the surface names it."),
  host: label.optional().describe("The decisions that would contact this very host."),
  dataStore: label.optional().describe("The decisions on this database or table."),
  model: label.optional().describe("The gateway's calls of this model."),
  customerId: label.optional(),
  sessionId: label.optional(),
  decisionId: label.optional().describe("That decision, and the approvals and feedback about it."),
  q: label
    .optional()
    .describe(
      "Text to find in the stored input, findings and names, or all or part of the id of a decision, an approval or a session. ASCII letters match in any case.",
    ),
});

type Filters = z.output<typeof logFilters>;

export interface Conditions {
  /** An index serves each of these. */
  readonly indexed: readonly Match[];
  /** Each of these has to look at every entry. */
  readonly searched: readonly Match[];
}

type MatchIfAsked = Match | "" | undefined;

export async function conditionsOf(source: AccountHistory, filters: Filters): Promise<Conditions> {
  const { q } = filters;
  const lookup = q && (await lookupOf(source, q));
  const search = q && !lookup ? searchFor(q) : undefined;
  const asked = (matches: MatchIfAsked[]): Match[] => matches.flatMap((match) => match || []);
  return {
    indexed: asked([...indexedBy(source, filters), lookup]),
    searched: asked([...searchedBy(filters), search]),
  };
}

function indexedBy(source: AccountHistory, filters: Filters): MatchIfAsked[] {
  const { kind, decision, observed, shadow, agentId, customerId, sessionId, decisionId } = filters;
  return [
    kind && isOfKind(kind),
    decision && wasAnswered(decision),
    observed && has("observed", observed),
    shadow && matchedInShadow(shadow),
    agentId && has("agentId", maskSecrets(agentId)),
    customerId && has("customerId", maskSecrets(customerId)),
    sessionId && has("sessionId", sessionId),
    decisionId && isOrIsAbout(source, [decisionId]),
  ];
}

function searchedBy(filters: Filters): MatchIfAsked[] {
  const { name, stopped, metered, ruleId, agentLike, unnamed, tool, host, dataStore, model } = filters;
  return [
    name && hasInRecord("name", name),
    stopped && isStop(),
    metered && IS_METERED,
    ruleId && hasRule(ruleId),
    agentLike && isOfAgentLike(agentLike),
    unnamed && IS_UNNAMED,
    tool && madeUseOf("tools", tool),
    host && madeUseOf("hosts", host),
    dataStore && madeUseOf("stores", dataStore),
    model && madeUseOf("models", model),
  ];
}

/** For the whole id of an entry or a session, which is found at once however old it is. */
async function lookupOf(source: AccountHistory, text: string): Promise<Match | undefined> {
  const id = idIn(text);
  if (id === undefined) return undefined;
  if (await findRow(source, { matching: [hasId(source, [id])] })) return isOrIsAbout(source, [id]);
  const isOfSession = has("sessionId", id);
  return (await findRow(source, { matching: [isOfSession] })) && isOfSession;
}

function searchFor(text: string): Match {
  const id = idIn(text);
  return id === undefined ? mentions(text) : either(mentions(text), mentionsId(id));
}

function idIn(text: string): string | undefined {
  const id = text.trim().toLowerCase();
  return LIKE_AN_ID.test(id) ? id : undefined;
}
