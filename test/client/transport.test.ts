import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { createClient } from "../../src/client/index.ts";

const action = { type: "shell", command: "ls" };

const json =
  (status, body, headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end(JSON.stringify(body));
const refusal = (status, error, headers) => json(status, { ok: false, error, message: "No." }, headers);
const allow = json(200, { ok: true, decision: "allow", allowed: true });
const drop = (response) => response.destroy();
const stall = (response) => response.writeHead(200).write("{");

afterEach(() => vi.useRealTimers());

/** A client of a server that gives these replies in turn, and then the last again. */
async function facing(replies, options = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    requests.push({ method, url, headers, body: await text(request) });
    replies[Math.min(requests.length, replies.length) - 1](response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${server.address().port}/prefix/`;
  return { requests, client: createClient({ baseUrl, apiKey: " key\n", ...options }) };
}

test("a bigint is sent as a number, and a long integer in an answer is one", async () => {
  const { client, requests } = await facing([
    (response) => response.end('{"ids": [1, 1234567890123456789]}'),
  ]);
  const answer = await client.authorize({ action: { type: "ban", id: 1234567890123456789n } });
  expect(requests[0].body).toBe('{"action":{"type":"ban","id":1234567890123456789}}');
  expect(answer.ids).toEqual([1, 1234567890123456789n]);
});

test("each field goes where its route reads it", async () => {
  const { client, requests } = await facing([allow]);
  await client.resolveApproval({ id: "a/b?c", approve: true });
  await client.listLogs({ q: "a&b=c", agentId: undefined, from: new Date(0), limit: 5 });
  await client.ciGate({ format: "sarif", minScore: 0 });
  await client.eraseCustomer({ customerId: "acme" });
  expect(requests.map(({ method, url, body }) => `${method} ${url} ${body}`)).toEqual([
    'POST /prefix/api/authorize/approval/a%2Fb%3Fc/resolve {"approve":true}',
    "GET /prefix/api/logs?q=a%26b%3Dc&from=1970-01-01T00%3A00%3A00.000Z&limit=5 ",
    'POST /prefix/api/v2/ci/gate?format=sarif {"minScore":0}',
    "DELETE /prefix/api/logs?customerId=acme ",
  ]);
  expect(requests[0].headers).toMatchObject({ "x-api-key": "key", "api-version": "2026-03-13" });
});

test.each(["", ".", "..", undefined])("the id %j reaches no other route", async (id) => {
  const { client, requests } = await facing([allow]);
  await expect(client.deletePolicy({ id })).rejects.toThrow("id must be an id");
  expect(requests).toEqual([]);
});

test("a decision comes uncompressed, and a page of the log need not", async () => {
  const { client, requests } = await facing([allow, allow]);
  await client.authorize({ action });
  await client.listLogs();
  const encodings = requests.map(({ headers }) => headers["accept-encoding"]);
  expect(encodings).toEqual(["identity", expect.stringContaining("gzip")]);
});

test("a decision's retries share an idempotency key, and the next call has its own", async () => {
  const { client, requests } = await facing([drop, refusal(503, "UNAVAILABLE"), allow]);
  await client.authorize({ action });
  await client.authorize({ action });
  await client.authorize({ action }, { idempotencyKey: "mine" });
  const [first, ...others] = requests.map(({ headers }) => headers["idempotency-key"]);
  expect(others).toEqual([first, first, expect.not.stringContaining(first), "mine"]);
});

test.each([
  ["a lost answer", drop, "UNREACHABLE"],
  ["a fault", refusal(500, "INTERNAL_ERROR"), "INTERNAL_ERROR"],
])("a change that might be made twice is not repeated after %s", async (_name, reply, code) => {
  const { client, requests } = await facing([reply, allow]);
  await expect(client.createKey({ name: "A", role: "agent" })).rejects.toMatchObject({ code });
  expect(requests).toHaveLength(1);
});

test.each(["30", "Thu, 01 Jan 2026 00:00:30 GMT"])("Retry-After: %s is waited out", async (wait) => {
  vi.useFakeTimers({ now: Date.UTC(2026, 0, 1) });
  const fetch = vi
    .fn(async () => Response.json({ ok: true }))
    .mockResolvedValueOnce(new Response("Slow down", { status: 429, headers: { "retry-after": wait } }));
  const created = createClient({ baseUrl: "http://127.0.0.1", fetch }).createKey({
    name: "A",
    role: "agent",
  });
  await vi.advanceTimersByTimeAsync(29_999);
  expect(fetch).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(1000);
  expect(await created).toEqual({ ok: true });
});

test("a Retry-After that is too long fails at once, and an abort ends a wait", async () => {
  const limited = (seconds) => refusal(429, "RATE_LIMIT_EXCEEDED", { "retry-after": seconds });
  const { client } = await facing([limited("61"), limited("60")]);
  await expect(client.ping()).rejects.toMatchObject({ code: "RATE_LIMIT_EXCEEDED", retryAfter: 61 });
  await expect(client.ping({}, { signal: AbortSignal.timeout(100) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
});

test.each([
  ["a spent quota", refusal(402, "PLAN_LIMIT_EXCEEDED"), "PLAN_LIMIT_EXCEEDED"],
  ["a dropped connection", drop, "UNREACHABLE"],
  ["a body that never ends", stall, "TIMEOUT"],
  ["a proxy's login page", (response) => response.end("<html>"), "BAD_ANSWER"],
  ["another service's JSON", json(200, { ok: true, allowed: true }), "BAD_ANSWER"],
  ["an answer that contradicts itself", json(200, { decision: "allow", allowed: false }), "BAD_ANSWER"],
  ["a redirect", json(307, {}, { location: "/elsewhere" }), "BAD_ANSWER"],
])("%s stops the tool", async (_name, reply, code) => {
  const { client } = await facing([reply, allow], {
    retries: 0,
    timeoutMs: reply === stall ? 200 : undefined,
  });
  const tool = vi.fn();
  await expect(client.guard(tool, { name: "tool" })()).rejects.toMatchObject({ code });
  expect(tool).not.toHaveBeenCalled();
});

test("a judgement in an unknown shape is a failure", async () => {
  const { client } = await facing([json(200, { decision: "constructor", metadata: {} })]);
  await expect(client.judge({ scenario: "Anything." })).rejects.toMatchObject({ code: "BAD_ANSWER" });
});

test("a session keeps what it observed until a step has carried it", async () => {
  const { client, requests } = await facing([refusal(402, "PLAN_LIMIT_EXCEEDED"), allow]);
  const session = await client.session("ses_1");
  session.observe({ page: ["first\nsecond"] });
  await expect(session.step({ action })).rejects.toThrow();
  await session.step({ action });
  await session.step({ action });
  const observations = requests.map(({ body }) => JSON.parse(body).observation);
  expect(observations).toEqual(["page: first\nsecond", "page: first\nsecond", undefined]);
});

test("wrong settings are named, and the key is not", async () => {
  expect(() => createClient({ baseUrl: undefined })).toThrow("baseUrl must be an address");
  const { client } = await facing([allow], { apiKey: "secret\nsecond line" });
  await expect(client.ping()).rejects.toThrow(/^The key holds a character that no key has. Copy it again.$/);
});
