import { env } from "cloudflare:workers";
import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { isSignedBySlack } from "../../../src/features/webhooks/slack/signature.ts";
import { expectError } from "../../support/client.ts";
import { addMember } from "../../support/members.ts";
import { newReceiver } from "../../support/receiver.ts";
import { advanceClock, anonymous, NEEDS_REVIEW, newAccount, PASSWORD, shell } from "../../support/service.ts";
import { bookmark, repair, withNewKey } from "../recovery/support.ts";

const PATH = "/api/v2/integrations/slack";
const SECRET = "0123456789abcdef0123456789abcdef";

const buttonsOf = ({ blocks }) => blocks.find(({ type }) => type === "actions")?.elements ?? [];

/** An account with a Slack app, and Slack's side of the protocol. */
async function workspace() {
  const [owner, channel] = [await newAccount({ plan: "enterprise" }), await newReceiver()];
  const terms = { webhookUrl: channel.url, events: ["approval.requested"], signingSecret: SECRET };
  const { pathname } = new URL((await owner.ok("POST", PATH, terms)).slack.requestUrl);
  const agent = await owner.newKey("agent");

  function send(form, { secret = SECRET, age = 0, via = anonymous } = {}) {
    const body = new URLSearchParams(form).toString();
    const time = String(Math.floor(Date.now() / 1000) - age);
    const signature = createHmac("sha256", secret).update(`v0:${time}:${body}`).digest("hex");
    return via.post(pathname, body, {
      "x-slack-request-timestamp": time,
      "x-slack-signature": `v0=${signature}`,
    });
  }
  const clickOf = (user, { action_id, value }, url, team = "T1") => ({
    payload: JSON.stringify({
      type: "block_actions",
      user: { id: user, username: "someone", team_id: team },
      response_url: url,
      actions: [{ type: "button", action_id, value }],
    }),
  });
  const type = async (user, text) =>
    (await send({ command: "/gatehouse", team_id: "T1", user_id: user, user_name: "someone", text })).body
      .text;
  const codeOf = async (member) =>
    (await member.ok("POST", `${PATH}/link`)).command.replace("/gatehouse ", "");
  return {
    owner,
    send,
    clickOf,
    type,
    codeOf,
    async linked(user, terms) {
      const member = await addMember(owner, "approver", terms);
      expect(await type(user, await codeOf(member))).toContain(member.email);
      return member;
    },
    async ask(action = NEEDS_REVIEW) {
      const { id } = (await agent.authorize(action)).approval;
      const { body, headers } = await channel.first();
      expect(headers).not.toHaveProperty("x-service-signature");
      const read = async () => (await owner.read(`/api/authorize/approval/${id}`)).approval;
      return { id, buttons: buttonsOf(body), read };
    },
    /** Resolves to what is then posted to the press's `response_url`. */
    async press(user, button, { team, reply = 200, via } = {}) {
      const response = await newReceiver(reply);
      expect(await send(clickOf(user, button, response.url, team), { via })).toMatchObject({
        status: 200,
        text: "",
      });
      return (await response.first()).body;
    },
  };
}

test("the example in Slack's documentation is accepted at its time, and not with another body", () => {
  const body =
    "token=xyzz0WbapA4vBCDEFasx0q6G&team_id=T1DC2JH3J&team_domain=testteamnow&channel_id=G8PSS9T3V&channel_name=foobar&user_id=U2CERLKJA&user_name=roadrunner&command=%2Fwebhook-collect&text=&response_url=https%3A%2F%2Fhooks.slack.com%2Fcommands%2FT1DC2JH3J%2F397700885554%2F96rGlfmibIGlgcZRskXaIFfN&trigger_id=398738663015.47445629121.803a0bc887a14d10d2c447fce8b6703c";
  const headers = new Headers({
    "x-slack-request-timestamp": "1531420618",
    "x-slack-signature": "v0=a2114d57b48eac39b9ad189dd8316235a7b4a8d21a10bd27519666489c69b503",
  });
  const check = (text) =>
    isSignedBySlack(headers, Buffer.from(text), "8f742231b10e8888abcd99yyyzzz85a5", 1531420618_000);
  expect([check(body), check(`${body}&`)]).toEqual([true, false]);
});

test("two people approve with the buttons, and the message follows", async () => {
  const { owner, linked, ask, press } = await workspace();
  await owner.ok("POST", "/api/policies", {
    name: "Two",
    decision: "review",
    when: "true",
    approvalsRequired: 2,
  });
  const ann = await linked("U1", { name: "Ann <!channel>" });
  const bob = await linked("U2");
  const { id, buttons, read } = await ask();
  const [approve] = buttons;

  const partly = await press("U1", approve);
  expect(partly).toMatchObject({
    replace_original: true,
    text: expect.stringContaining("Approved by Ann &lt;!channel&gt;"),
  });
  expect(buttonsOf(partly)).toEqual(buttons);
  expect(await press("U1", approve)).toMatchObject({ response_type: "ephemeral", replace_original: false });
  expectError(await ann.post(`/api/authorize/approval/${id}/resolve`, { approve: true }), 409, "CONFLICT");

  const settled = await press("U2", approve);
  expect(settled.text).toMatch(/git push --force.*The action may run/s);
  expect(buttonsOf(settled)).toEqual([]);
  expect((await read()).answers.map(({ by }) => by.id)).toEqual([ann.memberId, bob.memberId]);
  const [entry] = (await owner.read("/api/logs?kind=approval")).entries;
  expect(entry).toMatchObject({ name: "approval.approved", actor: expect.stringMatching(/^slack_/) });
  const { record } = await env.DB.prepare("SELECT record FROM history WHERE id = ?").bind(entry.id).first();
  expect(JSON.parse(record).personId).toBe(bob.memberId);

  expect((await press("U1", buttons[1])).text).toContain("The action may run");
  expect((await read()).status).toBe("approved");
});

