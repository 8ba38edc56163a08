import * as z from "zod";
import { periodWith } from "../../../http/paging.ts";
import { okWith, route } from "../../../http/route.ts";
import { READERS } from "../../../platform/roles.ts";
import { count, label } from "../../../platform/schemas.ts";
import { fitsContract, hostEntry, nameEntry } from "../../policies/index.ts";
import { type AgentProfile, profilesOf } from "./profile.ts";

const names = z.array(z.string()).nullable();

export const draftContract = route({
  name: "draftContract",
  method: "GET",
  path: "/api/v2/contracts/draft",
  summary: "Draft a contract from an agent's fingerprint",
  description:
    "It allows what the agent has been allowed so far. Edit it, and send it to `POST /api/v2/contracts`.",
  access: READERS,
  query: periodWith({ agentId: label }),
  response: okWith({
    status: z.enum(["no_decisions", "learning", "established"]).describe("How well the agent is known."),
    decisions: count,
    draft: z
      .object({
        agentId: z.string(),
        mode: z.literal("monitor"),
        allowedTypes: names,
        allowedTools: names,
        allowedHosts: names,
      })
      .nullable()
      .describe("`null` until an action of the agent has been allowed and its text kept."),
  }),
  async handle({ services, accountId, query }) {
    const { agentId } = query;
    const [profile] = (await profilesOf(services, accountId, query)).profiles;
    if (!profile) return { ok: true, status: "no_decisions", decisions: 0, draft: null };

    const { status, decisions, types, tools, hosts } = profile;
    const terms = {
      allowedTypes: allowedAmong(types, nameEntry),
      allowedTools: allowedAmong(tools, nameEntry),
      allowedHosts: allowedAmong(hosts, hostEntry),
    };
    const draft = terms.allowedTypes?.length === 0 ? null : ({ agentId, mode: "monitor", ...terms } as const);
    return { ok: true, status, decisions, draft };
  },
});

/**
 * What was only ever stopped is left out, and so is a wildcard, with which an agent could widen its own
 * contract. Null, which is no term at all, where there are more than a contract can list.
 */
function allowedAmong(mix: AgentProfile["tools"], entry: z.ZodString): string[] | null {
  const allowed = mix
    .filter(({ name, allowed }) => allowed > 0 && !name.startsWith("*.") && entry.safeParse(name).success)
    .map(({ name }) => name);
  return fitsContract(allowed) ? allowed.toSorted() : null;
}
