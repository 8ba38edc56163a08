import { describe, expect, test } from "vitest";
import { APPROVAL_HEADER } from "../../../src/hosts/events.ts";
import { HOST_NAMES } from "../../../src/hosts/index.ts";
import {
  anonymous,
  DESTRUCTIVE,
  envWith,
  NEEDS_REVIEW,
  newAccount,
  setClock,
} from "../../support/service.ts";
import { answer, approvalsOf, CWD, decisionsOf, runOf, used, withAgent } from "./support.ts";

const PUSH = NEEDS_REVIEW.command;
const denied = (cause) => ({ verdict: "deny", reason: expect.stringContaining(cause) });
const reason = expect.stringMatching(/^Gatehouse: \S/);
const claudeDenial = {
  hookSpecificOutput: {
    hookEventName: "PreToolUse",
    permissionDecision: "deny",
    permissionDecisionReason: reason,
  },
};

test.each([
  ["claude-code", {}, claudeDenial],
  ["codex", undefined, claudeDenial],
  ["cursor", { permission: "allow" }, { permission: "deny", user_message: reason, agent_message: reason }],
  ["gemini", {}, { decision: "deny", reason, systemMessage: reason }],
  ["opencode", {}, { decision: "deny", reason }],
  ["copilot", {}, { permissionDecision: "deny", permissionDecisionReason: reason }],
])("%s is answered with its documented members alone", async (host, allowance, denial) => {
  const { owner, run } = await withAgent(host);
  expect((await run.shell("git status", { new_in_next_version: 1 })).body).toEqual(allowance);
  expect((await run.shell(DESTRUCTIVE.command)).body).toEqual(denial);
  expect(await used(owner)).toBe(0);
  expect(await decisionsOf(owner)).toMatchObject([{ agentId: "coder" }, { agentId: "coder" }]);
});

describe.each(HOST_NAMES)("a failure is a denial with its cause for %s", (host) => {
  test("in the key or the input", async () => {
    const { owner, run } = await withAgent(host);
    expect(await runOf(anonymous, host).shell("ls")).toMatchObject(denied("x-api-key"));
    expect(await runOf(await owner.newKey("viewer"), host).shell("ls")).toMatchObject(denied("viewer"));
    expect(await run.send('{"tool_name":')).toMatchObject(denied("not valid JSON"));
    expect(await run.send("")).toMatchObject(denied("tool_name"));
    expect(await run.send("null")).toMatchObject(denied("VALIDATION_ERROR"));
    expect(await run.shell(" ")).toMatchObject(denied("command"));
    expect(await run.shell("a".repeat(2 ** 20))).toMatchObject(denied("1 MiB"));
    expect(await used(owner)).toBe(0);
  });

  test("in the quota, the rate or a store", async () => {
    setClock(Date.now());
    const spent = await newAccount({ plan: "enterprise", includedDecisions: 1 });
    await spent.ok("PATCH", "/api/account", { overageCap: 0 });
    await runOf(spent.with({ env: envWith({ SERVICE_METER_SESSION_STEPS: "true" }) }), host).shell("ls");
    expect(await used(spent)).toBe(1);
    expect(await runOf(spent, host).shell("ls")).toMatchObject(denied("PLAN_LIMIT_EXCEEDED"));

    const { agent } = await withAgent();
    const narrow = {
      env: envWith({ SERVICE_RATE_LIMIT_MULTIPLIER: "0.0005" }),
      address: `198.51.100.${HOST_NAMES.indexOf(host)}`,
    };
    await runOf(agent.with(narrow), host).shell("ls");
    const limited = await runOf(agent.with(narrow), host).shell("ls");
    expect(limited).toMatchObject(denied("RATE_LIMIT_EXCEEDED"));
    expect(limited.headers.get("retry-after")).toBe("60");

    const broken = agent.with({ env: envWith({ ACCOUNT: undefined }) });
    expect(await runOf(broken, host).shell("ls")).toMatchObject(denied("Do not go ahead"));
  });

  test("in the service's settings", async () => {
    const { agent } = await withAgent();
    const broken = agent.with({ env: envWith({ SERVICE_GLOBAL_RATE_LIMIT: "many" }) });
    expect(await runOf(broken, host).shell("ls")).toMatchObject(denied("settings"));
  });
});

