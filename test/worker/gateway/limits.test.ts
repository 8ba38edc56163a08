import { expect, test } from "vitest";
import { OUT_OF_REGION } from "../../stand-ins/model-replies.ts";
import { HARMLESS, inTurn, until } from "../../support/service.ts";
import { bash, GREETING, HELLO, withGateway } from "./support.ts";

const event = (choice) =>
  `data: ${JSON.stringify({ choices: [choice] }).replace('"index":"#"', '"index":#')}\n\n`;
const call = (piece) => event({ delta: { tool_calls: [piece] } });
const FILLER = "x".repeat(100_000);

test.each([
  ["128 tool calls", call({ index: "#", id: "call_#", function: { name: "f" } })],
  ["128 tool calls", call({ id: "call_#", function: { name: "f" } })],
  ["128 choices", event({ index: "#", delta: {} })],
  ["1048576 characters of tool arguments", call({ index: 0, function: { arguments: FILLER } })],
  ["1048576 characters of tool arguments", event({ delta: { function_call: { arguments: FILLER } } })],
  ["64 members", call({ index: 0, "member#": 1 })],
  ["8000000 characters to hold back", event({ delta: {}, finish_reason: FILLER })],
  ["8000000 characters in one event", `data: ${FILLER}`],
  ["8000000 characters in one event", `data: ${FILLER}\n`],
  ["64000000 characters in one stream", `: ${FILLER}\n`],
])("an endless stream is refused and hung up on after %s", async (limit, endless) => {
  const { owner, requests } = await withGateway([{ endless }]);
  const response = await owner.fetch("POST", "/api/gateway", JSON.stringify({ ...GREETING, stream: true }));
  const text = await response.text();
  expect(text).toContain(`The model sent more than ${limit}`);
  expect(text).not.toContain("tool_calls");
  await until("the provider's call to end", async () => (await requests())[0].isClosed);
});

test("an endless reply that is not streamed is refused and hung up on", async () => {
  const { chat, requests } = await withGateway([{ endless: FILLER }]);
  expect(await chat()).toMatchObject({ status: 502, message: expect.stringContaining("8000000 characters") });
  await until("the provider's call to end", async () => (await requests())[0].isClosed);
});

test.each([
  ["too many calls", { calls: Array(129).fill(bash(HARMLESS)) }],
  ["too long arguments", { calls: [["write", "x".repeat(1_048_577)]] }],
  ["a firewall's 403", { status: 403, raw: "<html>Blocked</html>" }],
])("a prompt that provokes %s does not pause the operator's model", async (_, reply) => {
  const { chat, willReply } = await withGateway([reply]);
  expect(await inTurn(5, () => chat())).toMatchObject(Array(5).fill({ status: 502 }));
  await willReply(HELLO);
  expect(await chat()).toHaveProperty("choices");
});

test.each([
  ["the operator's", {}],
  ["the caller's", { "x-model-key": "my-own-key" }],
])("a refusal of the region is not blamed on %s key, and pauses the model", async (_, headers) => {
  const { chat } = await withGateway([OUT_OF_REGION.openai]);
  const errors = await inTurn(6, () => chat(GREETING, headers));
  expect(errors.map(({ status }) => status)).toEqual([502, 502, 502, 502, 502, 503]);
  for (const { message } of errors) expect(message).toContain("not offered in the region");
});
