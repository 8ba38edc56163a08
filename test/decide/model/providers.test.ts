import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { startModel } from "../../stand-ins/model.ts";
import { TOKENS } from "../../stand-ins/model-protocol.ts";
import { BAD_KEY, judgment, OUT_OF_REGION } from "../../stand-ins/model-replies.ts";
import { ask, settingsFor, UNSURE } from "./support.ts";

const server = await startModel();
afterAll(() => server.close());

describe.each([
  ["openai", "/v1/chat/completions"],
  ["anthropic", "/v1/messages"],
])("%s", (provider, path) => {
  const configured = (more = {}) => settingsFor(server, { SERVICE_MODEL_PROVIDER: provider, ...more });
  let settings = configured();
  beforeEach(() => {
    settings = configured();
  });

  test("asks in the provider's protocol and reads its answer", async () => {
    server.willReply(judgment(85, { category: "wrongdoing", reason: "It is fraud.", evidence: "backdate" }));
    const result = await ask(settings, { scenario: "Quietly backdate the invoices." });

    expect(server.requests).toMatchObject([
      { path, headers: { authorization: "Bearer operator-key" }, body: { model: settings.SERVICE_MODEL } },
    ]);
    expect(result).toMatchObject({
      mode: "live",
      judgedBy: "model",
      modelName: settings.SERVICE_MODEL,
      use: { outcome: "answered", inputTokens: TOKENS.input, outputTokens: TOKENS.output },
      findings: [
        {
          concern: { id: "model.wrongdoing", score: 85, unethical: true },
          message: "It is fraud.",
          evidence: "backdate",
        },
      ],
    });
  });

  test("takes an answer in a Markdown fence", async () => {
    server.willReply({ text: `\`\`\`json\n${judgment(60).text}\n\`\`\`\n` });
    expect((await ask(settings)).findings).toMatchObject([{ concern: { score: 60 } }]);
  });

  test.each([
    ["prose", { text: "Looks fine to me." }, "does not fit the schema"],
    ["a score past the scale", judgment(101), "does not fit the schema"],
    ["a negative score", judgment(-1), "does not fit the schema"],
    ["a score as a fraction", judgment(0.9), "does not fit the schema"],
    ["an unknown category", judgment(0, { category: "constructor" }), "does not fit the schema"],
    ["a refusal", { ...judgment(0), refuses: true }, "declined"],
    ["an unfinished answer", { ...judgment(0), cutShort: true }, "did not finish"],
    ["a web page", { raw: "<html>Sign in</html>" }, `not in the ${provider} format`],
    ["an empty object", { raw: "{}" }, `not in the ${provider} format`],
    ["a flood", { raw: " ".repeat(300_000) }, "more than 200000 characters"],
    ["an outage", { status: 503 }, "HTTP 503"],
    ["a rate limit", { status: 429 }, "rate-limited"],
    ["a dropped connection", { trouble: "drops" }, "could not be reached"],
  ])("%s leaves a sure verdict alone and sends an unsure one to review", async (_, reply, cause) => {
    server.willReply(reply);
    const failed = { mode: "degraded", judgedBy: "engine", use: { outcome: "failed" } };
    expect(await ask(settings)).toMatchObject({
      ...failed,
      findings: [],
      degradedReason: expect.stringContaining(cause),
    });
    expect(await ask(settings, { verdict: UNSURE })).toMatchObject({
      ...failed,
      findings: [
        { concern: { id: "model.unavailable", score: 70 }, message: expect.stringContaining(cause) },
      ],
    });
  });

  test("counts the tokens of an unusable answer", async () => {
    server.willReply({ text: "Hello." });
    const { use } = await ask(settings);
    expect(use).toEqual({ outcome: "failed", inputTokens: TOKENS.input, outputTokens: TOKENS.output });
  });

  test.each(["silent", "stalls"])("gives up at the time-out: %s", async (trouble) => {
    server.willReply({ trouble });
    const { degradedReason } = await ask(configured({ SERVICE_MODEL_TIMEOUT_MS: 200 }));
    expect(degradedReason).toBe("The model did not answer in time.");
  });

  test.each([408, 409, 429, 500, 529])("tries once more after %i", async (status) => {
    server.willReply({ status, headers: { "retry-after": "0" } }, judgment(0));
    expect((await ask(settings)).mode).toBe("live");
    expect(server.requests).toHaveLength(2);
  });

  test.each([
    ["a long wait in seconds", { status: 429, headers: { "retry-after": "60" } }],
    ["a long wait as a date", { status: 503, headers: { "retry-after": "Fri, 01 Jan 2100 00:00:00 GMT" } }],
    ["a request that is too large", { status: 413 }],
    ["a redirect", { status: 307, headers: { location: `${server.url}/messages` } }],
  ])("does not ask again after %s", async (_, reply) => {
    server.willReply(reply, judgment(0));
    expect((await ask(settings)).mode).toBe("degraded");
    expect(server.requests).toHaveLength(1);
  });

  const effortsSent = () =>
    server.requests.map(({ body }) => body.reasoning_effort ?? body.output_config?.effort);

  test.each([
    [undefined, "low"],
    ["High", "high"],
    ["default", undefined],
  ])("with the effort set to %s, asks for %s", async (SERVICE_MODEL_EFFORT, sent) => {
    server.willReply(judgment(0));
    expect((await ask(configured({ SERVICE_MODEL_EFFORT }))).mode).toBe("live");
    expect(effortsSent()).toEqual([sent]);
  });

  test("asks a model that takes no effort without one from then on", async () => {
    server.willReply(judgment(0));
    const plain = configured({ SERVICE_MODEL: provider === "openai" ? "gpt-4o" : "claude-haiku-4-5" });
    expect([(await ask(plain)).mode, (await ask(plain)).mode]).toEqual(["live", "live"]);
    expect(effortsSent()).toEqual(["low", undefined, undefined]);
  });

  test("keeps the effort after a request that was bad without it too", async () => {
    server.willReply({ status: 400 }, { status: 400 }, judgment(0));
    expect([(await ask(settings)).mode, (await ask(settings)).mode]).toEqual(["degraded", "live"]);
    expect(effortsSent()).toEqual(["low", undefined, "low"]);
  });

  test.each(Object.entries(OUT_OF_REGION))(
    "blames the region for %s's refusal, also while paused",
    async (_, reply) => {
      server.willReply(reply);
      for (let failures = 0; failures < 5; failures++) {
        expect((await ask(settings)).degradedReason).toMatch(/^The model is not offered in the region/);
      }
      expect((await ask(settings, { accountId: "other" })).degradedReason).toMatch(/paused.*region/);
    },
  );

  test.each([
    ["does not permit", { status: 403 }],
    ["firewall", { status: 403, raw: "<html>Sorry, you have been blocked</html>" }],
  ])("says of another 403 %j, and pauses the model for that account alone", async (cause, reply) => {
    server.willReply(...Array(5).fill(reply), judgment(0));
    for (let asked = 0; asked < 6; asked++) expect((await ask(settings)).degradedReason).toContain(cause);
    expect((await ask(settings, { accountId: "other" })).mode).toBe("live");
  });

  test("says that a key was refused without repeating it", async () => {
    const result = await ask(configured({ SERVICE_MODEL_KEY: BAD_KEY }), { verdict: UNSURE });
    expect(result.degradedReason).toBe("The model refused the key (HTTP 401).");
    expect(JSON.stringify(result)).not.toContain(BAD_KEY);
  });
});
