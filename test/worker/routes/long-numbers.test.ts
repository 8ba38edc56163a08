import { describe, expect, test } from "vitest";
import { newAccount } from "../../support/service.ts";

const deletion = (id) => `{"type": "tool", "tool": "delete_user", "arguments": {"user_id": ${id}}}`;
const ask = (client, action) => client.ok("POST", "/api/authorize", `{"action": ${action}}`);

describe.each([
  ["an integer past 2^53", "1234567890123456789", "1234567890123456788"],
  ["a negative one", "-9007199254740993", "-9007199254740992"],
  ["one of 256 bits", `${2n ** 255n}`, `${2n ** 255n + 1n}`],
  ["a long decimal", "1712345678.1234567891", "1712345678.1234567892"],
])("%s", (_, id, neighbour) => {
  test("is approved and claimed digit for digit", async () => {
    const owner = await newAccount({ plan: "enterprise" });
    const agent = await owner.newKey("agent");
    const { approval } = await ask(agent, deletion(id));
    expect((await owner.get(`/api/authorize/approval/${approval.id}`)).text).toContain(id);
    await owner.ok("POST", `/api/authorize/approval/${approval.id}/resolve`, { approve: true });

    const claim = (claimed) =>
      agent.post(
        "/api/authorize/approval/claim",
        `{"approvalId": "${approval.id}", "action": ${deletion(claimed)}}`,
      );
    expect((await claim(neighbour)).body.status).toBe("action_mismatch");
    expect((await claim(id)).body.allowed).toBe(true);
  });

  test("is whole in the log, its proof and the export", async () => {
    const owner = await newAccount({ plan: "enterprise" });
    const { decisionId } = (await ask(owner, deletion(id))).meta;
    for (const path of [`/api/logs/${decisionId}`, "/api/compliance/export?format=ndjson"]) {
      expect((await owner.get(path)).text).toMatch(new RegExp(`"user_id":"?${id}`));
    }
    expect((await owner.read(`/api/v2/receipt?decisionId=${decisionId}`)).verified).toBe(true);
  });
});

test("a policy tells neighbouring ids apart, in arguments and in their JSON text", async () => {
  const owner = await newAccount({ plan: "enterprise" });
  const when = "action.arguments.id == 1234567890123456789";
  await owner.ok("POST", "/api/policies", { name: "Not this user", decision: "deny", when });
  for (const spell of [(text) => text, JSON.stringify]) {
    const read = (id) =>
      ask(owner, `{"type": "tool", "tool": "get_user", "arguments": ${spell(`{"id": ${id}}`)}}`);
    expect((await read("1234567890123456789")).decision).toBe("deny");
    expect((await read("1234567890123456788")).decision).toBe("allow");
  }
});

test.each([
  ["25000000000000000000", "deny"],
  ["5000.123456789012345678", "deny"],
  ["0.123456789012345678", "allow"],
])("a payment of %s has an amount", async (amount, decision) => {
  const owner = await newAccount({ plan: "enterprise" });
  await owner.ok("POST", "/api/policies", { name: "Cap", decision: "deny", when: "effect.amount > 1000" });
  await owner.ok("POST", "/api/policies", { name: "Small", decision: "allow", when: "effect.amount < 1" });
  const payment = `{"type": "payment", "amount": ${amount}, "currency": "USD", "to": "acme"}`;
  expect((await ask(owner, payment)).decision).toBe(decision);
});

test("a policy reads a long decimal with double(), and does not pass one that it cannot compare", async () => {
  const quote = '{"type": "tool", "tool": "get_quote", "arguments": {"size": 5.123456789012345678}}';
  for (const when of ["double(action.arguments.size) > 5.0", "action.arguments.size > 5.0"]) {
    const owner = await newAccount({ plan: "enterprise" });
    await owner.ok("POST", "/api/policies", { name: "Cap", decision: "deny", when });
    expect((await ask(owner, quote)).decision).toBe(when.startsWith("double") ? "deny" : "review");
  }
});

test("MCP and a hook keep an id's digits", async () => {
  const owner = await newAccount({ plan: "enterprise" });
  const rpc = async (name, given) => {
    const params = `{"name": "${name}", "arguments": ${given}}`;
    return owner.post("/mcp", `{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": ${params}}`);
  };
  const asked = await rpc("authorize", `{"action": ${deletion("1234567890123456789")}}`);
  const approvalId = asked.body.result.structuredContent.approval.id;
  const { text } = await rpc("wait_for_approval", JSON.stringify({ approvalId, seconds: 0 }));
  expect(text).toContain('"user_id":1234567890123456789');

  const call = '"tool_name": "mcp__crm__delete_user", "tool_input": {"user_id": 1234567890123456701}';
  await owner.post("/api/hooks/claude-code", `{"hook_event_name": "PreToolUse", "session_id": "s", ${call}}`);
  expect((await owner.get("/api/logs")).text).toContain('"user_id":1234567890123456701');
});
