import { expect, test } from "vitest";
import { clientOf, expectAccessible, expectText, newAccount, open } from "./support/console.ts";
import { field, follow, press, submit, suggestionsOf } from "./support/gestures.ts";

const shell = (command: string, agentId = "builder") => ({ action: { type: "shell", command }, agentId });

test("a template is mended where it is wrong, replayed, saved, and replayed in place of its saved self", async () => {
  const { api, key } = await newAccount();
  await api.authorize(shell("git status"));
  await api.authorize(shell("ls"));
  const page = await open("/console/policies/templates", key);
  await follow(page, /^Some programs are off limits/);
  await press(page, "CEL");
  const condition = field(page, "Condition");
  expect(await condition.inputValue()).toContain("effect.program");

  await condition.fill("effect.progam == 'git'");
  await expectText(page.locator(".field-error"), /Line 1, column 8: .*no field progam/);
  expect(await page.locator(".condition mark").textContent()).toBe("progam");
  await condition.fill("effect.program == 'git'");
  await press(page, "Replay");
  await expectText(page.locator("main"), /1 of 2 decisions would have changed/);
  await expectText(page.locator("tbody"), /Allow\s+Deny\s+git status/);
  await expectAccessible(page);
  expect((await api.listPolicies()).policies).toEqual([]);

  await field(page, "Name").fill("<b>No git</b>\u202e");
  await press(page, "Save policy");
  await expectText(page.locator("tbody"), /<b>No git<\/b>\s*U\+202E/);
  expect((await api.authorize(shell("git log", "other"))).decision).toBe("deny");

  await follow(page, /No git/);
  await press(page, "CEL");
  await condition.fill("effect.program == 'nc'");
  await press(page, "Replay");
  await expectText(page.locator("main"), /2 of 3 decisions would have changed/);
});

test("a contract is drafted from an agent's past, and editing it keeps a list that allows nothing", async () => {
  const { api, key } = await newAccount();
  await api.authorize(shell("git status"));
  const page = await open("/console/contracts?agentId=builder", key);
  await press(page, "Draft from its past");
  await expect.poll(() => field(page, "Tools and programs").inputValue()).toBe("git");
  await field(page, "Agent").fill("biulder");
  await press(page, "Draft from its past");
  await expectText(page.locator("dialog"), "No agent of this name");
  expect(await field(page, "Tools and programs").inputValue()).toBe("");
  await field(page, "Agent").fill("builder");
  await press(page, "Draft from its past");
  await expect.poll(() => field(page, "Tools and programs").inputValue()).toBe("git");
  await expectAccessible(page);
  await submit(page, "Create", { Hosts: "(none)" });

  await press(page, "Edit the contract of builder");
  await field(page, "On a breach").selectOption("enforce");
  await submit(page, "Save", { "Actions an hour": "40" });
  expect((await api.listContracts()).contracts).toMatchObject([
    { mode: "enforce", allowedTools: ["git"], allowedHosts: [], maxPerHour: 40, maxSpendPerDay: null },
  ]);
});

test("a contract's draft has what a person approved, and its breaches stay behind when it changes agent", async () => {
  const { api, key, keyFor } = await newAccount();
  const approver = clientOf(await keyFor("approver"));
  await api.createPolicy({ name: "Ask", decision: "review", when: "effect.host != ''" });
  for (const [host, approve] of Object.entries({ "yes.example": true, "no.example": false })) {
    const { approval } = await api.authorize(shell(`curl https://${host}`));
    await approver.resolveApproval({ id: approval.id, approve });
  }
  await api.authorize(shell("ls", "reader"));
  const page = await open("/console/contracts", key);
  await press(page, "New contract");
  await expect.poll(() => suggestionsOf(field(page, "Agent"))).toEqual(["builder", "reader"]);
  await field(page, "Agent").fill("builder");
  await press(page, "Draft from its past");
  await expect.poll(() => field(page, "Hosts").inputValue()).toBe("yes.example");
  await submit(page, "Create");

  await api.authorize(shell("ls"));
  await expect.poll(async () => (await api.listContracts()).contracts[0].breaches).toHaveLength(1);
  await page.reload();
  const contract = page.locator("main li");
  await expectText(contract, /^builder.*curl\s+1 breach/s);
  await press(page, "Edit the contract of builder");
  await field(page, "Agent").fill("reader");
  await expectText(page.getByRole("dialog"), "breaches and budgets start afresh");
  await submit(page, "Save");
  await expectText(contract, /^reader.*curl\s+Hosts\s+yes\.example$/s);
});

test("an objective is typed in percent, and a playbook is built step by step", async () => {
  const { api, key } = await newAccount();
  const page = await open("/console/slas", key);
  await press(page, "New objective");
  await submit(page, "Create", { Name: "Few stops", "Limit (%)": "7" });
  await expectText(page.locator("tbody"), "of at most 7%");
  expect((await api.listSlas()).sla.objectives).toMatchObject([{ max: 0.07, windowMinutes: 1440 }]);

  await follow(page, "Playbooks");
  await press(page, "New playbook");
  await field(page, "Step 1").selectOption("stop_agent");
  await press(page, "Add a step");
  await field(page, "Priority of step 2").selectOption("P0");
  await expectAccessible(page);
  await submit(page, "Create", { Name: "Contain" });
  const [playbook] = (await api.listPlaybooks()).playbooks;
  expect(playbook.steps).toEqual([{ type: "stop_agent" }, { type: "open_incident", priority: "P0" }]);
  await follow(page, /^Contain When/);
  await press(page, "Turn off");
  await expectText(page.locator("main"), "This playbook is off");
});

test("the kill switch stops nothing until it is confirmed, and a blank agent is not the whole account", async () => {
  const { api, key } = await newAccount();
  const verdict = async () => (await api.authorize(shell("ls"))).decision;
  const page = await open("/console/kill-switch", key);
  const dialog = page.getByRole("dialog");
  await press(page, "Stop an agent");
  await field(dialog, "Agent").fill(" ");
  await press(dialog, "Stop the agent");
  await expectText(dialog, "Agent must be named");
  await press(dialog, "Cancel");

  await press(page, "Stop all agents");
  await field(dialog, "Confirmation").fill("yes");
  await press(dialog, "Stop all agents");
  await expectText(dialog, "must be the word");
  expect(await verdict()).toBe("allow");
  await submit(page, "Stop all agents", { Confirmation: "stop", Reason: "A drill" });
  await expectText(page.locator("main"), /Engaged by you.*A drill/);
  expect(await verdict()).toBe("deny");
  await expectAccessible(page);

  await press(page, "Release the account");
  await submit(page, "Release");
  expect(await verdict()).toBe("allow");
});

test("a role and a plan are told what they do not allow", async () => {
  const { key, keyFor } = await newAccount("developer");
  const owner = await open("/console/kill-switch", key);
  await expectText(owner.locator("main"), "needs the Business plan");
  expect(await owner.getByRole("button", { name: "Stop all agents" }).count()).toBe(0);

  const viewer = await open("/console/policies/new", await keyFor("viewer"));
  await expectText(viewer.locator("main"), "Only an owner can save a policy");
  await press(viewer, "CEL");
  expect(await viewer.locator("main button").allInnerTexts()).toEqual(["Builder", "CEL", "Replay"]);

  await viewer.goto(new URL("/console/policies/remembered", viewer.url()).href);
  await expectText(viewer.locator("main"), "Only an owner or approver can forget an answer");
  await viewer.goto(new URL("/console/incidents", viewer.url()).href);
  await expectText(viewer.locator("main"), "Only an owner can open an incident");
});
