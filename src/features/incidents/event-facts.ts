import * as z from "zod";
import type { EventKind } from "../../events/catalog.ts";
import type { StoredEvent } from "../../events/event.ts";
import { derivedId } from "../../platform/ids.ts";

/** What an event of any kind says about who and what it concerns. */
export interface EventFacts {
  /** Equal for repeats of one problem. */
  readonly subjectId: string;
  readonly agentIds: readonly string[];
  readonly decisionIds: readonly string[];
  readonly incidentId: string | undefined;
  /** The playbooks that led to it. */
  readonly playbookIds: readonly string[];
}

const id = z.string().optional();
const ids = z.array(z.string()).optional();

const sharedFields = z.object({
  contractId: id,
  slaId: id,
  campaignId: id,
  patternId: id,
  frameworkId: id,
  incidentId: id,
  agentId: id,
  agentIds: ids,
  decisionId: id,
  decisionIds: ids,
  playbookIds: ids,
});

/** For events that are about nothing but their agent. */
export function subjectOfAgent(accountId: string, kind: EventKind, agentId: string | undefined): string {
  return derivedId("sub", accountId, kind, agentId ?? "");
}

export function factsOf({ accountId, kind, data }: StoredEvent): EventFacts {
  const fields = sharedFields.parse(data);
  const { agentId, decisionId, incidentId, playbookIds = [] } = fields;
  const named =
    fields.contractId ?? fields.slaId ?? fields.campaignId ?? fields.patternId ?? fields.frameworkId;
  return {
    subjectId: named ?? subjectOfAgent(accountId, kind, agentId),
    agentIds: fields.agentIds ?? (agentId === undefined ? [] : [agentId]),
    decisionIds: fields.decisionIds ?? (decisionId === undefined ? [] : [decisionId]),
    incidentId,
    playbookIds,
  };
}
