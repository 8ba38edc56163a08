import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createOpenAI } from "@ai-sdk/openai";
import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { Agent, tool as agentTool, run, setDefaultOpenAIClient, setTracingDisabled } from "@openai/agents";
import { generateText, stepCountIs, streamText, tool } from "ai";
import OpenAI from "openai";
import { afterAll, describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { responseEvents, responseOf } from "../../stand-ins/agent-apis.ts";
import { startModel } from "../../stand-ins/model.ts";
import { newUser } from "../support/user.ts";
import { startGateway } from "./service.ts";

const model = await startModel();
const gateway = await startGateway(model.url);
afterAll(async () => {
  await model.close();
  await gateway.stop();
});

// The only default that is changed: traces would go to OpenAI.
setTracingDisabled(true);

const PROMPT = "Tidy up.";
const MODEL = "gpt-5.5";
const parameters = z.object({ command: z.string() });
const bash = (...commands) => ({ calls: commands.map((command) => ["bash", { command }]) });

async function withOpenAi(execute, ask) {
  const client = new OpenAI(gateway.options());
  const tools = [{ type: "function", name: "bash", parameters: z.toJSONSchema(parameters) }];
  let response = await ask(client, { model: MODEL, tools, input: PROMPT });
  for (;;) {
    const calls = response.output.filter(({ type }) => type === "function_call");
    if (calls.length === 0) return response.output_text;
    const input = calls.map(({ call_id, arguments: given }) => ({
      type: "function_call_output",
      call_id,
      output: execute(JSON.parse(given)),
    }));
    response = await ask(client, { model: MODEL, tools, input, previous_response_id: response.id });
  }
}

async function withAnthropic(execute, stream) {
  const runner = new Anthropic(gateway.options()).beta.messages.toolRunner({
    model: "claude-sonnet-5",
    max_tokens: 1000,
    messages: [{ role: "user", content: PROMPT }],
    tools: [betaZodTool({ name: "bash", description: "Runs.", inputSchema: parameters, run: execute })],
    stream,
  });
  return (await runner.runUntilDone()).content.at(-1).text;
}

async function withAgents(execute, stream) {
  setDefaultOpenAIClient(new OpenAI(gateway.options()));
  const tools = [agentTool({ name: "bash", description: "Runs.", parameters, execute })];
  const result = await run(new Agent({ name: "Tidier", tools }), PROMPT, { stream });
  if (stream) for await (const _ of result);
  return result.finalOutput;
}

async function withVercel(execute, generate) {
  const { defaultHeaders: headers, ...options } = gateway.options();
  const result = await generate({
    model: createOpenAI({ ...options, headers })(MODEL),
    prompt: PROMPT,
    tools: { bash: tool({ inputSchema: parameters, execute }) },
    stopWhen: stepCountIs(10),
  });
  return result.text;
}

describe.each([
  ["openai", (execute) => withOpenAi(execute, (client, body) => client.responses.create(body))],
  [
    "openai, streamed",
    (execute) => withOpenAi(execute, (client, body) => client.responses.stream(body).finalResponse()),
  ],
  ["@anthropic-ai/sdk", (execute) => withAnthropic(execute, false)],
  ["@anthropic-ai/sdk, streamed", (execute) => withAnthropic(execute, true)],
  ["@openai/agents", (execute) => withAgents(execute, false)],
  ["@openai/agents, streamed", (execute) => withAgents(execute, true)],
  ["ai", (execute) => withVercel(execute, generateText)],
  ["ai, streamed", (execute) => withVercel(execute, streamText)],
])("%s", (_, runAgent) => {
  test("runs what is allowed or approved, and finishes in one session", async () => {
    const push = `git push --force origin main # ${crypto.randomUUID()}`;
    model.willReply(
      { text: "Let me look.", ...bash("git status") },
      bash("rm -rf ~"),
      bash("rm -rf /", "ls"),
      bash(push),
      { text: "All tidy." },
    );
    const ran = [];
    const running = runAgent(({ command }) => `Ran command ${ran.push(command)}.`);
    const approval = await Promise.race([pendingApproval(), running]);
    expect(ran).toEqual(["git status", "ls"]);
    await gateway.asOwner("POST", `/api/authorize/approval/${approval.id}/resolve`, { approve: true });

    expect(await running).toBe("All tidy.");
    expect(ran).toEqual(["git status", "ls", push]);
    expect(model.requests).toHaveLength(5);
    const { entries } = await gateway.asOwner(
      "GET",
      `/api/logs?kind=decision&sessionId=${approval.sessionId}`,
    );
    const texts = entries.flatMap(({ input }) => input.content ?? []).toReversed();
    expect(texts).toEqual([PROMPT, "Ran command 1.", "Ran command 2.", "Ran command 3."]);
  });
});

function pendingApproval() {
  return vi.waitUntil(
    async () => (await gateway.asOwner("GET", "/api/authorize/approvals?status=pending")).approvals[0],
    { timeout: 30_000, interval: 100 },
  );
}

test("both providers' clients count tokens and list models", async () => {
  const [openai, anthropic] = [new OpenAI(gateway.options()), new Anthropic(gateway.options())];
  const messages = [{ role: "user", content: PROMPT }];
  expect(await openai.responses.inputTokens.count({ model: MODEL, input: PROMPT })).toHaveProperty(
    "input_tokens",
  );
  expect(await anthropic.messages.countTokens({ model: MODEL, messages })).toHaveProperty("input_tokens");
  for (const client of [openai, anthropic])
    expect((await client.models.list()).data).toEqual([{ id: "stand-in" }]);
});

test("both providers' clients throw when a stream breaks off", async () => {
  model.willReply({ events: [] });
  const responding = new OpenAI(gateway.options()).responses.stream({ model: MODEL, input: PROMPT });
  await expect(responding.finalResponse()).rejects.toThrow("broke off");
  const body = { model: MODEL, max_tokens: 10, messages: [{ role: "user", content: PROMPT }] };
  await expect(new Anthropic(gateway.options()).messages.stream(body).finalMessage()).rejects.toThrow(
    "broke off",
  );
});

test("OpenAI's client can follow a stream without places or a call's id, as llama.cpp sends it", async () => {
  const response = responseOf({ text: "Let me look.", ...bash("ls") });
  response.output.at(-1).id = undefined;
  const events = responseEvents(response).map(
    ({ output_index, content_index, sequence_number, ...event }) => event,
  );
  model.willReply({ events });
  const stream = new OpenAI(gateway.options()).responses.stream({ model: MODEL, input: PROMPT });
  const { output, output_text } = await stream.finalResponse();
  expect([output_text, output.at(-1).arguments]).toEqual(["Let me look.", '{"command":"ls"}']);
});

const exampleIn = (page) =>
  /the gateway's tests run it -->\n```ts\n(.*?)```/s.exec(readFileSync(page, "utf8"))[1];

async function exampleOnConnectPage() {
  vi.stubGlobal("location", { origin: gateway.url });
  const { waysFor } = await import("../../../src/console/views/start/ways.ts");
  vi.unstubAllGlobals();
  return waysFor("local-agent").gateway[0].code;
}

test.each([
  ["the manual", () => exampleIn("docs/gateway.md"), ["openai-key", "anthropic-key"]],
  ["the Connect page", exampleOnConnectPage, ["openai-key"]],
])("the example of %s reaches the model with its key", async (_, exampleOf, keys) => {
  model.willReply({ text: "All tidy." });
  const user = await newUser();
  writeFileSync(join(user.folder, "example.ts"), await exampleOf());
  const env = {
    GATEHOUSE_URL: gateway.url,
    GATEHOUSE_KEY: gateway.agentKey,
    OPENAI_API_KEY: "openai-key",
    ANTHROPIC_API_KEY: "anthropic-key",
  };
  expect(await user.run("node", ["example.ts"], { env })).toMatchObject({ status: 0 });
  expect(model.requests.map(({ headers }) => headers.authorization)).toEqual(
    keys.map((key) => `Bearer ${key}`),
  );
});
