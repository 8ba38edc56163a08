import * as z from "zod";
import { usesOf } from "../../../db/uses.ts";
import { periodWith } from "../../../http/paging.ts";
import { okWith, route } from "../../../http/route.ts";
import { READERS } from "../../../platform/roles.ts";
import { count, label } from "../../../platform/schemas.ts";
import { fitsContract, hostEntry, nameEntry } from "../../policies/index.ts";
import { approvedDecisionsOf, MAX_APPROVAL_ENTRIES } from "./approved.ts";
import { type AgentProfile, profilesOf } from "./profile.ts";

const names = z.array(z.string()).nullable();

export const draftContract = route({
  name: "draftContract",
  method: "GET",
  path: "/api/v2/contracts/draft",
  summary: "Draft a contract from an agent's fingerprint",
  description:
    `It allows what the agent has been allowed so far, and what people approved in its last ${MAX_APPROVAL_ENTRIES} approval entries. ` +
    "Edit it, and send it to `POST /api/v2/contracts`.",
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
      .describe("`null` until an action of the agent has been allowed or approved, and its text kept."),
  }),
  async handle({ services, accountId, query }) {
    const { agentId } = query;
    const [profile] = (await profilesOf(services, accountId, query)).profiles;
    if (!profile) return { ok: true, status: "no_decisions", decisions: 0, draft: null };

    const { status, decisions } = profile;
    const used = {
      types: allowedIn(profile.types),
      tools: allowedIn(profile.tools),
      hosts: allowedIn(profile.hosts),
    };
    for await (const decision of approvedDecisionsOf(services, accountId, query)) {
      const uses = usesOf(decision);
      for (const list of ["types", "tools", "hosts"] as const) used[list].push(...uses[list]);
    }
    const terms = {
      allowedTypes: termOf(used.types, nameEntry),
      allowedTools: termOf(used.tools, nameEntry),
      allowedHosts: termOf(used.hosts, hostEntry),
    };
    const draft = terms.allowedTypes?.length === 0 ? null : ({ agentId, mode: "monitor", ...terms } as const);
    return { ok: true, status, decisions, draft };
  },
});

function allowedIn(mix: AgentProfile["tools"]): string[] {
  return mix.filter(({ allowed }) => allowed > 0).map(({ name }) => name);
}

/**
 * A wildcard is left out, since with it an agent could widen its own contract. Null, which is no term at all,
 * where there are more than a contract can list.
 */
function termOf(used: readonly string[], entry: z.ZodString): string[] | null {
  const listed = [...new Set(used)].filter((name) => !name.startsWith("*.") && entry.safeParse(name).success);
  return fitsContract(listed) ? listed.toSorted() : null;
}
