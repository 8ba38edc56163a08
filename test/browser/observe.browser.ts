import { expect, test } from "vitest";
import { expectAccessible, expectText, newAccount, open, PHONE } from "./support/console.ts";
import { field, follow, press, submit } from "./support/gestures.ts";

const shell = (command: string, agentId = "release-bot") => ({ action: { type: "shell", command }, agentId });
const PUSH = shell("git push --force origin main");
const WIPE = shell("rm -rf ~");

test("an owner observes, makes an exception from a row, and enforces", async () => {
  const { api, key } = await newAccount();
  const page = await open("/console/observe", key);
  await press(page, "Start observing");
  await submit(page, "Start observing");
  await press(page, "Set an agent's mode");
  await field(page, "Mode").selectOption("observe");
  await submit(page, "Save", { Agent: "release-bot" });
  const { findings } = await api.authorize(PUSH);
  await api.authorize(PUSH);
  expect((await api.authorize(WIPE)).allowed).toBe(true);

  await page.reload();
  await expectText(page.locator("tbody tr").first(), /release-bot\s+2\s+0/);
  await expectAccessible(page);
  await press(page, `Make an exception to ${findings[0].ruleId} for release-bot`);
  await expectText(page.locator("dialog"), "It clears no critical rule.");
  await expectAccessible(page);
  await submit(page, "Save exception");
  await expectText(page.locator("tbody tr").first(), "Latest is excepted");

  await press(page, "Turn enforcement on");
  await submit(page, "Enforce");
  await expectText(page.locator("main"), "Every agent follows the account");
  const verdicts = await Promise.all(
    [PUSH, WIPE, { ...PUSH, agentId: "other" }].map((asked) => api.authorize(asked)),
  );
  expect(verdicts.map(({ decision }) => decision)).toEqual(["allow", "deny", "review"]);

  await follow(page, /^Would have been denied/);
  await expectText(page.locator("tbody"), /^Would deny\s+rm -rf ~/);
  await follow(page, /^rm -rf ~/);
  await expectText(page.locator("h1"), "Allowed in observe mode");
  await expectAccessible(await open("/console/observe", key, PHONE));
});

test("a policy that clears critical rules says so, and is saved only once that is confirmed", async () => {
  const { api, key } = await newAccount();
  const page = await open("/console/policies/new?name=Releases&decision=allow", key);
  await press(page, "CEL");
  await field(page, "Condition").fill("agentId == 'release-bot'");
  await press(page, "Save policy");
  await expectText(page.locator("form"), /as in rm -rf ~.*must be confirmed first/s);
  await expectAccessible(page);
  expect((await api.listPolicies()).policies).toEqual([]);

  await field(page, "Rules that it clears").fill("disk.overwrite, ");
  await expectText(page.locator("form"), "it allows what these critical rules would deny");
  await page.getByLabel("Clear these critical rules").check();
  await press(page, "Save policy");
  await expectText(page.locator("tbody"), "Clears disk.overwrite");
});

test("a shadow policy's matches are counted in the list and listed on its page", async () => {
  const { api, key } = await newAccount();
  await api.createPolicy({
    name: "No git",
    decision: "deny",
    when: "effect.program == 'git'",
    mode: "shadow",
  });
  for (const command of ["git status", "ls"]) await api.authorize(shell(command));
  const page = await open("/console/policies", key);
  await expectText(page.locator("tbody"), /Shadow\s+1 match/);
  await follow(page, /^No git/);
  await expectText(page.getByRole("region", { name: "Shadow matches" }), /1 match since.*git status/s);
  await expectAccessible(page);
});
