import { expect, test } from "vitest";
import { expectError } from "../../support/client.ts";
import { inParallel, newAccount } from "../../support/service.ts";
import { add, DENY_GIT } from "../policies/support.ts";

const owner = await newAccount({ plan: "enterprise" });

const CONTRACT = { agentId: "builder", mode: "monitor", maxPerHour: 1 };
const SLA = { name: "Stops", metric: "stop_rate", max: 0.1, windowMinutes: 60 };
const PLAYBOOK = { name: "First", trigger: "contract.violation", steps: [{ type: "open_incident" }] };
const WEBHOOK = { url: "https://hooks.example.com/a", events: ["scan.failed"] };
const MEMBER = { email: "new@example.com", role: "viewer" };

test.each([
  ["/api/v2/contracts", "contract", CONTRACT, "maxPerHour", 2, 3],
  ["/api/v2/sla", "objective", SLA, "max", 0.2, 0.3],
  ["/api/v2/playbooks", "playbook", PLAYBOOK, "name", "Theirs", "Mine"],
  ["/api/v2/webhooks", "webhook", WEBHOOK, "events", ["incident.created"], ["approval.requested"]],
  ["/api/members", "member", MEMBER, "role", "approver", "owner"],
])(
  "a stale edit under %s is refused, and told what has changed",
  async (list, noun, body, name, theirs, mine) => {
    const path = `${list}/${(await owner.ok("POST", list, body))[noun].id}`;
    await owner.ok("PATCH", path, { [name]: theirs });

    const stale = await owner.call("PATCH", path, { [name]: mine, expected: { [name]: body[name] } });
    expectError(stale, 409, "CONFLICT");
    expect(stale.body.changed).toEqual({ [name]: theirs });

    const edit = { [name]: mine, expected: stale.body.changed };
    expect((await owner.ok("PATCH", path, edit))[noun][name]).toEqual(mine);
    expect((await owner.ok("PATCH", path, edit))[noun][name]).toEqual(mine);
  },
);

test("of edits made at once from the same reading, one is saved", async () => {
  const path = `/api/policies/${(await add(owner, DENY_GIT)).id}`;
  const expected = { when: DENY_GIT.when, rules: null };
  const answers = await inParallel(4, (index) =>
    owner.call("PUT", path, { ...DENY_GIT, when: `effect.program == 'tool${index}'`, expected }),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
  const saved = answers.find(({ status }) => status === 200).body.policy;
  expect((await owner.read(path)).policy).toEqual(saved);
  expect((await owner.read(`${path}/history`)).history).toHaveLength(2);
});

test("a change to another field is no conflict", async () => {
  const own = await newAccount();
  await own.ok("PATCH", "/api/account", { storeContent: false });
  const edit = { productionNames: ["db"], expected: { productionNames: [] } };
  const { account } = await own.ok("PATCH", "/api/account", edit);
  expect(account).toMatchObject({ storeContent: false, productionNames: ["db"] });
  expect(account).not.toHaveProperty("expected");
  expectError(await own.call("PATCH", "/api/account", { ...edit, productionNames: [] }), 409, "CONFLICT");
});

test.each([null, "x"])("a misspelt field that is expected to be %j is refused by name", async (value) => {
  const refused = await owner.call("PATCH", "/api/account", {
    storeContent: true,
    expected: { stored: value },
  });
  expectError(refused, 400, "VALIDATION_ERROR");
  expect(refused.body.message).toContain("expected.stored");
});
