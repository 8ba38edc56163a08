import { expect, test } from "vitest";
import { clientOf, expectAccessible, expectText, newAccount, open, PHONE } from "./support/console.ts";

async function accountWithAgent() {
  const account = await newAccount();
  const agent = clientOf(await account.keyFor("agent"));
  const ask = (action: object, more = {}) => agent.authorize({ agentId: "bot", action, ...more });
  const read = async ({ approval }) => (await account.api.getApproval({ id: approval.id })).approval;
  return { ...account, agent, ask, read };
}

const emptying = (table: string) => ({ type: "sql", query: `DELETE FROM ${table}` });
const approveButton = (page) => page.getByRole("button", { name: "Approve", exact: true, disabled: false });

test("the inbox fills by itself, keeps the open approval in place, and is worked from the keyboard", async () => {
  const { key, ask, read } = await accountWithAgent();
  const older = await ask(emptying("orders"));
  const page = await open("/console/approvals", key);
  const detail = page.getByRole("article");
  await expectText(detail, "DELETE FROM orders");

  const newer = await ask(emptying("refunds"));
  await expectText(page.getByRole("list", { name: "Approvals" }), /refunds[\s\S]*orders/);
  expect(await detail.innerText()).not.toContain("refunds");
  await approveButton(page).waitFor();
  await expectAccessible(page);

  await page.keyboard.press("k");
  await expectText(detail, "DELETE FROM refunds");
  await approveButton(page).waitFor();
  await page.getByLabel("Note to the agent").pressSequentially("Ask Jack first.");
  await page.keyboard.press("Tab");
  await page.keyboard.press("r");
  expect((await read(newer)).status).toBe("pending");
  await page.keyboard.press("Enter");

  await expectText(detail, "DELETE FROM orders");
  await approveButton(page).waitFor();
  await page.keyboard.press("a");
  await page.keyboard.press("Enter");
  await expectText(page.locator("main"), "Nothing is waiting");
  expect(await read(newer)).toMatchObject({ status: "rejected", note: "Ask Jack first." });
  expect(await read(older)).toMatchObject({ status: "approved", note: null });
});

test("on a phone, an approval's link shows the session, and always allowing is remembered", async () => {
  const { agent, keyFor } = await accountWithAgent();
  const session = await agent.session({ goal: "Tidy the shop's tables.", agentId: "bot" });
  await session.step({ action: { type: "sql", query: "SELECT count(*) FROM carts" } });
  const { approval } = await session.step({ action: emptying("carts") });

  const page = await open(new URL(approval.url).pathname, await keyFor("approver"), PHONE);
  await expectText(page.getByRole("article"), /Its goal: Tidy the shop[\s\S]*SELECT count/);
  await approveButton(page).waitFor();
  await expectAccessible(page);

  const always = page.getByRole("button", { name: "Always allow" });
  await always.press("Enter");
  await expectText(page.locator("dialog :focus"), "Cancel");
  await page.keyboard.press("Enter");
  await expectText(page.locator(":focus"), "Always allow");
  await always.tap();
  await page.getByRole("button", { name: "Approve and remember" }).tap();
  await expectText(page.locator("main"), "Nothing is waiting");
  expect((await agent.authorize({ agentId: "bot", action: emptying("carts") })).decision).toBe("allow");

  await page.getByRole("button", { name: "Menu" }).tap();
  await page.getByRole("link", { name: "Log", exact: true }).tap();
  await expectText(page.getByRole("table"), "DELETE FROM carts");
  await expectAccessible(page);
});

test("what an agent wrote is shown as text, in full, with nothing hidden", async () => {
  const { key, ask } = await accountWithAgent();
  const markup = '<img src="/x" onerror="document.title=1">';
  const action = {
    type: "shell",
    command: `git push --force origin main # \u202eefas${"\n".repeat(80)}ls`,
    [markup]: "x".repeat(900),
  };
  const { approval } = await ask(action, { agentId: `bot\u200b${markup}`, context: markup });

  const page = await open(`/console/approvals/${approval.id}`, key, PHONE);
  const detail = page.getByRole("article");
  await expectText(detail, /U\+202E\s*efas\s*80 line breaks\s*ls/);
  const shown = await detail.innerText();
  expect(shown.split(markup)).toHaveLength(4);
  expect(shown).toContain("x".repeat(900));
  expect(await page.locator("body").textContent()).not.toMatch(/[\u202e\u200b]/);
  expect(await page.locator("img").count()).toBe(0);
  await expectAccessible(page);
});

test("a viewer and the key that asked are told why they cannot answer, and a late answer is refused", async () => {
  const { key, api, keyFor, ask } = await accountWithAgent();
  const own = await api.authorize({ action: emptying("drafts") });
  const { approval } = await ask(emptying("orders"));
  const viewer = await open(`/console/approvals/${approval.id}`, await keyFor("viewer"));
  await expectText(viewer.getByRole("article"), "Only an owner or approver can answer");

  const page = await open(`/console/approvals/${own.approval.id}`, key);
  await expectText(page.getByRole("article"), "This key asked, so it cannot answer");
  // With the clock stopped no poll falls due, so the page cannot learn of the other answer.
  await page.clock.setFixedTime(Date.now());
  await page.getByRole("link", { name: "orders" }).click();
  await approveButton(page).waitFor();
  await api.resolveApproval({ id: approval.id, approve: false });
  await approveButton(page).click();
  await expectText(page.getByRole("alert"), "rejected already");
});

test("an approval shows the script that would run, as text, and what would be lost", async () => {
  const { key, ask } = await accountWithAgent();
  const script = "echo '<b>Tidying</b>'\ngit push --force origin main\n";
  const lost = { untracked: { files: 3467, bytes: 7e9 }, complete: true };
  const facts = [
    { kind: "text", path: "/srv/shop/tidy.sh", value: script },
    { kind: "files", path: "/srv/shop/scans", value: lost },
  ];
  const { approval } = await ask(
    { type: "shell", command: "rm -rf scans; sh tidy.sh", cwd: "/srv/shop" },
    { facts },
  );

  const page = await open(new URL(approval.url).pathname, key);
  const detail = page.getByRole("article");
  await expectText(detail, /3,467 files[\s\S]*Seen on the machine[\s\S]*<b>Tidying<\/b>/);
  await expectText(detail.locator("mark").last(), "git push --force origin main");
  await approveButton(page).waitFor();
  await expectAccessible(page);
});
