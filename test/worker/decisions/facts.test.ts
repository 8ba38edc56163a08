import { expect, test } from "vitest";
import { HOST_NAMES } from "../../../src/hosts/index.ts";
import { anonymous } from "../../support/service.ts";
import {
  answer,
  approvalsOf,
  CWD,
  DIALECTS,
  decisionsOf,
  runOf,
  used,
  withAgent,
} from "../adapters/support.ts";

const action = { type: "shell", command: "sh release.sh", cwd: CWD };
const PUSHES = "echo releasing\ngit push --force origin main\n";
const script = (value) => [{ kind: "text", path: `${CWD}/release.sh`, value }];

const ask = (agent, facts) => agent.ok("POST", "/api/authorize", { action, facts });
const claim = (agent, approvalId, facts) =>
  agent.post("/api/authorize/approval/claim", { approvalId, action, facts });

test("the same action is judged by its text alone, and by its script when that is given", async () => {
  const { agent } = await withAgent();
  expect((await ask(agent)).decision).toBe("allow");
  expect((await ask(agent, script("echo releasing\n"))).decision).toBe("allow");
  expect((await ask(agent, [{ ...script()[0], unknown: "too_large" }])).decision).toBe("allow");
  expect(await ask(agent, script(PUSHES))).toMatchObject({
    decision: "review",
    summary: expect.stringContaining("line 2 of"),
  });

  const { sessionId } = await agent.ok("POST", "/api/authorize/session/start", { goal: "Tidy up." });
  const sent = { action, facts: script(PUSHES) };
  expect((await agent.ok("POST", "/api/authorize/session/step", { sessionId, ...sent })).decision).toBe(
    "review",
  );
  expect((await agent.ok("POST", "/api/fast-decision", sent)).decision).toBe("review");
});

test("facts that are malformed, or would have no effect, are refused by name", async () => {
  const { agent } = await withAgent();
  for (const [path, body] of [
    ["/api/authorize", { action, facts: [{ kind: "weather", path: "." }] }],
    ["/api/authorize", { action, facts: script(7) }],
    ["/api/fast-decision", { content: "Hello.", facts: script(PUSHES) }],
    ["/api/public/decision", { action, facts: script(PUSHES) }],
  ]) {
    expect(await agent.post(path, body)).toMatchObject({
      status: 400,
      body: { message: expect.stringContaining("facts") },
    });
  }
});

test("an approval is for the script that its approver saw", async () => {
  const { owner, agent } = await withAgent();
  const { approval } = await ask(agent, script(PUSHES));
  expect(await approvalsOf(owner)).toMatchObject([
    { facts: [{ kind: "text", seen: "2 lines", value: PUSHES }] },
  ]);
  await answer(owner, approval.id, true);

  for (const other of [script(`${PUSHES}git push --force origin master\n`), undefined])
    expect((await claim(agent, approval.id, other)).body.status).toBe("action_mismatch");
  expect((await claim(agent, approval.id, script(PUSHES))).body.allowed).toBe(true);
});

test("a remembered allow is for that script alone, and a remembered stop of the command covers any", async () => {
  const { owner, agent } = await withAgent();
  const remember = ({ meta }, correctDecision) =>
    owner.ok("POST", "/api/v2/feedback", { decisionId: meta.decisionId, correctDecision, remember: true });

  await remember(await ask(agent, script(PUSHES)), "allow");
  expect((await ask(agent, script(PUSHES))).decision).toBe("allow");
  expect((await ask(agent, script(`${PUSHES}\n`))).decision).toBe("review");

  await remember(await ask(agent), "deny");
  expect((await ask(agent, script("echo releasing\n"))).decision).toBe("deny");
});

test("the log says what was seen, keeps a script only for a stop, and masks it", async () => {
  const { owner, agent } = await withAgent();
  const login = "mysql -u app -pTr0ub4dor-and-3 -e 'SELECT 1'\n";
  await ask(agent, script(login));
  await ask(agent, script(login + PUSHES));

  const [stopped, allowed] = await decisionsOf(owner);
  expect(allowed.facts).toEqual([{ kind: "text", path: `${CWD}/release.sh`, seen: "1 line" }]);
  expect(stopped.facts[0].value).toContain(PUSHES);
  expect(stopped.effects).toContainEqual(
    expect.objectContaining({ source: expect.objectContaining({ line: 3 }) }),
  );
  expect(JSON.stringify([stopped, allowed, await approvalsOf(owner)])).not.toContain("Tr0ub4dor");
});

test("the record has a hash of the facts, and only when there are some", async () => {
  const { owner, agent } = await withAgent();
  const hashOf = async (facts) => {
    const { meta } = await ask(agent, facts);
    return (await owner.read(`/api/v2/receipt?decisionId=${meta.decisionId}`)).record.factsHash;
  };
  expect(await hashOf(script(PUSHES))).toMatch(/^[0-9a-f]{64}$/);
  expect(await hashOf(undefined)).toBeUndefined();
});

test("a policy reads where an effect comes from, and a loss that nobody looked at passes no limit", async () => {
  const { owner, agent } = await withAgent();
  const policy = (name, when) => owner.ok("POST", "/api/policies", { name, decision: "deny", when });
  await policy("No releases", "effect.file.endsWith('release.sh') && effect.program == 'npm'");
  await policy("Small losses only", "effect.lostFiles > 100");

  expect((await ask(agent, script("npm publish\n"))).decision).toBe("deny");
  const decisionOn = async (command) =>
    (await agent.ok("POST", "/api/authorize", { action: { ...action, command } })).decision;
  expect([await decisionOn("rm -r notes"), await decisionOn("git push")]).toEqual(["review", "allow"]);
});

test.each(HOST_NAMES)(
  "a hook of %s that can look is asked for facts, and nothing is recorded until it brings them",
  async (host) => {
    const { owner, agent } = await withAgent();
    const looking = runOf(agent, host, "run-1", "?canLook=true");
    const { body } = await looking.shell(action.command);
    expect(body).toEqual({ gatehouse_wants: [{ kind: "text", path: `${CWD}/release.sh` }] });
    expect([await decisionsOf(owner), await used(owner)]).toEqual([[], 0]);

    const judged = await looking.shell(action.command, { gatehouse_facts: script("rm -rf ~\n") });
    expect(judged).toMatchObject({ verdict: "deny", reason: expect.stringContaining("line 1 of") });
    expect((await looking.shell("ls -la")).body?.gatehouse_wants).toBeUndefined();
    expect((await runOf(agent, host).shell(action.command)).verdict).toBe("allow");
  },
);

test("a revoked key learns nothing of what the engine wants", async () => {
  const { owner, agent } = await withAgent();
  const event = { ...DIALECTS.codex.shell(action.command), cwd: CWD };
  const wantsOf = async (client) =>
    (await client.post("/api/hooks/codex?canLook=true", event)).body.gatehouse_wants;
  expect(await wantsOf(agent)).toHaveLength(1);
  await owner.ok("DELETE", `/api/keys/${agent.keyId}`);
  expect([await wantsOf(agent), await wantsOf(anonymous)]).toEqual([undefined, undefined]);
});

test.each([{ tool_use_id: "call-1" }, {}])(
  "a result with %j closes the approval of a call that had facts",
  async (id) => {
    const { owner, run } = await withAgent("claude-code");
    expect((await run.shell(action.command, { ...id, gatehouse_facts: script(PUSHES) })).verdict).toBe("ask");
    await run.shell(action.command, { ...id, hook_event_name: "PostToolUse" });
    expect(await approvalsOf(owner)).toMatchObject([{ status: "approved", reportedIn: "Claude Code" }]);
  },
);
