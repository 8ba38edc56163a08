import { expect, test } from "vitest";
import { followPage } from "../../../src/background/follow.ts";
import { HARMLESS, inTurn, NEEDS_REVIEW, newAccount, services } from "../../support/service.ts";
import { followedOf, laggingAccount, rowFor } from "../background/support.ts";
import { allPages, archive } from "./support.ts";

// Two bytes of JSON can be an array, which takes thirty times as much once it is parsed.
const denseList = (values) => Array(values / 5).fill([[[[1]]]]);
const DENSE = { ...HARMLESS, list: denseList(30_000) };

test("a page of the log holds few entries that have many values, in D1 and in the archive", async () => {
  const owner = await newAccount({ plan: "enterprise" });
  const answers = await inTurn(6, () => owner.authorize(DENSE));
  const newestFirst = answers.map(({ meta }) => meta.decisionId).toReversed();
  const path = "/api/logs?kind=decision";
  const expectShortPages = async () => {
    expect((await owner.read(path)).entries).toHaveLength(2);
    expect((await allPages(owner, path, "entries")).map(({ id }) => id)).toEqual(newestFirst);
  };

  await expectShortPages();
  await archive(owner, 1);
  await expectShortPages();
});

test("the features see few of them at once", async () => {
  const accountId = await laggingAccount(Array(6).fill(await rowFor(DENSE)));
  expect(await followPage(services(), accountId)).toBe(true);
  expect(await followedOf(accountId)).toBe(1);
});

test("a timeline shows few of them around a decision", async () => {
  const owner = await newAccount({ plan: "enterprise" });
  await inTurn(4, () => owner.authorize(DENSE, { agentId: "bot" }));
  const { meta } = await owner.authorize(HARMLESS, { agentId: "bot" });
  await inTurn(4, () => owner.authorize(DENSE, { agentId: "bot" }));
  const { timeline } = await owner.read(`/api/v2/forensics?decisionId=${meta.decisionId}`);
  expect(timeline.filter(({ focus, decisionId }) => !focus && decisionId)).toHaveLength(2);
});

test.each([true, false])(
  "an approval for one has its action only by id (storeContent %s)",
  async (storeContent) => {
    const owner = await newAccount({ plan: "enterprise" });
    await owner.ok("PATCH", "/api/account", { storeContent });
    const action = { ...NEEDS_REVIEW, list: denseList(2000) };
    const { approval } = await owner.authorize(action);
    const [listed] = (await owner.read("/api/authorize/approvals")).approvals;
    expect(listed).toMatchObject({ id: approval.id, summary: expect.any(String) });
    expect(listed.action).toBeUndefined();
    expect((await owner.read(`/api/authorize/approval/${approval.id}`)).approval.action).toEqual(action);
  },
);
