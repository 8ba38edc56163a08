import { TOTP } from "otpauth";
import { expect, test } from "vitest";
import { expectAccessible, expectText, newAccount, open, PHONE } from "./support/console.ts";
import { field, follow, press, submit } from "./support/gestures.ts";
import { providerFor, signInAtProvider, TRUSTS_PROVIDER } from "./support/provider.ts";

const newEmail = () => `${crypto.randomUUID()}@gatehouse.test`;

async function logIn(page, { email, password }) {
  await field(page, "Email").fill(email);
  await field(page, "Password").fill(password);
  await press(page, "Log in");
}

async function shownOnce(page) {
  const secret = await page.locator("dialog:not(:has(form)) pre").innerText();
  await press(page, "Done");
  return secret;
}

test("an owner invites someone, who joins on a phone, is named in the log, and is out once removed", async () => {
  const owner = await newAccount();
  const page = await open("/console/members");
  await logIn(page, owner);
  await press(page, "Invite a member");
  await field(page, "Role").selectOption("approver");
  await submit(page, "Make the link", { Email: newEmail() });
  const link = await shownOnce(page);
  await expectText(page.getByRole("table"), /Approver\s+Invited/);
  await expectAccessible(page);

  const phone = await open(link, undefined, PHONE);
  await field(phone, "Your name").fill("Ada <b>Lovelace</b>");
  await field(phone, "Password").fill("a password of her own");
  await field(phone, "Show as I type").check();
  expect(await field(phone, "Password").getAttribute("type")).toBe("text");
  expect(await field(phone, "Password").inputValue()).toBe("a password of her own");
  await expectAccessible(phone);
  await press(phone, "Join");
  await phone.waitForURL("/console");

  const { entries } = await owner.api.listLogs({ kind: "change", limit: 1 });
  await page.goto(`/console/log/${entries[0].id}`);
  await expectText(page.locator(".facts").first(), /Sent by\s+Ada <b>Lovelace<\/b>/);

  await follow(page, "Members");
  await press(page, `Remove ${owner.email}`);
  await press(page.locator("dialog"), "Remove");
  await expectText(page.getByRole("alert"), "last owner");
  await press(page, "Cancel");
  await press(page, "Remove Ada <b>Lovelace</b>");
  await submit(page, "Remove");
  await phone.reload();
  await expectText(phone.locator("main"), "Your session has ended");
  await phone.goto(link);
  await expectText(phone.locator("h1"), "This link does not work");
});

test("an owner adds a second factor, tries a provider and requires it, and a newcomer joins through it", async () => {
  const owner = await newAccount();
  const page = await open("/console/profile", undefined, TRUSTS_PROVIDER);
  await logIn(page, owner);
  await press(page, "Add a second factor");
  await field(page, "Present password").fill(owner.password);
  await press(page, "Continue");
  await page.getByRole("img", { name: "The secret as a QR code" }).waitFor();
  await expectAccessible(page);
  const secret = await page.locator("dialog pre").innerText();
  await submit(page, "Turn it on", { Code: new TOTP({ secret }).generate() });
  const [recoveryCode] = (await shownOnce(page)).split("\n");

  const { issuer, clientId, clientSecret } = await providerFor(owner.api);
  await follow(page, "Single sign-on");
  await press(page, "Connect a provider");
  await submit(page, "Connect", { Issuer: issuer, "Client id": clientId, "Client secret": clientSecret });
  await press(page, "Sign in through it");
  await signInAtProvider(page, owner.email);
  await field(page, "Password").fill(owner.password);
  await expectAccessible(page);
  await press(page, "Link it");
  await field(page, "Code").fill(recoveryCode);
  await expectAccessible(page);
  await press(page, "Log in");
  await press(page, "Require it");
  await submit(page, "Require it");
  await expectText(page.locator("main"), "Passwords are refused");
  await expectAccessible(page);

  const email = newEmail();
  const { invitation } = await owner.api.inviteMember({ email, role: "viewer" });
  const newcomer = await open(invitation.url, undefined, TRUSTS_PROVIDER);
  await expectText(newcomer.locator("h1"), "Join the team");
  expect(await field(newcomer, "Password").count()).toBe(0);
  await press(newcomer, "Continue with SSO");
  await signInAtProvider(newcomer, email, "Grace Hopper");
  await expectText(newcomer.locator(".identity"), /Grace Hopper\s+Viewer/);

  // The browser remembers the account, and a link leads on through the provider.
  await press(newcomer, "Log out");
  await expectText(newcomer.locator("h1"), "Log in");
  await newcomer.goto("/console/log?kind=change");
  await press(newcomer, "Continue with SSO");
  await expectText(newcomer.locator("h1"), /^Log$/);
  expect(newcomer.url()).toMatch(/\/console\/log\?kind=change$/);

  const stranger = await open((await owner.api.getSso()).signInUrl, undefined, TRUSTS_PROVIDER);
  await press(stranger, "Continue with SSO");
  await signInAtProvider(stranger, newEmail());
  await expectText(stranger.getByRole("alert"), "cannot sign in to this account");
});

test("a password that opens two accounts asks which, and is changed in the profile", async () => {
  const [own, other] = [await newAccount(), await newAccount()];
  const { invitation } = await other.api.inviteMember({ email: own.email, role: "viewer" });
  await other.api.join({ token: invitation.token, name: "A guest", password: own.password });

  const page = await open("/console/profile");
  await logIn(page, own);
  await field(page, "Account").selectOption({ label: other.email });
  await press(page, "Log in");
  await expectText(page.locator(".identity"), /A guest\s+Viewer/);
  await press(page, "Change password");
  await submit(page, "Change it", {
    "Present password": own.password,
    "New password": "another password",
    "Repeated password": "another password",
  });
  await own.api.login({ email: own.email, password: "another password" });
});
