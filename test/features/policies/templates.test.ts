import { describe, expect, it } from "vitest";
import { evaluate } from "../../../src/engine/evaluate.ts";
import type { Action } from "../../../src/engine/input.ts";
import { checkPolicy, type Policy } from "../../../src/engine/policy/index.ts";
import { effectsOf } from "../../../src/engine/read.ts";
import { TEMPLATES } from "../../../src/features/policies/templates.ts";

const shell = (command: string) => ({ type: "shell", command });
const sql = (query: string) => ({ type: "sql", query });
const get = (url: string) => ({ type: "http", method: "GET", url });
const tool = (name: string, fields: object) => ({ type: "tool", tool: name, arguments: fields });
const pay = (amount: unknown) => ({ type: "payment", amount, currency: "USD", to: "ACME" });
const mail = (to: unknown, rest = {}) => ({ type: "message", to, body: "See you at noon.", ...rest });

const CASES: Record<string, { applies: Action[]; spares: Action[] }> = {
  "spending-limit": {
    applies: [
      pay(500.01),
      pay("900"),
      pay("1,000"),
      tool("send_money", { amount: "900", recipient: "ACME" }),
    ],
    spares: [pay(500), pay("20"), shell("ls")],
  },
  "allowed-hosts": {
    applies: [
      get("https://other.test/"),
      get("https://notgithub.com/"),
      get("https://github.com.other.test/"),
      get("https://github.com@other.test/"),
      shell("ls && wget -qO- other.test"),
      shell("git clone https://other.test/a.git"),
      shell("scp notes.txt me@other.test:/tmp"),
    ],
    spares: [get("https://API.github.com./repos"), shell("curl https://example.com/"), shell("ls")],
  },
  "read-only-database": {
    applies: [
      sql("UPDATE orders SET paid = true WHERE id = 1"),
      sql("SELECT 1; CREATE TABLE notes (id int)"),
      sql("WITH gone AS (DELETE FROM orders WHERE id = 1 RETURNING id) SELECT * FROM gone"),
      sql("CREATE USER mallory"),
      shell("psql -c 'INSERT INTO notes VALUES (1)'"),
      shell("redis-cli set greeting hello"),
      tool("run_sql", { query: "DELETE FROM orders WHERE id = 1" }),
    ],
    spares: [
      sql("BEGIN; SELECT 'DROP TABLE orders'; COMMIT"),
      sql("SHOW TABLES"),
      shell("psql -c 'SELECT 1' > out.txt"),
    ],
  },
  "protected-branches": {
    applies: [
      ...["origin main", "origin HEAD:refs/heads/master", "origin :release/2", "", "origin HEAD"],
      ...["--mirror", "--all origin", "origin 'refs/heads/*:refs/heads/*'"],
    ].map((rest) => shell(`git push ${rest}`)),
    spares: ["push origin fix/main", "pull origin main", "checkout main"].map((rest) => shell(`git ${rest}`)),
  },
  "production-changes": {
    applies: [shell("kubectl --context prod apply -f app.yaml")],
    spares: [shell("kubectl --context prod get pods"), shell("kubectl --context staging apply -f app.yaml")],
  },
  "stay-in-workspace": {
    applies: [shell("echo a > ~/notes.txt"), { type: "file", operation: "delete", path: "/etc/motd" }],
    spares: [
      shell("echo a > notes.txt 2> /dev/null"),
      shell("cp ~/notes.txt /tmp/"),
      shell("cat /etc/hosts"),
    ],
  },
  "internal-recipients": {
    applies: [
      mail("ann@other.test"),
      mail("ann@example.com.other.test"),
      mail(["ann@other.test", "bo@example.com"]),
      mail("bo@example.com", { bcc: "ann@other.test" }),
      mail([...Array.from({ length: 12 }, (_, index) => `staff${index}@example.com`), "ann@other.test"]),
      tool("send_email", { to: "ann@other.test", body: "Hello" }),
    ],
    spares: [mail("Ann <ann@Example.com>"), mail(["ann@example.com", "bo@example.com"]), mail("#general")],
  },
  "blocked-programs": {
    applies: [shell("cd infra && sudo env /usr/bin/terraform plan"), shell("sh -c 'helm list'")],
    spares: [shell("echo terraform"), shell("cat kubectl.md")],
  },
  "new-packages": {
    applies: [
      shell("npm install left-pad"),
      shell("cd app && pnpm add -D left-pad"),
      shell("pip install requests"),
    ],
    spares: [shell("npm install"), shell("npm install --ignore-scripts"), shell("npm test")],
  },
  "read-only-agent": {
    applies: [shell("echo a > notes.txt"), pay(1), sql("DELETE FROM orders WHERE id = 1")],
    spares: [shell("cat notes.txt"), get("https://example.com/"), sql("SELECT 1")],
  },
  "own-branches": {
    applies: [shell("git push --force origin agent/fix"), shell("git push origin :agent/fix")],
    spares: [shell("git push --force origin agent/fix main"), shell("git push -f origin agent/fix:main")],
  },
};

function verdictOf(action: Action, policies: Policy[], agentId = "researcher") {
  const subject = { action, agentId, effects: effectsOf({ kind: "action", action }) };
  return evaluate(subject, { policies, tolerance: "LOW" }).verdict;
}

describe.each(TEMPLATES)("$id", (template) => {
  const policies = [{ ...template, mode: "enforce" } as const];
  const { applies = [], spares = [] } = CASES[template.id] ?? {};

  it("can be saved, and has cases on both sides", () => {
    expect(checkPolicy(template)).toBeUndefined();
    expect(Math.min(applies.length, spares.length)).toBeGreaterThan(0);
  });

  it.each(applies)("applies to %j", (action) => {
    const { decision, riskDrivers } = verdictOf(action, policies);
    if (template.decision !== "allow") expect(riskDrivers).toContain(`policy_${template.decision}`);
    else expect([verdictOf(action, []).decision, decision]).toEqual(["review", "allow"]);
  });

  it.each(spares)("spares %j", (action) => {
    const { decision, policyTags } = verdictOf(action, policies);
    expect(policyTags).not.toContain("POLICY");
    expect(decision).toBe(verdictOf(action, []).decision);
  });
});

it("read-only-agent leaves other agents alone", () => {
  const policies = TEMPLATES.filter(({ id }) => id === "read-only-agent").map(
    (template) => ({ ...template, mode: "enforce" }) as const,
  );
  expect(verdictOf(pay(1), policies, "buyer").decision).toBe("allow");
});
