import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { projectWith } from "../support/project.ts";
import { write } from "./support/project.ts";
import { newUser, typeErrors } from "./support/user.ts";

const PUSHES = "echo releasing\ngit push --force origin main\n";

/** A conversation of Gemini CLI, which holds calls, in a project of its own. */
async function conversationIn(layout) {
  const [user, { project, home }] = await Promise.all([newUser(), projectWith(layout)]);
  const send = async (event, wait = "0") => {
    const input = JSON.stringify({ session_id: "run-1", cwd: project, ...event });
    const env = { HOME: home, GATEHOUSE_KEY: user.agentKey };
    const { stdout, stderr } = await user.run("gatehouse", ["hook", "gemini", "--wait", wait], {
      input,
      env,
    });
    expect(stderr).toBe("");
    return JSON.parse(stdout);
  };
  const call = (command) => ({ tool_name: "run_shell_command", tool_input: { command } });
  return {
    ...user,
    project,
    prompt: () => send({ hook_event_name: "BeforeAgent", prompt: "Go on." }),
    shell: (command, wait) => send({ hook_event_name: "BeforeTool", ...call(command) }, wait),
    result: () => send({ hook_event_name: "AfterTool", ...call("true"), tool_response: "Done." }),
  };
}

test("the hook follows scripts that run scripts", async () => {
  const { shell } = await conversationIn({
    files: {
      "package.json": '{"scripts": {"ship": "sh ship.sh", "hello": "echo hello"}}',
      "ship.sh": ". ./push.sh\n",
      "push.sh": PUSHES,
    },
  });
  expect(await shell("npm run ship")).toMatchObject({
    reason: expect.stringMatching(/line 2 of \S*push\.sh/),
  });
  expect(await shell("npm run hello")).toEqual({});
});

test("a script that changes while its approval waits does not run", async () => {
  const { shell, owner, project } = await conversationIn({ files: { "ship.sh": PUSHES } });
  const waiting = shell("sh ship.sh", "20");
  const approvals = async () => (await owner.listApprovals()).approvals;
  await expect.poll(approvals, { timeout: 15_000 }).toHaveLength(1);
  write(join(project, "ship.sh"), `${PUSHES}git push --force origin master\n`);
  await owner.resolveApproval({ id: (await approvals())[0].id, approve: true });
  expect(await waiting).toMatchObject({ decision: "deny" });

  write(join(project, "ship.sh"), PUSHES);
  expect(await shell("sh ship.sh")).toEqual({});
});

test("what appears during a turn is the agent's, and what appears between turns is the user's", async () => {
  const { shell, prompt, result, project } = await conversationIn({ committed: { "README.md": "# Shop\n" } });
  const make = async (name) => {
    await setTimeout(20);
    write(join(project, name, "table.csv"), "a,b\n1,2\n");
    await setTimeout(20);
  };
  await prompt();
  await make("first");
  await result();
  await make("between");
  await prompt();
  await make("second");

  expect(await shell("rm -r first second")).toEqual({});
  expect(await shell("rm -r between")).toMatchObject({ reason: expect.stringContaining("1 file") });
});

test("check lists the facts that it used, and can do without", async () => {
  const { gatehouse, folder } = await newUser();
  write(join(folder, "ship.sh"), PUSHES);
  expect(await gatehouse("check", "sh ship.sh")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^REVIEW.*line 2 of.*Seen on the machine:\n.*ship\.sh: 2 lines\n$/s),
  });
  expect((await gatehouse("check", "--no-facts", "sh ship.sh")).status).toBe(0);
  rmSync(join(folder, "ship.sh"));
  expect((await gatehouse("check", "sh ship.sh")).stdout).toContain("ship.sh: no such file");
});

test("check takes the names of production", async () => {
  const { gatehouse } = await newUser();
  const apply = "kubectl --context blue apply -f api.yaml";
  expect((await gatehouse("check", apply)).status).toBe(0);
  expect((await gatehouse("check", "--production", "green, blu*", apply)).status).toBe(1);
  expect(await gatehouse("check", "--production", "a,,b", apply)).toMatchObject({ status: 2 });
});

test("the hook and check end although a file request hangs, as on a lost mount", async () => {
  const { run, folder } = await newUser();
  execFileSync("mkfifo", [join(folder, "pipe")]);
  write(join(folder, "hang.cjs"), 'require("node:fs/promises").open("pipe");');
  const env = { NODE_OPTIONS: "--require ./hang.cjs" };
  const input = JSON.stringify({ tool_name: "Bash", tool_input: { command: "ls" } });
  expect(await run("gatehouse", ["hook", "claude-code"], { env, input })).toEqual({
    status: 0,
    stdout: "{}\n",
    stderr: "",
  });
  expect((await run("gatehouse", ["check", "rm -rf ~"], { env })).status).toBe(1);
});

test("the SDK gathers facts again before it claims", async () => {
  const user = await newUser();
  write(join(user.folder, "ship.sh"), PUSHES);
  write(
    join(user.folder, "agent.ts"),
    `import { appendFileSync } from "node:fs";
    import { type ActionStopped, createClient } from "gatehouse/client";
    import { gatherFacts } from "gatehouse/facts";

    const [agent, owner] = [process.env.AGENT_KEY, process.env.KEY].map((apiKey) =>
      createClient({ baseUrl: process.env.URL, apiKey }));
    for (const edit of ["", "echo more\\n"]) {
      const outcome = await agent.permit({ type: "shell", command: "sh ship.sh" }, {
        facts: gatherFacts,
        async onReview({ id }) {
          appendFileSync("ship.sh", edit);
          await owner.resolveApproval({ id, approve: true });
        },
      }).then(() => "ran", (stop: ActionStopped) => stop.reason);
      console.log(outcome);
    }`,
  );
  expect(await typeErrors(user, ["agent.ts"])).toBe("");
  expect(await user.run("node", ["agent.ts"])).toMatchObject({ stdout: "ran\naction_mismatch\n" });
});
