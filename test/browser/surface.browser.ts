import { expect, test } from "vitest";
import { expectAccessible, expectText, newAccount, open } from "./support/console.ts";
import { follow, press } from "./support/gestures.ts";

test("the surface has pages, a row leads to exactly its decisions, and an exception covers nothing", async () => {
  const { api, key } = await newAccount();
  const hosts = Array.from({ length: 30 }, (_, index) => `https://host${index}.example.org/`);
  const commands = [
    "sh -c ./run",
    "git push",
    "git show",
    `curl ${hosts.slice(0, 15).join(" ")}`,
    `curl ${hosts.slice(15).join(" ")}`,
  ];
  for (const command of commands)
    await api.authorize({ action: { type: "shell", command }, agentId: "coder" });
  await api.authorize({ action: { type: "shell", command: "cat .gitignore" }, agentId: "coder" });
  await api.createPolicy({ name: "Loose", decision: "allow", when: "agentId == 'coder'" });

  const page = await open("/console/surface", key);
  const rows = page.locator("tbody tr");
  await expectText(rows.first(), /coder.*\sNo\s/s);
  await press(page, "Hosts");
  await expect.poll(() => rows.count()).toBe(25);
  await press(page, "Next page");
  await expect.poll(() => rows.count()).toBe(5);
  await expectAccessible(page);

  await press(page, "Tools");
  await follow(page, "git");
  await expectText(page.locator("h1"), "Log");
  await expect.poll(() => rows.count()).toBe(2);
});

test("the API reference shows examples that could be sent", async () => {
  const page = await open("/docs#post-/api/authorize");
  const body = page.locator("textarea.request-body-param-user-input").first();
  await expect.poll(() => body.inputValue()).toContain('"agentId": "release-bot"');
  expect(await page.getByText(/AAAA/).count()).toBe(0);
});
