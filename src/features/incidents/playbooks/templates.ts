import * as z from "zod";
import { definitionSchema } from "./schemas.ts";

export const templateSchema = definitionSchema.extend({ id: z.string(), description: z.string() });

export const TEMPLATES: readonly z.output<typeof templateSchema>[] = [
  {
    id: "contain-breach",
    name: "Stop an agent that breaks its contract",
    description: "Stops the agent first, and then raises the contract's incident to P1.",
    trigger: "contract.violation",
    steps: [{ type: "stop_agent" }, { type: "escalate", priority: "P1" }],
  },
  {
    id: "contain-campaign",
    name: "Contain a campaign",
    description:
      "Stops every agent that is in the campaign or joins it, tightens the tolerance, and raises a P0.",
    trigger: "attack.campaign_detected",
    steps: [{ type: "stop_agent" }, { type: "tighten_tolerance" }, { type: "escalate", priority: "P0" }],
  },
  {
    id: "stop-attacker",
    name: "Stop an agent that keeps trying",
    description: "Stops an agent that is denied one dangerous action after another, and raises a P1.",
    trigger: "attack.repeated_attempts",
    steps: [{ type: "stop_agent" }, { type: "escalate", priority: "P1" }],
  },
  {
    id: "stop-runaway",
    name: "Stop a runaway agent",
    description: "Stops an agent whose traffic spikes above its baseline, and opens an incident.",
    trigger: "anomaly.spike",
    steps: [{ type: "stop_agent" }, { type: "open_incident" }],
  },
  {
    id: "track-anomalies",
    name: "Track anomalies",
    description: "Keeps one P3 incident for each agent that departs from its past. It stops nothing.",
    trigger: "anomaly.detected",
    steps: [{ type: "open_incident", priority: "P3" }],
  },
  {
    id: "meet-new-pattern",
    name: "Be stricter after a new pattern",
    description: "Opens an incident, and sends more actions to review while no policy covers the pattern.",
    trigger: "zero_day.discovered",
    steps: [{ type: "open_incident" }, { type: "tighten_tolerance" }],
  },
  {
    id: "investigate-regression",
    name: "Investigate a scan that got worse",
    description: "Opens a P2 incident when a scan does worse than the one before it.",
    trigger: "drift.regression",
    steps: [{ type: "open_incident", priority: "P2" }],
  },
];
