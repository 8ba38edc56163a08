import * as z from "zod";
import { MAX_AGENTS_READ } from "../../../db/history/agents.ts";
import { okWith, route } from "../../../http/route.ts";
import { READERS } from "../../../platform/roles.ts";
import { knownAgentIds } from "./known.ts";

export const listAgents = route({
  name: "listAgents",
  method: "GET",
  path: "/api/v2/agents",
  summary: "List the ids of the agents that have asked lately, or that a key is bound to",
  access: READERS,
  response: okWith({
    agentIds: z.array(z.string()).describe("In alphabetical order."),
    truncated: z.boolean().describe(`Whether there are more than the ${MAX_AGENTS_READ} that are read.`),
  }),
  async handle({ services, accountId }) {
    const { ids, areAll } = await knownAgentIds(services, accountId);
    return { ok: true, agentIds: ids.toSorted(new Intl.Collator("en").compare), truncated: !areAll };
  },
});
