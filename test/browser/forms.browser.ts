import { expect, test } from "vitest";
import { expectAccessible, expectText, newAccount, open } from "./support/console.ts";
import { field, follow, press, submit } from "./support/gestures.ts";
import { providerFor } from "./support/provider.ts";
import { newReceiver, shop } from "./support/stand-ins.ts";

test("a policy's draft outlasts a link, Back and a reload, and does not undo another person's change", async () => {
  const { api, key } = await newAccount();
  const saved = { name: "No git", decision: "deny", when: "effect.program == 'git'" };
  const { id } = (await api.createPolicy(saved)).policy;
  const page = await open(`/console/policies/${id}`, key);
  await field(page, "Name").fill("No version control");
  await follow(page, "Contracts");
  await page.goBack();
  await page.reload();
  await expectText(page.locator("form").first(), "This is your draft from earlier");
  expect(await field(page, "Name").inputValue()).toBe("No version control");

  const when = "effect.program in ['git', 'hg']";
  await api.updatePolicy({ id, ...saved, when });
  await press(page, "Save policy");
  await expectText(page.getByRole("alert"), /someone else changed this.*Condition: .*'git', 'hg'/s);
  expect((await api.getPolicy({ id })).policy).toMatchObject({ name: "No git", when });
  await expectAccessible(page);
  await press(page, "Save policy");
  await expectText(page.locator("tbody").first(), "No version control");
  expect((await api.getPolicy({ id })).policy).toMatchObject({ name: "No version control", when });

  await follow(page, /No version control/);
  await field(page, "Name").waitFor();
  expect(await page.getByText("This is your draft").count()).toBe(0);
});

test("a dialog keeps its draft through Escape, refuses a stale edit, and clears a field", async () => {
  const { api, key } = await newAccount();
  const terms = { agentId: "builder", mode: "monitor", maxPerHour: 5, allowedTools: ["git"] };
  const { id } = (await api.createContract(terms)).contract;
  const page = await open("/console/contracts", key);
  await press(page, "Edit the contract of builder");
  await field(page, "Actions an hour").fill("");
  await page.keyboard.press("Escape");
  await press(page, "Edit the contract of builder");
  expect(await field(page, "Actions an hour").inputValue()).toBe("");

  await api.updateContract({ id, mode: "enforce", allowedTools: ["npm"] });
  await press(page, "Save");
  await expectText(page.getByRole("alert"), /On a breach: enforce\s+Tools and programs: npm/);
  await submit(page, "Save");
  const { contract } = await api.getContract({ id });
  expect(contract).toMatchObject({ mode: "enforce", allowedTools: ["npm"], maxPerHour: null });

  await press(page, "Edit the contract of builder");
  await field(page, "Actions an hour").fill("9");
  await press(page, "Cancel");
  await press(page, "Edit the contract of builder");
  expect(await field(page, "Actions an hour").inputValue()).toBe("");
});

test("the second click of a double click does nothing, though the button has changed by then", async () => {
  const { api, key } = await newAccount();
  const plan = { name: "Contain", trigger: "contract.violation", steps: [{ type: "open_incident" }] };
  const { id } = (await api.createPlaybook(plan)).playbook;
  const page = await open(`/console/playbooks/${id}`, key);
  const edits: string[] = [];
  page.on("request", (request) => request.method() === "PATCH" && edits.push(request.postData()));
  await press(page, "Turn off");
  await page.locator('[aria-busy="false"]', { hasText: "Turn on" }).hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await press(page, "Edit");
  await field(page, "Name").waitFor();
  expect(edits).toEqual(['{"enabled":false}']);
});

test.skipIf(!shop)(
  "the forms that connect something keep a draft without its secrets, and refuse a stale save",
  async () => {
    const { api, key } = await newAccount();
    const [ours, theirs] = [newReceiver().url, newReceiver().url];
    const page = await open("/console/webhooks/slack", key);
    const drafts = () => page.evaluate("JSON.stringify(sessionStorage)");
    const reopen = async (button: string) => {
      await page.reload();
      await press(page, button);
      await expectText(page.getByRole("dialog"), "This is your draft from earlier");
    };
    const expectRefused = async (button: string) => {
      await press(page.getByRole("dialog"), button);
      await expectText(page.locator("body"), "Not saved: someone else changed this");
    };

    // The first connection of someone else's takes the dialog away.
    await press(page, "Connect Slack");
    await field(page, "When a scan fails").check();
    await field(page, "Incoming webhook URL").fill(ours);
    expect(await drafts()).not.toContain(ours);
    await reopen("Connect Slack");
    expect(await field(page, "When a scan fails").isChecked()).toBe(true);
    await field(page, "Incoming webhook URL").fill(ours);
    await api.connectSlack({ webhookUrl: theirs });
    await expectRefused("Connect");
    await expectText(page.locator("main"), "Every event");

    await api.connectOtlp({ url: theirs });
    await page.goto("/console/webhooks/otlp");
    await press(page, "Change");
    await field(page, "OTLP/HTTP endpoint").fill(ours);
    await field(page, "Header's value").fill("Bearer hush");
    expect(await drafts()).not.toContain("hush");
    await api.connectOtlp({ url: theirs });
    await reopen("Change");
    await expectRefused("Connect");

    const provider = await providerFor(api);
    await api.setSso(provider);
    await page.goto("/console/members/sso");
    await press(page, "Edit");
    await field(page, "Client id").fill("ours");
    await api.setSso({ ...provider, clientId: "theirs" });
    await reopen("Edit");
    await expectRefused("Save");
    expect((await api.getSso()).sso.clientId).toBe("theirs");
  },
);

test("a scan's form keeps its target, and a mode is not set over another person's", async () => {
  const { api, key } = await newAccount();
  const page = await open("/console/scans", key);
  await press(page, "Run a scan");
  await field(page, "Target").selectOption("endpoint");
  await field(page, "URL").fill("https://agent.gatehouse.test/chat");
  await page.reload();
  await press(page, "Run a scan");
  expect(await field(page, "URL").inputValue()).toBe("https://agent.gatehouse.test/chat");

  await page.goto("/console/observe");
  await press(page, "Set an agent's mode");
  await field(page, "Agent").fill("builder");
  await api.updateAccount({ agentModes: { builder: "enforce" } });
  await press(page, "Save");
  await expectText(page.getByRole("dialog"), /someone else changed this.*builder: enforce/s);
  expect((await api.getAccount()).account.agentModes).toEqual({ builder: "enforce" });
});
