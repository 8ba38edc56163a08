import { expect, test } from "vitest";
import { newAccount, shell } from "../../support/service.ts";

const query = (host, sql) => shell(`psql -h ${host} -c "${sql}"`);
const INSERT = "INSERT INTO orders VALUES (7)";
const REQUEST = query("db.shop.example", INSERT);
const name = (client, productionNames) => client.call("PATCH", "/api/account", { productionNames });

test("a change to what the account names needs a person, and reading it does not", async () => {
  const owner = await newAccount({ plan: "pro" });
  const before = await owner.authorize(REQUEST);
  expect(before.decision).toBe("allow");
  const draft = await owner.ok("POST", "/api/v2/simulate", { productionNames: ["*.shop.example"] });
  expect(draft.changed).toMatchObject([{ decisionId: before.meta.decisionId, to: "review" }]);

  expect((await name(owner, [" *.SHOP.example "])).body.account.productionNames).toEqual(["*.SHOP.example"]);
  const after = await owner.authorize(REQUEST);
  expect(after.decision).toBe("review");
  expect(JSON.stringify(after)).toContain("The account counts db.shop.example as production.");
  expect((await owner.authorize(query("db.shop.example", "SELECT 1"))).decision).toBe("allow");
  expect((await owner.authorize(query("db.shop.example.org", INSERT))).decision).toBe("allow");
  const { results } = await owner.ok("POST", "/api/v2/simulate", { actions: [REQUEST] });
  expect(results).toMatchObject([{ current: "review", effects: [{ reach: "production" }] }]);
});

test("policies see its reach", async () => {
  const owner = await newAccount({ plan: "pro" });
  const policy = { name: "Keep off", decision: "deny", when: "effect.reach == 'production'" };
  await owner.ok("POST", "/api/policies", policy);
  expect((await owner.authorize(shell("ssh web1 uptime"))).decision).toBe("allow");
  await name(owner, ["web*"]);
  expect((await owner.authorize(shell("ssh web1 uptime"))).decision).toBe("deny");
});

test("the change is in the export, and gives later decisions another settings hash", async () => {
  const owner = await newAccount({ plan: "pro" });
  await owner.authorize(shell("ls"));
  await name(owner, ["db.shop.example"]);
  await owner.authorize(shell("ls"));
  const { text } = await owner.get("/api/compliance/export");
  expect(text).toContain('"productionNames":["db.shop.example"]');
  expect(new Set(text.match(/"settingsHash":"\w+"/g)).size).toBe(2);
});

test("only an owner sets it, to names that can match", async () => {
  const owner = await newAccount({ plan: "pro" });
  expect((await name(await owner.newKey("agent"), [])).status).toBe(403);
  for (const names of [
    [""],
    ["https://db.example"],
    ["db.example:5432"],
    ["a".repeat(300)],
    Array(101).fill("a"),
    "db",
  ])
    expect((await name(owner, names)).status, String(names)).toBe(400);
  expect((await name(owner, ["arn:aws:eks:*:cluster/main", "Shop (EU)"])).status).toBe(200);
});
