import { expect, test } from "vitest";
import { expectAccessible, expectText, newAccount, open } from "./support/console.ts";
import { field, follow, press, submit } from "./support/gestures.ts";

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
