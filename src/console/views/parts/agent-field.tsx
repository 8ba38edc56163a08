import type { ComponentProps, VNode } from "preact";
import { useQuery } from "../../data/query.ts";
import { TextField } from "../../ui/fields.tsx";

/** Empty while they load, and for a key that may not list them. */
export function useKnownAgents(): readonly string[] {
  return useQuery("listAgents", {}).data?.agentIds ?? [];
}

/** Offers the known agents, and takes any other name too: an agent can be named before its first call. */
export function AgentField(props: Partial<ComponentProps<typeof TextField>>): VNode {
  return <TextField name="agentId" label="Agent" suggestions={useKnownAgents()} {...props} />;
}