test("a press is acknowledged, and counts, also when Slack never takes the update", async () => {
  const { linked, ask, press } = await workspace();
  await linked("U1");
  const { buttons, read } = await ask();
  await press("U1", buttons[1], { reply: { fault: "hang" } });
  expect((await read()).status).toBe("rejected");
});

test("nothing counts without a fresh signature and a link to someone who may answer", async () => {
  const { owner, send, clickOf, linked, ask, press } = await workspace();
  const [, demoted, removed, unlinked] = [
    await linked("U1"),
    await linked("U2"),
    await linked("U3"),
    await linked("U4"),
  ];
  const { buttons, read } = await ask();
  const [approve] = buttons;
  const click = clickOf("U1", approve, (await newReceiver()).url);
  for (const fault of [{ secret: "another secret" }, { age: 330 }, { age: -330 }]) {
    expectError(await send(click, fault), 401, "UNAUTHORIZED");
  }
  expectError(await send({ payload: "{" }), 400, "VALIDATION_ERROR");

  await owner.ok("PATCH", `/api/members/${demoted.memberId}`, { role: "viewer" });
  await owner.ok("DELETE", `/api/members/${removed.memberId}`);
  await unlinked.ok("DELETE", `${PATH}/link`);
  expect((await press("U2", approve)).text).toContain("Only an owner or an approver");
  for (const [user, team] of [["U3"], ["U4"], ["U9"], ["U1", "T2"]]) {
    expect((await press(user, approve, { team })).text).toContain("not linked");
  }
  const other = await workspace();
  await other.linked("U1");
  expect((await other.press("U1", approve)).response_type).toBe("ephemeral");
  expect(await read()).toMatchObject({ status: "pending", answers: [] });
});

test("a user who was unlinked stays so when the database is restored", async () => {
  const { owner, linked } = await workspace();
  const [unlinked, kept] = [await linked("U1"), await linked("U2")];
  const goBack = await bookmark(owner);
  await unlinked.ok("DELETE", `${PATH}/link`);
  await goBack();
  await repair(owner);
  expect((await unlinked.read(PATH)).slack.linkedAs).toBeNull();
  expect((await kept.read(PATH)).slack.linkedAs).toBe("someone");
});

test("a code needs a login, is no key, and links once, in its own account, for ten minutes", async () => {
  const { owner, type, codeOf } = await workspace();
  expectError(await owner.post(`${PATH}/link`), 403, "FORBIDDEN");
  const member = await addMember(owner, "approver");
  const command = await codeOf(member);
  expectError(await anonymous.with({ key: command.split(" ")[1] }).get(PATH), 401, "UNAUTHORIZED");
  expect(await (await workspace()).type("U1", command)).toContain("wrong, used or expired");
  await type("U1", command);
  expect(await type("U2", command)).toContain("wrong, used or expired");
  expect((await member.read(PATH)).slack.linkedAs).toBe("someone");

  const late = await codeOf(member);
  advanceClock(11 * 60_000);
  expect(await type("U2", late)).toContain("wrong, used or expired");
});

test.each([
  ["long", `${NEEDS_REVIEW.command} # ${"x ".repeat(600)}`],
  ["long once escaped", `${NEEDS_REVIEW.command} # ${"&".repeat(700)}`],
  ["partly invisible", `${NEEDS_REVIEW.command} # \u200b`],
])("an action that is %s can only be rejected in Slack", async (_, command) => {
  const { buttons } = await (await workspace()).ask(shell(command));
  expect(buttons.map(({ action_id }) => action_id)).toEqual(["reject"]);
});

test("a new password ends the link", async () => {
  const member = await (await workspace()).linked("U1");
  await member.ok("POST", "/api/auth/password", { password: PASSWORD, newPassword: "another long password" });
  expect((await member.read(PATH)).slack.linkedAs).toBeNull();
});

test("a link outlasts a change of the encryption key", async () => {
  const { linked, ask, press } = await workspace();
  await linked("U1");
  const { buttons, read } = await ask();
  await press("U1", buttons[0], { via: anonymous.with({ env: withNewKey() }) });
  expect((await read()).status).toBe("approved");
});

test("another signing secret ends the links, so that choosing one is no way to press as a member", async () => {
  const { owner, linked } = await workspace();
  const member = await linked("U1");
  const linkAfter = async (signingSecret) => {
    await owner.ok("POST", PATH, { webhookUrl: (await newReceiver(200)).url, signingSecret });
    return (await member.read(PATH)).slack.linkedAs;
  };
  expect([await linkAfter(SECRET), await linkAfter("f".repeat(32))]).toEqual(["someone", null]);
});
