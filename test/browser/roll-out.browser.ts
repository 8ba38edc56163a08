import { expect, test } from "vitest";
import { clientOf, expectAccessible, expectText, newAccount, open, PHONE } from "./support/console.ts";
import { field, follow, press, submit } from "./support/gestures.ts";
import { providerFor, signInAtProvider, TRUSTS_PROVIDER } from "./support/provider.ts";

const shell = (command: string) => ({ action: { type: "shell", command } });
const PUSH = shell("git push --force origin main");
const APPLY = shell("terraform apply");

/** The owner invites someone, who joins through the provider. Gives that person's page. */
async function invite(owner, name: string, options = {}) {
  const email = `${crypto.randomUUID()}@gatehouse.test`;
  await press(owner, "Invite a member");
  await field(owner, "Role").selectOption("approver");
  await submit(owner, "Make the link", { Email: email });
  const link = await owner.locator("dialog:not(:has(form)) pre").innerText();
  await press(owner, "Done");

  const page = await open(link, undefined, { ...TRUSTS_PROVIDER, ...options });
  await press(page, "Continue with SSO");
  await signInAtProvider(page, email, name);
  await page.waitForURL("/console");
  return { page, email };
}

/** The terminal's side of `gatehouse login`, confirmed on this page. Gives the agent's client. */
async function logMachineIn(page) {
  const terminal = clientOf("");
  const { deviceCode, verificationUriComplete } = await terminal.startDeviceLogin({
    machine: "ann's <b>laptop",
  });
  await page.goto(verificationUriComplete);
  await press(page, "Continue");
  await expectText(page.locator("main"), "ann's <b>laptop");
  await expectAccessible(page);
  await press(page, "Log it in");
  await expectText(page.locator("main"), "The machine is logged in");
  return clientOf((await terminal.finishDeviceLogin({ deviceCode })).apiKey);
}

test("a team observes, makes an exception, joins through its provider, enforces, and approves with two people", async () => {
  const account = await newAccount();
  const bot = clientOf(
    (await account.api.createKey({ name: "Bot", role: "agent", agentId: "release-bot" })).apiKey,
  );
  const owner = await open("/console/observe");
  await field(owner, "Email").fill(account.email);
  await field(owner, "Password").fill(account.password);
  await press(owner, "Log in");

  await press(owner, "Start observing");
  await submit(owner, "Start observing");
  const observed = await bot.authorize(PUSH);
  expect(observed).toMatchObject({ allowed: true, observed: { decision: "review" } });
  await owner.reload();
  await press(owner, `Make an exception to ${observed.findings[0].ruleId} for release-bot`);
  await submit(owner, "Save exception");

  const { issuer, clientId, clientSecret } = await providerFor(account.api);
  await follow(owner, "Members");
  await follow(owner, "Single sign-on");
  await press(owner, "Connect a provider");
  await submit(owner, "Connect", { Issuer: issuer, "Client id": clientId, "Client secret": clientSecret });
  await owner.goto("/console/members");
  const ann = await invite(owner, "Ann");
  const bob = await invite(owner, "Bob", PHONE);
  const agent = await logMachineIn(ann.page);

  await owner.goto("/console/policies/new?name=Infrastructure&decision=review");
  await press(owner, "CEL");
  await field(owner, "Condition").fill("effect.program == 'terraform'");
  await field(owner, "How many must approve").fill("2");
  for (const email of [account.email, ann.email, bob.email]) await field(owner, email).check();
  await expectAccessible(owner);
  await press(owner, "Save policy");
  await expectText(owner.locator("tbody"), "Infrastructure");

  await owner.goto("/console/observe");
  await press(owner, "Turn enforcement on");
  await submit(owner, "Enforce");
  const verdicts = [
    await bot.authorize(PUSH),
    await bot.authorize(shell("rm -rf ~")),
    await agent.authorize(PUSH),
  ];
  expect(verdicts.map(({ decision }) => decision)).toEqual(["allow", "deny", "review"]);

  const { id, url } = (await agent.authorize(APPLY)).approval;
  const claim = () => agent.claimApproval({ approvalId: id, ...APPLY });
  await ann.page.goto(url);
  await press(ann.page, "Approve");
  await expectText(ann.page.getByRole("article"), "it is your agent that asks");

  await bob.page.goto(url);
  await expectText(bob.page.getByRole("article"), /0 of 2\s+for Infrastructure/);
  await expectAccessible(bob.page);
  await press(bob.page, "Approve");
  await expectText(bob.page.locator("body"), "It needs someone else's too");
  await expect(claim()).rejects.toMatchObject({ body: { status: "pending" } });

  await owner.goto(url);
  await expectText(owner.getByRole("article"), /1 of 2.*Bob \(.*\) approved/s);
  await press(owner, "Approve");
  await expectText(owner.locator("body"), "Approved.");
  expect((await claim()).allowed).toBe(true);
  const { answers } = (await account.api.getApproval({ id })).approval;
  expect(answers.map(({ by }) => by.email)).toEqual([bob.email, account.email]);

  await owner.goto("/console/keys");
  await press(owner, "Log out…");
  await submit(owner, "Log it out");
  await expect(agent.authorize(PUSH)).rejects.toMatchObject({ code: "UNAUTHORIZED" });
});

test("an approver gets the command that links their Slack user", async () => {
  const { api, email, password } = await newAccount();
  // No event is of this kind here, so nothing is sent.
  const terms = {
    webhookUrl: "https://localhost/slack",
    events: ["sla.violated"],
    signingSecret: "0".repeat(32),
  };
  const { slack } = await api.connectSlack(terms);
  const page = await open("/console/webhooks/slack", (await api.login({ email, password })).token);
  await expectText(page.locator("main"), slack.requestUrl);
  await press(page, "Link my Slack user");
  await expectText(page.locator("main"), /\/gatehouse link \w{20}/);
  await expectAccessible(page);
});