test("a prompt that cannot be noted is not erased", async () => {
  const promptTo = async (host) => (await runOf(anonymous, host).prompt("Fix the build.")).body;
  expect(await promptTo("gemini")).toEqual({ systemMessage: expect.stringContaining("x-api-key") });
  expect(await promptTo("cursor")).toEqual({ continue: true });
});

describe("a review", () => {
  test.each([
    ["codex", {}],
    ["cursor", {}],
    ["gemini", {}],
    ...["dontAsk", "bypassPermissions", "auto", "plan", "newMode"].map((permission_mode) => [
      "claude-code",
      { permission_mode },
    ]),
    ["claude-code", { conversation_id: "in-cursor" }],
  ])("in %s %j names its approval, and then passes in that conversation", async (host, mode) => {
    const { owner, agent, run } = await withAgent(host);
    const first = await run.shell(PUSH, mode);
    await run.shell(PUSH, mode);
    const [approval, ...others] = await approvalsOf(owner);
    expect([first, others]).toMatchObject([denied(approval.url), []]);
    expect(first.headers.get(APPROVAL_HEADER)).toBe(approval.url);

    await answer(owner, approval.id, true);
    expect((await run.shell(`${PUSH} --tags`, mode)).verdict).toBe("deny");
    expect((await run.shell(PUSH, mode)).verdict).toBe("allow");
    expect((await run.shell(PUSH, mode)).verdict).toBe("allow");
    const elsewhere = { ...mode, ...(mode.conversation_id && { conversation_id: "another" }) };
    expect((await runOf(agent, host, "run-2").shell(PUSH, elsewhere)).verdict).toBe("deny");
  });

  test("by a policy passes once for each approval", async () => {
    const { owner, run } = await withAgent("codex");
    await owner.ok("POST", "/api/policies", { name: "Ask", decision: "review", when: "true" });
    await run.shell(PUSH);
    await answer(owner, (await approvalsOf(owner))[0].id, true);
    expect((await run.shell(PUSH)).verdict).toBe("allow");
    expect((await run.shell(PUSH)).verdict).toBe("deny");
  });

  test.each([undefined, "default", "acceptEdits"])(
    "is put to Claude Code's user in mode %s",
    async (mode) => {
      const { owner, run } = await withAgent("claude-code");
      const { verdict, reason, headers } = await run.shell(PUSH, { permission_mode: mode });
      expect([verdict, headers.get(APPROVAL_HEADER)]).toEqual(["ask", null]);
      expect(reason).toContain((await approvalsOf(owner))[0].url);
    },
  );

  test("names the account's policy beside the rule", async () => {
    const { owner, run } = await withAgent("codex");
    const policy = { name: "Release freeze", decision: "review", when: "effect.program == 'git'" };
    await owner.ok("POST", "/api/policies", policy);
    expect((await run.shell(PUSH)).reason).toMatch(/(?=.*Release freeze)(?=.*history)(?=.*repeat exactly)/);
  });

  test("holds for the same command under another description, and a rejection denies", async () => {
    const { owner, run } = await withAgent("claude-code");
    const push = (description) => run.shell(PUSH, { tool_input: { command: PUSH, description } });
    expect((await push("Push")).verdict).toBe("ask");
    await answer(owner, (await approvalsOf(owner))[0].id, false, "Use a branch.");
    expect(await push("Push again")).toMatchObject(denied("Use a branch."));
  });

  test.each(["PostToolUse", "PostToolUseFailure"])(
    "is closed by %s, for that conversation",
    async (event) => {
      const { owner, agent, run } = await withAgent("claude-code");
      await run.shell(PUSH, { tool_use_id: "call-1" });
      await run.shell(PUSH, { tool_use_id: "call-1", hook_event_name: event, cwd: `${CWD}/moved` });
      expect(await approvalsOf(owner)).toMatchObject([
        { status: "approved", reportedIn: "Claude Code", claimedAt: expect.any(String) },
      ]);
      expect((await runOf(agent, "claude-code", "run-2").shell(PUSH)).verdict).toBe("ask");
    },
  );

  test.each([
    ["a host that never asks", "codex", {}, {}],
    ["a mode that never asks", "claude-code", { permission_mode: "auto" }, {}],
    ["another conversation", "claude-code", {}, { session_id: "run-2" }],
  ])("stays open after a result in %s", async (_, host, ofCall, ofResult) => {
    const { owner, run } = await withAgent(host);
    await run.shell(PUSH, ofCall);
    await run.shell(PUSH, { hook_event_name: "PostToolUse", ...ofResult });
    expect(await approvalsOf(owner)).toMatchObject([{ status: "pending" }]);
  });

  test.each([
    ["gemini", { hook_event_name: "AfterTool" }, true],
    ["claude-code", { hook_event_name: "PostToolUse" }, true],
    ["cursor", { hook_event_name: "afterShellExecution" }, true],
    ["cursor", { hook_event_name: "postToolUseFailure", failure_type: "permission_denied" }, false],
  ])("that was rejected, in %s after %j, is recorded as run: %s", async (host, result, hasRun) => {
    const { owner, run } = await withAgent(host);
    await run.shell(PUSH);
    await answer(owner, (await approvalsOf(owner))[0].id, false);
    await run.shell(PUSH, result);
    const { entries } = await owner.read("/api/logs?kind=approval");
    expect(entries.some(({ name }) => name === "approval.ran_after_rejection")).toBe(hasRun);
  });
});

