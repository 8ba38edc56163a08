import type { Surface } from "../../../monitor/index.ts";
import { type Bom, bomOf, type Component } from "./cyclonedx.ts";

const NO_AGENT = "(no agentId)";

interface Used {
  readonly name: string;
  readonly agentIds: readonly (string | null)[];
}

/** What an account's agents have asked to use, allowed or not. Hosts are services; the rest are components. */
export function agentsBom({
  agents,
  models,
  tools,
  hosts,
}: Pick<Surface, "agents" | "models" | "tools" | "hosts">): Bom {
  const subject: Component = {
    "bom-ref": "account",
    type: "application",
    name: "Agents governed by Gatehouse",
  };
  const agentRef = (agentId: string | null): string => (agentId === null ? "agent" : refOf("agent", agentId));
  const usedBy = (agentId: string | null, kind: string, things: readonly Used[]): string[] =>
    things.filter(({ agentIds }) => agentIds.includes(agentId)).map(({ name }) => refOf(kind, name));

  return bomOf(subject, {
    components: [
      ...agents.map(({ agentId, decisions, covered }) => ({
        ...partOf("agent", agentId ?? NO_AGENT, { decisions, covered }),
        "bom-ref": agentRef(agentId),
        type: "application" as const,
      })),
      ...models.map(({ name, calls }) => ({
        ...partOf("model", name, { calls }),
        type: "machine-learning-model" as const,
      })),
      ...tools.map(({ name, decisions, allow, covered }) => ({
        ...partOf("tool", name, { decisions, allowed: allow, covered }),
        type: "application" as const,
      })),
    ],
    services: hosts.map(({ name, decisions, allow, covered }) =>
      partOf("host", name, { decisions, allowed: allow, covered }),
    ),
    dependencies: [
      { ref: subject["bom-ref"], dependsOn: agents.map(({ agentId }) => agentRef(agentId)) },
      ...agents.map(({ agentId }) => ({
        ref: agentRef(agentId),
        dependsOn: Object.entries({ model: models, tool: tools, host: hosts }).flatMap(([kind, things]) =>
          usedBy(agentId, kind, things),
        ),
      })),
    ],
  });
}

function refOf(kind: string, name: string): string {
  return `${kind}:${name}`;
}

function partOf(
  kind: string,
  name: string,
  figures: Readonly<Record<string, number | boolean>>,
): NonNullable<Bom["services"]>[number] {
  const properties = Object.entries({ kind, ...figures }).map(([key, value]) => ({
    name: `gatehouse:${key}`,
    value: String(value),
  }));
  return { "bom-ref": refOf(kind, name), name, properties };
}
