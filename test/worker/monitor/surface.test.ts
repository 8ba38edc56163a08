import { expect, test } from "vitest";
import { TEMPLATES } from "../../../src/features/policies/templates.ts";
import { DESTRUCTIVE, HARMLESS, newAccount, shell } from "../../support/service.ts";
import { allPages, archive, keysOf } from "../archive/support.ts";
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

test("what only loosens the rules for an agent does not cover it", async () => {
  const owner = await enterprise();
  for (const agentId of ["excused", "spared", "unlisted", "granted", "held"])
    await owner.authorize(HARMLESS, { agentId });
  await addPolicy(owner, "agentId == 'excused' && effect.program == 'ls'", { decision: "allow" });
  await addPolicy(owner, "agentId != 'spared' && !(agentId in ['unlisted']) && effect.kind == 'spend'");
  await addPolicy(owner, "agentId == 'held' && effect.kind == 'spend'");
  const grants = [{ destination: "ann@example.org" }];
  await owner.ok("POST", "/api/v2/contracts", { agentId: "granted", mode: "enforce", grants });
  await owner.ok("POST", "/api/v2/contracts", { agentId: "granted", mode: "monitor", allowedTools: ["git"] });
  expect(await surfaceOf(owner, "?covered=true")).toMatchObject({ agents: [{ agentId: "held" }], tools: [] });
});

test("the lists go on from a cursor", async () => {
  const owner = await enterprise();
  for (const name of ["get_a", "get_b", "get_c"]) await owner.authorize(tool(name));
  const first = await owner.read("/api/v2/surface?limit=2");
  const second = await owner.read(`/api/v2/surface?limit=2&cursor=${first.nextCursor}`);
  expect(namesOf([...first.surface.tools, ...second.surface.tools]).toSorted()).toEqual([
    "get_a",
    "get_b",
    "get_c",
  ]);
  expect(second.nextCursor).toBeNull();
});

test("the log finds exactly the decisions of each row, in the archive too", async () => {
  const owner = await enterprise();
  const actions = [
    shell("sh -c true"),
    shell("git push"),
    shell("cat customers"),
    tool("shell"),
    tool(`get_${"é".repeat(300)}`),
    { type: "tool", tool: "get_page", arguments: { program: "git" } },
    visit("example.org"),
    visit("docs.example.org"),
    query("SELECT name FROM customers WHERE id = 1"),
  ];
  const expectExact = async () => {
    const { tools, hosts, dataStores } = await surfaceOf(owner);
    for (const [filter, rows] of Object.entries({ tool: tools, host: hosts, dataStore: dataStores })) {
      expect(rows).not.toEqual([]);
      for (const { name, decisions } of rows) {
        const path = `/api/logs?limit=3&${new URLSearchParams({ [filter]: name })}`;
        expect(await allPages(owner, path, "entries"), name).toHaveLength(decisions);
      }
    }
  };
  for (const action of [...actions, ...actions, ...actions, ...actions]) await owner.authorize(action);
  await expectExact();
  await archive(owner, 8);
  expect(await keysOf(owner, "history")).not.toEqual([]);
  await expectExact();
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