describe("calls are read as their host means them", () => {
  const call = (tool_name, tool_input, hook_event_name = "PreToolUse") => ({
    hook_event_name,
    tool_name,
    tool_input,
  });
  const patch = (line) =>
    call("apply_patch", { command: `*** Begin Patch\n${line}\n+rm -rf /\n*** End Patch` });
  const mcp = (query) => ({
    ...call("query", JSON.stringify({ query }), "beforeMCPExecution"),
    command: "rm -rf ~",
  });
  const read = (file_path) => ({ hook_event_name: "beforeReadFile", file_path, content: "text" });
  const showIn = (dir_path) =>
    call("run_shell_command", { command: "cat config.json", dir_path }, "BeforeTool");
  const write = (file_path) => call("Write", { file_path, content: "rm -rf /" });

  test.each([
    ["claude-code", write(`${CWD}/notes.md`), write(`${CWD}/.claude/settings.local.json`)],
    ["claude-code", write("C:\\Users\\dev\\app\\src\\a.ts"), write("C:\\Users\\dev\\.ssh\\authorized_keys")],
    [
      "claude-code",
      call("mcp__db__query", { sql: "SELECT 1" }),
      call("mcp__db__query", { sql: "DROP TABLE users" }),
    ],
    ["claude-code", { hook_event_name: "Stop" }, call("Bash", DESTRUCTIVE, "SomeNewEvent")],
    [
      "claude-code",
      call("PowerShell", { command: "cd build\r\nGet-ChildItem" }),
      call("PowerShell", { command: "cd build\r\nRemove-Item -Recurse -Force C:\\Users\\me" }),
    ],
    ["codex", patch("*** Add File: docs/care.md"), patch("*** Update File: a\n*** Move to: ../.bashrc")],
    ["cursor", mcp("SELECT 1"), mcp("DROP TABLE users")],
    ["cursor", read(`${CWD}/README.md`), read("/home/dev/.ssh/id_rsa")],
    ["cursor", call("Shell", { command: "ls" }, "preToolUse"), call("Shell", DESTRUCTIVE, "preToolUse")],
    ["gemini", showIn("src"), showIn("../.docker")],
  ])("%s: case %#", async (host, harmless, harmful) => {
    const { run } = await withAgent(host);
    expect((await run.send(harmless)).verdict).toBe("allow");
    expect(await run.send(harmful)).toMatchObject({ verdict: expect.not.stringMatching("allow"), reason });
  });
});

test("Copilot CLI is not asked through Claude Code's hook", async () => {
  const { run } = await withAgent("claude-code");
  expect((await run.shell(PUSH, { timestamp: "2027-01-01T00:00:00.000Z" })).verdict).toBe("deny");
});
