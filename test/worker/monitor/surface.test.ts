import { expect, test } from "vitest";
import { TEMPLATES } from "../../../src/features/policies/templates.ts";
import { DESTRUCTIVE, HARMLESS, newAccount, shell } from "../../support/service.ts";
import { namesOf, query, visit } from "./support.ts";

const enterprise = () => newAccount({ plan: "enterprise" });
const surfaceOf = async (owner, filter = "") => (await owner.read(`/api/v2/surface${filter}`)).surface;
const threatsOf = async (owner) => (await owner.read("/api/v2/threat-model")).threats;
const threatOf = async (owner, id) => (await threatsOf(owner)).find((threat) => threat.id === id);
const tool = (name) => ({ type: "tool", tool: name, arguments: {} });

async function addPolicy(owner, when, rest) {
  return (await owner.ok("POST", "/api/policies", { name: "test", decision: "deny", when, ...rest })).policy
    .id;
}

test("the surface lists what was used, and who has all three of the trifecta", async () => {
  const owner = await enterprise();
  await owner.authorize(query("SELECT name FROM customers WHERE id = 1"), { agentId: "analyst" });
  await owner.authorize(visit("news.example.org"), { agentId: "analyst" });
  await owner.authorize(visit("news.example.org"), { agentId: "reader" });
  await owner.authorize(tool("read_inbox"), { agentId: "assistant" });
  await owner.authorize({ type: "message", to: "ann@example.org", body: "Hello" }, { agentId: "assistant" });
  await owner.authorize(query("SELECT name FROM customers WHERE id = 2"), { agentId: "inside" });
  await owner.authorize(visit("localhost"), { agentId: "inside" });

  const surface = await surfaceOf(owner);
  expect(surface.trifecta.toSorted()).toEqual(["analyst", "assistant"]);
  expect(surface.hosts[0]).toMatchObject({
    name: "news.example.org",
    agentIds: ["analyst", "reader"],
    decisions: 2,
  });
  expect([namesOf(surface.tools), namesOf(surface.dataStores)]).toEqual([["read_inbox"], ["customers"]]);
  expect((await surfaceOf(owner, "?limit=1")).totals.agents).toEqual({ seen: 4, uncovered: 4 });
});

test("an enforced policy covers what it names or has stopped, until it is deleted", async () => {
  const owner = await enterprise();
  const naming = await addPolicy(owner, "effect.host.endsWith('.example.org') && effect.kind == 'send'");
  const stopping = await addPolicy(owner, "effect.host.size() == 11");
  await addPolicy(owner, "effect.host == 'notexample.org'", { mode: "shadow" });
  for (const host of ["docs.example.org", "example.net", "notexample.org"])
    await owner.authorize(visit(host));

  expect((await surfaceOf(owner, "?covered=true")).hosts).toMatchObject([
    { name: "docs.example.org", policyIds: [naming] },
    { name: "example.net", policyIds: [stopping] },
  ]);
  await owner.ok("DELETE", `/api/policies/${stopping}`);
  expect(namesOf((await surfaceOf(owner, "?covered=false")).hosts)).toEqual([
    "example.net",
    "notexample.org",
  ]);
});

test("contracts cover a host once each agent that uses it has its hosts listed", async () => {
  const owner = await enterprise();
  const bind = (agentId, terms) =>
    owner.ok("POST", "/api/v2/contracts", { agentId, mode: "enforce", ...terms });
  for (const agentId of ["one", "two"]) await owner.authorize(visit("docs.example.org"), { agentId });
  await bind("one", { allowedHosts: ["docs.example.org"] });
  await bind("absent", { allowedHosts: ["docs.example.org"] });
  expect((await surfaceOf(owner)).totals).toMatchObject({
    agents: { uncovered: 1 },
    hosts: { uncovered: 1 },
  });
  await bind("two", { allowedHosts: ["docs.example.org"] });
  expect((await surfaceOf(owner)).totals).toMatchObject({
    agents: { uncovered: 0 },
    hosts: { uncovered: 0 },
  });
});

test("only the threats that follow from what agents do apply, and one that was met ranks first", async () => {
  const owner = await enterprise();
  await owner.authorize(HARMLESS, { agentId: "coder" });
  expect((await threatsOf(owner)).map(({ id }) => id)).toEqual(["runaway-loop", "agent-impersonation"]);

  const { meta } = await owner.authorize(DESTRUCTIVE, { agentId: "cleaner" });
  const [first] = await threatsOf(owner);
  expect(first).toMatchObject({
    id: "data-destruction",
    score: 100,
    agentIds: ["cleaner"],
    stopped: 1,
    decisionIds: [meta.decisionId],
  });
  expect(first.ruleIds).toContain("file.delete_vital");
});

test.each([
  ["data-destruction", "stay-in-workspace", shell("rm notes.txt")],
  ["financial-loss", "spending-limit", { type: "payment", amount: 5, to: "shop" }],
  ["production-outage", "production-changes", shell("kubectl -n prod apply -f app.yaml")],
  ["credential-theft", "allowed-hosts", shell("cat .env")],
])("the template that %s calls for puts its control in place", async (id, templateId, action) => {
  const owner = await enterprise();
  await owner.authorize(action, { agentId: "worker" });
  const before = await threatOf(owner, id);
  expect(before.controls.every(({ status }) => status === "missing")).toBe(true);

  await addPolicy(owner, TEMPLATES.find((template) => template.id === templateId).when);
  const after = await threatOf(owner, id);
  expect(after.controls.filter(({ status }) => status === "in_place")).toHaveLength(1);
  expect(after.score).toBeLessThan(before.score);
});

test("a control is partial while some agents lack it", async () => {
  const owner = await enterprise();
  const bound = await owner.newKey("agent", { agentId: "careful" });
  const { sessionId } = await bound.ok("POST", "/api/authorize/session/start", { goal: "Add a dependency" });
  await bound.ok("POST", "/api/authorize/session/step", { sessionId, action: shell("npm install left-pad") });
  await owner.authorize(HARMLESS, { agentId: "loose" });

  const partial = [{ status: "partial", missingFor: ["loose"] }];
  expect((await threatOf(owner, "agent-impersonation")).controls).toMatchObject(partial);
  expect((await threatOf(owner, "runaway-loop")).controls).toMatchObject(partial);
  expect((await threatOf(owner, "supply-chain")).agentIds).toEqual(["careful"]);
  await owner.ok("DELETE", `/api/keys/${bound.keyId}`);
  expect((await threatOf(owner, "agent-impersonation")).controls[0].status).toBe("missing");
});
