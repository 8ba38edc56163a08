import { expect, test } from "vitest";
import { clientOf, expectAccessible, expectText, newAccount, open, PHONE } from "./support/console.ts";
import { field, follow, press, submit } from "./support/gestures.ts";
import { deliverStripeEvents, newReceiver, playAtStripe, receiverOrigin, shop } from "./support/stand-ins.ts";

test("a key is shown once and revoked, and rotating the one in use keeps its owner logged in", async () => {
  const { key } = await newAccount();
  const page = await open("/console/keys", key);
  const secret = page.locator("dialog pre");
  await press(page, "New key");
  await submit(page, "Create", { Name: "Builder", "Bound to the agent": "builder" });
  const agent = clientOf(await secret.innerText());
  const ask = () => agent.authorize({ action: { type: "shell", command: "ls" } });
  expect((await ask()).decision).toBe("allow");
  await expectAccessible(page);
  await press(page, "Done");

  await press(page, "Revoke “Builder”");
  await submit(page, "Revoke");
  await expect(ask()).rejects.toMatchObject({ status: 401 });

  await press(page, /^Rotate/);
  await submit(page, "Rotate");
  const rotated = await secret.innerText();
  expect(await page.evaluate("localStorage.getItem('gatehouse.credential')")).toBe(rotated);
  await expect(clientOf(key).getAccount()).rejects.toMatchObject({ status: 401 });
  await press(page, "Done");
  await expectText(page.locator("tbody"), rotated.slice(-4));
});

test.skipIf(!receiverOrigin)(
  "a webhook's refused URL is explained, and its test is delivered signed",
  async () => {
    const receiver = newReceiver();
    const page = await open("/console/webhooks", (await newAccount()).key);
    await press(page, "New webhook");
    await field(page, "URL").fill(receiver.url.replace("https:", "http:"));
    await press(page, "Create");
    await expectText(page.locator("dialog .field-error").first(), /https/i);
    await submit(page, "Create", { URL: receiver.url, "Signing secret": "sixteen-characters-or-more" });
    await press(page, "Send a test");
    await expect
      .poll(receiver.received)
      .toMatchObject([{ headers: { "x-service-signature": expect.stringMatching(/^sha256=/) } }]);
    await press(page, "Delivered");
    await press(page, "1 attempt");
    await expectText(page.getByRole("dialog"), "Answered 200");
    await expectAccessible(page);
  },
);

test.skipIf(!receiverOrigin)("what Slack refused is a dead letter, and is replayed", async () => {
  const { api, key } = await newAccount();
  const slack = newReceiver();
  await slack.willAnswer(404, 200);
  const page = await open("/console/webhooks/slack", key);
  await press(page, "Connect Slack");
  await submit(page, "Connect", { "Incoming webhook URL": slack.url });
  await press(page, "Send a test");
  await expect.poll(async () => (await api.listDeadLetters()).deliveries).toHaveLength(1);

  // A webhook's first dead letter takes half a minute of retries, so this one has none.
  await api.createWebhook({ url: newReceiver().url, events: ["incident.created"] });
  const phone = await open("/console/webhooks/slack", key, PHONE);
  await expectText(phone.getByRole("region", { name: "Slack is connected" }), /Dead letters\s+1/);
  await phone.goto("/console/webhooks");
  const count = phone.locator('td[data-title="Dead letters"]:visible');
  await expectText(count, /^0$/);
  expect(await count.evaluate((cell) => getComputedStyle(cell, "::before").content)).toContain(
    "Dead letters",
  );
  const { x, width } = await count.boundingBox();
  expect(x + width).toBeLessThan(PHONE.viewport.width);

  await follow(page.getByRole("navigation", { name: "Webhooks" }), "Dead letters");
  await expectText(page.locator("tbody"), /This is a test of [\s\S]*404\.\s+Slack/);
  await press(page, "Replay");
  await expectText(page.locator("main"), "No dead letters");
  await expect.poll(slack.received).toHaveLength(2);
});

