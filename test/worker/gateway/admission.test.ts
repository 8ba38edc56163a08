import OpenAI from "openai";
import { expect, test, vi } from "vitest";
import { ProviderCall } from "../../../src/features/gateway/provider-call.ts";
import { expectError } from "../../support/client.ts";
import { HARMLESS, inTurn, setClock } from "../../support/service.ts";
import { bash, chatOf, GREETING, HELLO, user, withGateway } from "./support.ts";

const OWN_KEY = { "x-model-key": "my-own-key" };

test.each([
  [{}, "messages"],
  [chatOf(), "messages"],
  [chatOf(user({ text: "Hello." })), "messages"],
  [{ ...GREETING, stream: "yes" }, "stream"],
])("%j is refused with the field's name", async (body, field) => {
  const { chat } = await withGateway([HELLO]);
  const error = await chat(body);
  expect(error).toBeInstanceOf(OpenAI.BadRequestError);
  expect(error.message).toContain(field);
});

test("a wrong key is told so in OpenAI's format", async () => {
  const { chat } = await withGateway([HELLO]);
  const error = await chat(GREETING, { authorization: "Bearer wrong" });
  expect(error).toMatchObject({ status: 401, code: "UNAUTHORIZED", message: expect.stringContaining("key") });
});

test("a key that is bound to an agent cannot name another", async () => {
  const { owner } = await withGateway([HELLO]);
  const agent = await owner.newKey("agent", { agentId: "bot" });
  expectError(await agent.post("/api/gateway", GREETING, { "x-agent-id": "other" }), 403, "FORBIDDEN");
});

test("calls draw no quota, and are refused once it is spent", async () => {
  const { owner, chat, requests } = await withGateway([{ calls: [bash(HARMLESS)] }], { plan: "free" });
  await chat(GREETING, OWN_KEY);
  const { used, included } = await owner.read("/api/usage/summary");
  expect(used).toBe(0);

  await inTurn(included, () => owner.authorize(HARMLESS));
  expect(await chat(GREETING, OWN_KEY)).toMatchObject({ status: 402, code: "PLAN_LIMIT_EXCEEDED" });
  expect(await requests()).toHaveLength(1);
});

// The windows are a tenth of their size here.
test.each([
  ["a Free key", "free", 6, false],
  ["a paid key", "business", 50, false],
  ["an address", "business", 10, true],
])("the two paths share the window of %s, and a call counts once", async (_, plan, limit, isOneAddress) => {
  setClock(Date.now());
  const settings = { plan, SERVICE_RATE_LIMIT_MULTIPLIER: "0.1" };
  const { owner, requests } = await withGateway([{ calls: [bash(HARMLESS)] }], settings);
  const network = `2001:db8:${crypto.randomUUID().slice(0, 4)}`;
  const answers = await inTurn(limit + 1, (index) => {
    const client = owner.with({ address: `${network}:${isOneAddress ? 0 : index}::1` });
    return client.post(index % 2 ? "/api/gateway" : "/api/gateway/chat/completions", GREETING, OWN_KEY);
  });
  expect(answers.map(({ status }) => status)).toEqual([...Array(limit).fill(200), 429]);
  expect(answers[limit].headers.get("x-ratelimit-limit")).toBe(String(limit));
  expect(await requests()).toHaveLength(limit);
});

test("tokens are recorded although the key is revoked while the model answers", async () => {
  const { owner } = await withGateway([HELLO]);
  const agent = await owner.newKey("agent");
  const send = ProviderCall.prototype.send;
  vi.spyOn(ProviderCall.prototype, "send").mockImplementationOnce(async function () {
    await owner.ok("DELETE", `/api/keys/${agent.keyId}`);
    return send.call(this);
  });
  await agent.post("/api/gateway", GREETING);
  expect((await owner.read("/api/logs?kind=gateway")).entries).toMatchObject([{ actor: agent.keyId }]);
});
