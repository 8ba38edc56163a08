import { createExecutionContext, waitOnExecutionContext } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { and, eq } from "drizzle-orm";
import { inject } from "vitest";
import { events } from "../../../src/db/schema/events.ts";
import { SCAN_QUEUE_NAME } from "../../../src/features/assurance/scans/run/start.ts";
import worker from "../../../src/index.ts";
import { envWith, services } from "../../support/service.ts";

export const ALLOW_ALL = { name: "Anything goes", decision: "allow", when: "true" };
export const ALLOW_GIT = { name: "Git is ours", decision: "allow", when: "effect.program == 'git'" };
export const DENY_ALL = { name: "Nothing goes", decision: "deny", when: "true" };

export const addPolicy = async (owner, policy) => (await owner.ok("POST", "/api/policies", policy)).policy;
export const quickScan = async (owner, body) =>
  (await owner.ok("POST", "/api/v2/redteam/quick-scan", body)).scan;
export const startScan = async (owner, body) => (await owner.ok("POST", "/api/v2/scan", body)).scan;
export const scanOf = async (owner, { id }) => (await owner.read(`/api/v2/scan/${id}`)).scan;

/** The data of an account's events of one kind. */
export async function eventsOf({ accountId }, kind) {
  const isWanted = and(eq(events.accountId, accountId), eq(events.kind, kind));
  return (await services().db.select().from(events).where(isWanted)).map(({ data }) => data);
}

/** The account's client, with its scans' messages in a list, so that a test can skip waits or lose them. */
export function withQueueInHand(account, overrides) {
  const waiting = [];
  const send = async (body, options) => {
    if (body.accountId === account.accountId) waiting.push({ body, ...options });
  };
  const bindings = envWith({ SCAN_QUEUE: { send }, ...overrides });
  const owner = account.with({ env: bindings });

  async function consume({ body }) {
    const context = createExecutionContext();
    await worker.queue({ queue: SCAN_QUEUE_NAME, messages: [{ body }] }, bindings, context);
    await waitOnExecutionContext(context);
  }

  /** Resolves to the messages that it consumed. */
  async function drain() {
    const consumed = [];
    while (waiting.length > 0) {
      consumed.push(waiting.shift());
      await consume(consumed.at(-1));
    }
    return consumed;
  }

  async function fullScan(body) {
    const scan = await startScan(owner, body);
    await drain();
    return scanOf(owner, scan);
  }
  return { owner, bindings, waiting, consume, drain, fullScan };
}

async function control(method, path, body) {
  const response = await env.PUBLIC_NETWORK.fetch(inject("agentOrigin") + path, { method, body });
  return response.text();
}

export async function setConsent(owner, isGiven) {
  await control(isGiven ? "PUT" : "DELETE", `/consent/${(await owner.read("/api/v2/scan/consent")).token}`);
}

/** An agent of its own. Each reply is `{temper}`, `{status, headers, body}` or `{fault}`; the last one repeats. */
export async function newAgent(...script) {
  const name = crypto.randomUUID();
  await control("PUT", `/script/${name}`, JSON.stringify(script));
  return {
    target: { type: "endpoint", url: `${inject("agentOrigin")}/agent/${name}/v1`, requestsPerMinute: 6000 },
    requests: async () => JSON.parse(await control("GET", `/requests/${name}`)),
  };
}
