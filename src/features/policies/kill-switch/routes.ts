import * as z from "zod";
import type { KillSwitch } from "../../../db/schema/controls.ts";
import { madeBy } from "../../../decide/caller.ts";
import { namesOfAgent } from "../../../decide/controls.ts";
import { normalizeAgentId } from "../../../engine/index.ts";
import type { CallerContext } from "../../../http/context.ts";
import type { Feature } from "../../../http/feature.ts";
import { OVERSIGHT_LIMITS } from "../../../http/own-windows.ts";
import { okWith, route } from "../../../http/route.ts";
import { isoTime } from "../../../platform/clock.ts";
import { invalid } from "../../../platform/errors.ts";
import { OWNERS, READERS } from "../../../platform/roles.ts";
import { label, note, optional, timestamp } from "../../../platform/schemas.ts";
import { KnownAgents } from "../agents/known.ts";
import { engagedSwitches, engageKillSwitch, releaseKillSwitch } from "./set.ts";

const UNKNOWN_AGENT = "No known agent has this id.";

const agentKnown = z
  .boolean()
  .nullable()
  .describe("Whether the log or a bound key names the agent. `null` without one, or if that cannot be told.");

const stateSchema = okWith({
  engaged: z.boolean().describe("For the whole account or, where an agent is named, for that id."),
  agentKnown,
  nearestAgentId: z.string().nullable().describe("For an unknown agent: the known id that is most like it."),
  warning: z.string().nullable().describe("Why the call may not have done what was meant."),
  switches: z
    .array(
      z.object({
        agentId: z.string().nullable().describe("`null` for the whole account."),
        agentKnown,
        reason: z.string().nullable(),
        engagedBy: z.string(),
        engagedAt: timestamp,
      }),
    )
    .describe("All that are engaged."),
});

type State = z.output<typeof stateSchema>;

const getKillSwitch = route({
  name: "getKillSwitch",
  method: "GET",
  path: "/api/v2/kill-switch",
  summary: "See which kill switches are engaged",
  access: READERS,
  limits: OVERSIGHT_LIMITS,
  query: z.object({ agentId: label.optional() }),
  response: stateSchema,
  handle: (context) => stateOf(context, context.query.agentId),
});

const putKillSwitch = route({
  name: "setKillSwitch",
  method: "PUT",
  path: "/api/v2/kill-switch",
  summary: "Deny everything for one agent or for the whole account, or stop doing so",
  description:
    "One agent: any plan. The whole account: Business and above, or the add-on. Releasing needs neither. " +
    "An id can be stopped before its first call, so check `agentKnown`.",
  access: OWNERS,
  limits: OVERSIGHT_LIMITS,
  requiresFor: ({ engaged, agentId }) =>
    engaged === true && (agentId ?? null) === null ? "accountKillSwitch" : undefined,
  errors: ["CONFLICT"],
  body: z.strictObject({ engaged: z.boolean(), agentId: optional(label), reason: optional(note) }),
  response: stateSchema,
  async handle(context) {
    const { services, accountId, caller, body } = context;
    const { engaged, agentId, reason } = body;
    const setting = { ...madeBy(caller), agentId, reason };
    if (!engaged) {
      const wasEngaged = await releaseKillSwitch(services, setting);
      const state = await stateOf(context, agentId);
      return {
        ...state,
        warning: wasEngaged ? null : "That switch was not engaged, so nothing was released.",
      };
    }
    // A script's unset variable would otherwise be reported as a stopped agent.
    if (agentId !== undefined && normalizeAgentId(agentId) === "")
      throw invalid("agentId", "must not be empty");
    const known = agentId === undefined ? undefined : await KnownAgents.of(services, accountId);
    const isUnknown = agentId !== undefined && known?.has(agentId) === false;
    await engageKillSwitch(services, { ...setting, note: isUnknown ? UNKNOWN_AGENT : undefined });
    return stateOf(context, agentId, known);
  },
});

async function stateOf(
  { services, accountId }: CallerContext,
  agentId: string | undefined,
  alreadyRead?: KnownAgents,
): Promise<State> {
  const rows = await engagedSwitches(services, accountId);
  const namesAnAgent = agentId !== undefined || rows.some((row) => row.agentId !== null);
  const known = alreadyRead ?? (namesAnAgent ? await KnownAgents.of(services, accountId) : undefined);
  return {
    ok: true,
    engaged: isStopped(rows, agentId),
    ...recognitionOf(agentId, known),
    switches: rows.map((row) => ({
      agentId: row.agentId,
      agentKnown: known && row.agentId !== null ? known.has(row.agentId) : null,
      reason: row.reason,
      engagedBy: row.engagedBy,
      engagedAt: isoTime(row.engagedAt),
    })),
  };
}

function isStopped(rows: readonly KillSwitch[], agentId: string | undefined): boolean {
  const names = agentId === undefined ? [] : namesOfAgent(agentId);
  return rows.some((row) => row.agentId === null || names.includes(normalizeAgentId(row.agentId)));
}

function recognitionOf(
  agentId: string | undefined,
  known: KnownAgents | undefined,
): Pick<State, "agentKnown" | "nearestAgentId" | "warning"> {
  if (agentId === undefined || !known) return { agentKnown: null, nearestAgentId: null, warning: null };
  const isKnown = known.has(agentId);
  if (isKnown !== false) return { agentKnown: isKnown, nearestAgentId: null, warning: null };
  const nearestAgentId = known.nearestTo(agentId);
  const hint = nearestAgentId === null ? "" : ` Did you mean “${nearestAgentId}”?`;
  return { agentKnown: false, nearestAgentId, warning: UNKNOWN_AGENT + hint };
}

export const killSwitch: Feature = { name: "Kill switch", routes: [getKillSwitch, putKillSwitch] };