test.skipIf(!receiverOrigin)("a collector's fault is shown until it takes the ledger", async () => {
  const { key } = await newAccount();
  const collector = newReceiver();
  await collector.willAnswer(401);
  const page = await open("/console/webhooks/otlp", key);
  await press(page, "Connect a collector");
  await submit(page, "Connect", { "OTLP/HTTP endpoint": collector.url, "Header's value": "Bearer wrong" });
  await expectText(page.locator("main"), "The collector answered 401.");
  await expectAccessible(page);
  await collector.willAnswer(200);
  await expectText(page.locator("main"), /Waiting\s*0 entries/);
  expect((await collector.received())[0].headers.authorization).toBe("Bearer wrong");
});

test.skipIf(!shop)("the catalog's links offer their plan, which is bought and then shown", async () => {
  const { api, key } = await newAccount("free");
  const pro = (await api.getCatalog()).plans.find(({ id }) => id === "pro");
  const page = await open(pro.checkoutUrl, key);
  await expectText(page.locator(".offered"), /Pro.*\$799 a month/s);
  await page.goto(pro.annualCheckoutUrl);
  await expectText(page.locator(".offered"), /Pro.*\$7,990 a year/s);
  await expectAccessible(page);

  await page.route("https://checkout.stripe.test/*", (route) => route.fulfill({ body: "Checkout" }));
  await press(page, "Choose Pro");
  await page.waitForURL(/checkout\.stripe\.test/);
  await playAtStripe("pay", page.url());
  await page.goto("/console/billing?checkout=success");
  await expectText(page.locator(".stat strong").first(), "Free");
  await deliverStripeEvents();
  await expectText(page.locator(".identity"), "Owner · Pro");
  await expectText(page.getByRole("table"), /Pro plan.*\$7,990 a year/s);
  expect((await api.getBilling()).subscriptions).toMatchObject([{ plan: "pro", interval: "year" }]);
});

test.skipIf(!shop)("an add-on ends once the plan includes it", async () => {
  const { api, key } = await newAccount("free");
  for (const order of [{ plan: "pro" }, { addOn: "org_kill_switch" }]) {
    await playAtStripe("pay", (await api.createCheckout(order)).url);
    await deliverStripeEvents();
  }
  const page = await open("/console/billing", key);
  const addOn = page.getByRole("listitem").filter({ hasText: /^Org kill switch/ });
  await expectText(addOn, /Active$/);
  await expectText(page.getByRole("table"), /Org kill switch\s+Renews on/);

  await playAtStripe("confirmChange", (await api.createCheckout({ plan: "business" })).url);
  await deliverStripeEvents();
  // Stripe then reports the cancellation that the service has asked for.
  await deliverStripeEvents();
  await page.reload();
  await expectText(addOn, /In your plan$/);
  await expectText(page.getByRole("table"), /Org kill switch\s+Ends on \w+ \d+, \d{4}/);
  await expectText(page.getByRole("table"), /Business plan\s+Renews on/);
});

test("on a phone, the settings are saved and the account is deleted only by its email", async () => {
  const { api, key, email } = await newAccount();
  const page = await open("/console/account", key, PHONE);
  await field(page, "Risk tolerance").selectOption("LOW");
  await field(page, "Production").fill("db.shop.example\n\n *-blue ");
  await press(page, "Save settings");
  await expect
    .poll(async () => (await api.getAccount()).account)
    .toMatchObject({
      riskTolerance: "LOW",
      productionNames: ["db.shop.example", "*-blue"],
      storeContent: true,
    });
  await expectAccessible(page);

  await press(page, "Delete the account");
  await field(page, "Confirmation").fill("yes");
  await press(page, "Delete for good");
  await expectText(page.getByRole("dialog"), "must be the account's email");
  await submit(page, "Delete for good", { Confirmation: email });
  await expectText(page.locator("main"), /Log in\s+The account is deleted/);
  await expect(api.getAccount()).rejects.toMatchObject({ status: 401 });
});
