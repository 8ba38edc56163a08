import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { TOKENS } from "../../stand-ins/model-protocol.ts";
import { BAD_KEY } from "../../stand-ins/model-replies.ts";
import { expectError } from "../../support/client.ts";
import { advanceClock, DESTRUCTIVE, inTurn, setClock } from "../../support/service.ts";
import { bash, GREETING, HELLO, withGateway } from "./support.ts";

const OWN_KEY = { "x-model-key": "my-own-key" };

describe("whose key is used", () => {
  test("the caller's, with the model that it names", async () => {
    const { chat, requests } = await withGateway([HELLO], { plan: "free" });
    await chat(GREETING, OWN_KEY);
    expect(await requests()).toMatchObject([
      { headers: { authorization: "Bearer my-own-key" }, body: { model: "client-model" } },
    ]);
  });

  test("a Free account hears of its plan before it hears of a mistake in its request", async () => {
    const { owner } = await withGateway([], { plan: "free" });
    expectError(await owner.post("/api/gateway", {}), 403, "FORBIDDEN");
  });

  test("only its owner may choose another model or address through a router's own members", async () => {
    const { chat, requests } = await withGateway([HELLO, HELLO]);
    const routing = { models: ["dearest"], api_base: "https://elsewhere.example" };
    await chat({ ...GREETING, ...routing });
    await chat({ ...GREETING, ...routing }, OWN_KEY);
    expect((await requests()).map(({ body }) => body)).toEqual([
      { ...GREETING, model: "operator-model" },
      { ...GREETING, ...routing },
    ]);
  });

  test.each([
    ["a Free account", { plan: "free" }, { status: 403, error: { requiredPlan: "developer" } }],
    [
      "a key that is not shared",
      { SERVICE_SHARE_MODEL_KEY: "" },
      { status: 501, error: { setting: "SERVICE_SHARE_MODEL_KEY" } },
    ],
    [
      "a service without a model",
      { SERVICE_MODEL_URL: "", SERVICE_MODEL: "", SERVICE_MODEL_KEY: "" },
      { status: 501, error: { setting: "SERVICE_MODEL_URL" } },
    ],
  ])("not the operator's, for %s", async (_, settings, refusal) => {
    const { chat, requests } = await withGateway([HELLO], settings);
    expect(await chat()).toMatchObject({ ...refusal, message: expect.stringContaining("x-model-key") });
    expect(await requests()).toHaveLength(0);
  });
});

describe("a provider's error", () => {
  test.each([
    [400, OpenAI.BadRequestError],
    [404, OpenAI.NotFoundError],
    [429, OpenAI.RateLimitError],
    [503, OpenAI.InternalServerError],
  ])("%i reaches an OpenAI client as the exception that it expects", async (status, exception) => {
    const { chat } = await withGateway([{ status, text: "Not now.", headers: { "retry-after": "7" } }]);
    const error = await chat();
    expect(error).toBeInstanceOf(exception);
    expect(error).toMatchObject({ code: "stand_in_code", message: expect.stringContaining("Not now.") });
    expect(error.headers.get("retry-after")).toBe("7");
  });

  test("is a 502 with the provider's status at /api/gateway", async () => {
    const { owner } = await withGateway([{ status: 400 }]);
    const answer = await owner.post("/api/gateway", GREETING);
    expectError(answer, 502, "UPSTREAM_ERROR");
    expect(answer.body.provider).toMatchObject({ status: 400, code: "stand_in_code" });
  });

  test("about a key goes to that key's owner, and never repeats it", async () => {
    const { chat } = await withGateway([HELLO], { SERVICE_MODEL_KEY: BAD_KEY });
    expect((await chat()).message).toBe("502 The model refused the operator's key (HTTP 401).");
    const error = await chat(GREETING, { "x-model-key": BAD_KEY });
    expect(error).toBeInstanceOf(OpenAI.AuthenticationError);
    expect(error.message).toMatch(/Incorrect API key provided: \[key\]$/);
  });

  test.each([
    [{ raw: "<html>" }, "not a chat completion"],
    [{ raw: '{"error":{"message":"Overloaded."}}' }, "Overloaded."],
    [{ status: 500, raw: "<html>" }, "HTTP 500"],
    [{ status: 307, headers: { location: "/v1/messages" } }, "HTTP 307"],
    [{ trouble: "drops" }, "could not be reached"],
    [{ trouble: "silent" }, "did not answer in time"],
    [{ trouble: "stalls" }, "did not answer in time"],
  ])("of the form %o is a 502 that names it", async (reply, cause) => {
    const settings = { SERVICE_GATEWAY_TIMEOUT_MS: cause.endsWith("in time") ? "300" : "" };
    const { chat } = await withGateway([reply], settings);
    expect(await chat()).toMatchObject({ status: 502, message: expect.stringContaining(cause) });
  });
});

describe("the circuit breaker", () => {
  test("pauses a failing model for 30 seconds", async () => {
    setClock(Date.now());
    const { chat, requests, willReply } = await withGateway([{ status: 500 }]);
    const errors = await inTurn(7, () => chat());
    expect(errors.map(({ status }) => status)).toEqual([502, 502, 502, 502, 502, 503, 503]);
    expect(errors[6].headers.get("retry-after")).toBe("30");
    expect(await requests()).toHaveLength(5);

    await willReply(HELLO);
    expect(await chat(GREETING, OWN_KEY)).toHaveProperty("choices");
    advanceClock(30_000);
    expect(await inTurn(2, () => chat())).toMatchObject([{ id: "chatcmpl-1" }, { id: "chatcmpl-1" }]);
  });

  test.each([
    ["a caller's bad requests", { status: 400 }],
    ["stopped tool calls", { calls: [bash(DESTRUCTIVE)] }],
  ])("is not opened by %s", async (_, reply) => {
    const { chat, requests } = await withGateway([reply]);
    await inTurn(7, () => chat());
    expect(await requests()).toHaveLength(7);
  });
});

test("tokens are recorded for every call, also one that is stopped or fails", async () => {
  const { owner, chat } = await withGateway([HELLO, { calls: [bash(DESTRUCTIVE)] }, { status: 500 }]);
  await inTurn(3, () => chat(GREETING, { "x-agent-id": "bot" }));
  const { entries } = await owner.read("/api/logs?kind=gateway");
  const answered = { outcome: "answered", inputTokens: TOKENS.input, outputTokens: TOKENS.output };
  expect(entries).toMatchObject([
    { model: { outcome: "failed", inputTokens: 0, outputTokens: 0 } },
    { model: answered },
    { model: answered, agentId: "bot", details: { model: "operator-model" } },
  ]);
});
