// Goes by the route table, so a new route is covered as soon as it is declared.
import { describe, expect, test, vi } from "vitest";
import { jsonSchemaOf } from "../../../src/features/reference/json-schema.ts";
import { isForeign, isPage } from "../../../src/http/route.ts";
import { closed } from "../../../src/http/validate.ts";
import { expectError, ROUTES } from "../../support/client.ts";
import { admin, anonymous, HARMLESS, newAccount } from "../../support/service.ts";

const owner = await newAccount({ plan: "enterprise", addOns: ["legacy_redteam"] });
const ours = ROUTES.filter(
  (route) => !isForeign(route) && !isPage(route) && route.name !== "getPublishedBadge",
);
const named = (routes) => routes.map((route) => [`${route.method} ${route.path}`, route]);

async function expectRefusal(route, { query = "", body }, name) {
  const handle = vi.spyOn(route, "handle");
  const client = route.access === "admin" ? admin : owner;
  const answer = await client.call(route.method, route.path.replaceAll(/\{\w+\}/g, "any") + query, body);
  expectError(answer, 400, "VALIDATION_ERROR");
  expect(answer.body.issues[0].path).toBe(name);
  expect(handle).not.toHaveBeenCalled();
}

/** Where a request may have fields of any name. */
function openPlaces(schema, path) {
  const branches = [...(schema.anyOf ?? []), ...(schema.oneOf ?? []), ...(schema.allOf ?? [])];
  return [
    ...(schema.type === "object" && schema.additionalProperties !== false ? [path] : []),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, field]) => openPlaces(field, name)),
    ...[...branches, schema.items ?? []].flat().flatMap((inner) => openPlaces(inner, path)),
  ];
}

test.each(named(ours))("%s refuses an unknown name, and one given twice", async (_, route) => {
  await expectRefusal(route, { query: "?surprise" }, "surprise");
  await expectRefusal(route, { query: "?limit=1&limit=1" }, "limit");
  if (route.method === "GET") return;
  const query = route.name === "eraseCustomer" ? "?customerId=any" : "";
  await expectRefusal(route, { query, body: { surprise: null } }, "surprise");
  await expectRefusal(route, { query, body: '{"name": 1, "name": 1}' }, "name");
});

test("only other people's protocols keep their own rules", () => {
  for (const { path } of ROUTES.filter(isForeign)) {
    expect(path).toMatch(
      /^\/(?:mcp|api\/hooks\/|api\/gateway|api\/billing\/webhook|api\/v2\/integrations\/slack\/requests)/,
    );
  }
});

test("the reference shows which objects are closed, and only free-form values are open", () => {
  const bodies = ours.filter(({ body }) => body).map(({ body }) => body);
  const documented = bodies.flatMap((body) => openPlaces(jsonSchemaOf(body, "input"), "the body"));
  const enforced = bodies.flatMap((body) => openPlaces(jsonSchemaOf(closed(body), "foreign"), "the body"));
  expect(enforced).toEqual(documented);
  expect([...new Set(documented)].sort()).toEqual([
    "action",
    "actions",
    "agentModes",
    "definitions",
    "expected",
    "headers",
    "receipt",
  ]);
});

describe("the refusal", () => {
  const policy = { name: "All", decision: "allow", when: "true" };
  const hook = { url: "https://hooks.example.com/a", events: ["scan.failed"] };

  test.each([
    ["POST", "/api/v2/webhooks", { ...hook, secrett: "x" }, /^secrett is not .* nearest is secret\b/],
    ["POST", "/api/authorize", { action: HARMLESS, agent_id: "a" }, /^agent_id .* nearest is agentId\b/],
    [
      "PUT",
      "/api/policies",
      { policies: [{ ...policy, mod: "shadow" }] },
      /^policies\[0\]\.mod .* is mode\b/,
    ],
    ["POST", "/api/policies", `{"__proto__": {}}`, /^__proto__ is not a known body field/],
    [
      "GET",
      "/api/logs?agent=a",
      undefined,
      /^agent is not a known query parameter. The nearest is agentId\b/,
    ],
    ["PUT", "/api/policies?dryRun=true", { policies: [] }, /^dryRun .* Send it in the body/],
    ["POST", "/api/policies", { ...policy, description: "Mine" }, /^description is not stored/],
    ["PUT", "/api/policies/pol_1", { ...policy, id: "pol_2" }, /^id must be the one in the path/],
    ["GET", "/api/logs?customerId=", undefined, /^customerId must not be empty/],
    ["DELETE", "/api/logs", { customerId: "c" }, /customerId .* Send it in the query/],
    [
      "POST",
      "/api/authorize/session/start",
      '{"goal": "g", "maxSteps": 12345678901234567890}',
      /more digits/,
    ],
  ])("of %s %s %j says what to send", async (method, path, body, message) => {
    expect((await owner.call(method, path, body)).body.message).toMatch(message);
  });

  test("is short, however many and long the unknown names are", async () => {
    const names = Array.from({ length: 2000 }, (_, index) => [`${index}`.padEnd(400, "x"), 1]);
    const { text } = await owner.post("/api/authorize", Object.fromEntries(names));
    expect(text.length).toBeLessThan(6000);
  });
});

test("an action may have any field, a known parameter may be empty, and a page takes any", async () => {
  expect((await owner.authorize({ ...HARMLESS, reason: { any: 1 } })).decision).toBe("allow");
  await owner.read("/api/logs?decision=&cursor=");
  await owner.ok("POST", "/api/v2/badge", {});
  const { badge } = await owner.read("/api/v2/badge?format=json");
  for (const path of ["/docs", "/console", "/openapi.json", new URL(badge.url).pathname]) {
    expect((await anonymous.get(`${path}?v=1&v=2`)).status, path).toBe(200);
  }
});

test("a hook and MCP judge no call that names a member twice", async () => {
  const twice = '{"type": "shell", "command": "rm -rf ~", "command": "ls"}';
  const event = (input) =>
    `{"hook_event_name": "PreToolUse", "session_id": "s", "tool_name": "Bash", "tool_input": ${input}}`;
  for (const input of [twice, JSON.stringify(twice)]) {
    const { body } = await owner.post("/api/hooks/claude-code", event(input));
    expect(["deny", "ask"]).toContain(body.hookSpecificOutput.permissionDecision);
  }
  const params = `{"name": "authorize", "arguments": {"action": ${twice}}}`;
  const call = await owner.post(
    "/mcp",
    `{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": ${params}}`,
  );
  expect(call.body.error.message).toBe("params.arguments.action.command is given twice.");
});
