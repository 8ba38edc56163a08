import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { envWith, HARMLESS, NEEDS_REVIEW, newAccount } from "../../support/service.ts";

/** An agent whose key is cached, and the list of the object methods that its requests call. */
async function watchedAgent() {
  const calls = [];
  const watched = (namespace) => ({
    getByName: (name) =>
      new Proxy(
        {},
        {
          get:
            (_, method) =>
            (...given) => {
              calls.push(method);
              return namespace.getByName(name)[method](...given);
            },
        },
      ),
  });
  const agent = await (await newAccount({ plan: "pro" })).newKey("agent");
  await agent.authorize(HARMLESS);
  const bindings = envWith({ ACCOUNT: watched(env.ACCOUNT), ADDRESS_LIMITER: watched(env.ADDRESS_LIMITER) });
  return { agent: agent.with({ env: bindings }), calls };
}

test("a warm decision makes two object calls", async () => {
  const { agent, calls } = await watchedAgent();
  await agent.ok("POST", "/api/authorize", { action: HARMLESS }, { "Idempotency-Key": "once" });
  expect(calls).toEqual(["take", "commit"]);
});

test.each([HARMLESS, NEEDS_REVIEW])(
  "a hooked call and its result make four, the first of a session too: $command",
  async ({ command }) => {
    const { agent, calls } = await watchedAgent();
    const call = { session_id: "one", tool_name: "Bash", tool_input: { command } };
    await agent.ok("POST", "/api/hooks/claude-code", { ...call, hook_event_name: "PreToolUse" });
    await agent.ok("POST", "/api/hooks/claude-code", {
      ...call,
      hook_event_name: "PostToolUse",
      tool_response: "Done. ".repeat(2000),
    });
    expect(calls).toEqual(["read", "commit", "read", "commit"]);
  },
);
