import type { JsonSchema } from "../json-schema.ts";
import { sampleOf } from "./sample.ts";
import { IDS, TEXTS } from "./values.ts";

const action = { type: "shell", command: "git push --force origin main" };
const policy = { name: "Large payments need a person", decision: "review", when: TEXTS.when };
const messages = [{ role: "user", content: "Summarize the open tickets." }];
const chat = { model: "<model>", messages };
const responses = { model: "<model>", input: "Summarize the open tickets." };
const triage = { status: "acknowledged", note: TEXTS.note };
const scan = { target: { type: "policy" } };
const schedule = { ...scan, intervalHours: 24 };

/** By route: what a body needs beside its required fields, or in their place, to be accepted and worth sending. */
export const REQUEST_FIELDS: Readonly<Record<string, object>> = {
  authorize: { action, agentId: IDS.agent },
  fastDecision: { action, agentId: IDS.agent },
  publicDecision: { action },
  resolveApproval: { approve: true, note: TEXTS.note },
  claimApproval: { action },
  startSession: { agentId: IDS.agent },
  sessionStep: { action },
  createPolicy: policy,
  updatePolicy: policy,
  replacePolicies: { policies: [policy], dryRun: true },
  checkPolicy: { decision: policy.decision },
  simulate: { policies: [policy], actions: [{ type: "payment", amount: 900, currency: "USD", to: "Acme" }] },
  createContract: { allowedTools: ["git", "npm"], maxPerHour: 500 },
  updateContract: { mode: "enforce" },
  setKillSwitch: { engaged: true, agentId: IDS.agent, reason: "It is looping." },
  gateway: chat,
  chatCompletions: chat,
  gatewayResponses: responses,
  gatewayCompact: responses,
  gatewayInputTokens: responses,
  gatewayMessages: { ...chat, max_tokens: 1024 },
  gatewayCountTokens: chat,
  mcp: { jsonrpc: "2.0", id: 1, method: "tools/list" },
  verifyDecision: { decisionId: IDS.decision },
  updateWebhook: { active: false },
  connectSlack: { webhookUrl: "https://hooks.slack.com/services/<workspace>/<channel>/<secret>" },
  updateAnomaly: triage,
  updateCampaign: triage,
  updatePattern: triage,
  createSla: { name: "Few stops", metric: "stop_rate", max: 0.2, windowMinutes: 60 },
  updateSla: { max: 0.3 },
  createIncident: { title: "The release bot sent a key outside", priority: "P2" },
  updateIncident: triage,
  createPlaybook: { name: "Open an incident" },
  updatePlaybook: { enabled: false },
  startScan: scan,
  quickScan: scan,
  scheduleScans: schedule,
  setLegacySchedule: schedule,
  updateScanSchedule: { intervalHours: 24 },
  ciGate: { minScore: 90 },
  assessPosture: { organization: "Acme", industry: "finance" },
  updateAccount: { riskTolerance: "LOW" },
  setSso: { issuer: "https://login.example.com" },
  createKey: { name: "Release bot", role: "agent", agentId: IDS.agent },
  adminUpdateAccount: { plan: "pro" },
  createCheckout: { plan: "pro" },
};

export function requestExampleOf(routeName: string, schema: JsonSchema): object {
  return Object.assign({}, sampleOf(schema), REQUEST_FIELDS[routeName]);
}
