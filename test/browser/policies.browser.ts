import { expect, test } from "vitest";
import { expectAccessible, expectText, newAccount, open, PHONE } from "./support/console.ts";
import { field, follow, press, submit } from "./support/gestures.ts";

test("a policy is built without CEL, reopened, deleted, and brought back from its history", async () => {
  const { api, key } = await newAccount();
  const verdictOn = async (command: string) =>
    (await api.authorize({ action: { type: "shell", command }, agentId: "builder" })).decision;
  const page = await open("/console/policies/new?decision=deny", key);
  await field(page, "Name").fill("Known hosts");
  await field(page, "Subject 1").selectOption("Host");
  await field(page, "Test 1").selectOption("is not in domain");
  await field(page, "Value 1").fill("https://Example.com/docs");
  await press(page, "Add a value to test 1");
  await field(page, "Value 1.2").fill("github.com");
  await press(page, "Or another case");
  await field(page, "Subject 3").selectOption("Amount");
  await field(page, "Value 3").fill("500");
  await expectText(page.locator("form").first(), "The condition is valid");
  await expectAccessible(page);
  await press(page, "Save policy");
  await expectText(page.locator("tbody"), "Host is not in domain example.com nor github.com");
  expect(await verdictOn("curl https://docs.example.com")).toBe("allow");
  expect(await verdictOn("git status")).toBe("allow");
  expect(await verdictOn("curl https://example.org")).toBe("deny");

  await follow(page, /Known hosts/);
  expect(await field(page, "Value 1.2").inputValue()).toBe("github.com");
  expect(await field(page, "Value 4").inputValue()).toBe("spend");
  await press(page, "CEL");
  for (const [when, advice] of [
    ["effect.kind == 'spend' AND effect.amount > 5", "Write && for AND"],
    ["effect.amount > '500'", "Write 500 without quotes"],
    ["effect.asset == 'bucket'", "It is one of: file, directory"],
  ]) {
    await field(page, "Condition").fill(when);
    await expectText(page.locator(".field-error").first(), advice);
  }
  const help = page.getByRole("region", { name: "Writing a condition" });
  await help.getByText("Operators").click();
  await expectText(help, /effect\.amount > 500\s+More than.*&&.*\sAnd\s/s);
  await help.getByText("Fields of an effect, and their values").click();
  await expectText(help, /effect\.asset\s+The sort of thing.*: file, directory/);

  await press(page, "Delete");
  await submit(page, "Delete");
  await follow(page, "Deleted");
  await follow(page, /Known hosts/);
  await press(page, "Load");
  await press(page, "Save policy");
  await expectText(page.locator("tbody"), "Enforced");
  expect(await verdictOn("curl https://example.org")).toBe("deny");
});

test("the builder refuses a test that would miss, and sees every recipient and any letter case", async () => {
  const { api, key } = await newAccount();
  const verdictOn = async (action) => (await api.authorize({ action })).decision;
  const page = await open("/console/policies/new?decision=deny", key, PHONE);
  await field(page, "Name").fill("Stay inside");
  await field(page, "Subject 1").selectOption("Target");
  await field(page, "Test 1").selectOption("does not end with");
  await field(page, "Value 1").fill("@Acme.com");
  await expectText(page.getByRole("alert"), "only the last recipient");
  await press(page, "Save policy");
  expect(await page.locator("input:invalid").count()).toBe(1);

  await field(page, "Test 1").selectOption("has an address outside");
  await press(page, "Or another case");
  await field(page, "Subject 3").selectOption("SQL text");
  await field(page, "Value 3").fill("Salaries");
  await press(page, "Save policy");
  await expectText(page.locator("tbody"), "Target has an address outside Acme.com");
  expect(await verdictOn({ type: "message", to: "ann@acme.com, Bo <bo@ACME.com>" })).toBe("allow");
  expect(await verdictOn({ type: "message", to: "eve@example.net, ann@acme.com" })).toBe("deny");
  expect(await verdictOn({ type: "sql", query: "SELECT * FROM SALARIES" })).toBe("deny");

  const { x, width } = await page.getByRole("link", { name: "Deleted" }).boundingBox();
  expect(x + width).toBeLessThan(PHONE.viewport.width);
});

test("a remembered answer names its agent", async () => {
  const { api, key } = await newAccount();
  const { meta } = await api.authorize({
    action: { type: "shell", command: "ls" },
    agentId: "archivist",
  });
  await api.giveFeedback({ decisionId: meta.decisionId, correctDecision: "deny", remember: true });
  const page = await open("/console/policies/remembered", key);
  await expectText(page.locator("tbody"), /ls.*archivist/s);
});
