import { expect, test } from "vitest";
import { DAY, isoTime } from "../../../src/platform/clock.ts";
import { advanceClock, newAccount } from "../../support/service.ts";

test.each([
  ["contracts", { agentId: "bot", mode: "monitor", maxPerHour: 5 }, (body) => body.contracts],
  ["sla", { name: "Few", metric: "stop_rate", max: 0.5, windowMinutes: 60 }, (body) => body.sla.objectives],
  [
    "playbooks",
    { name: "Stop", trigger: "contract.violation", steps: [{ type: "stop_agent" }] },
    (body) => body.playbooks,
  ],
])("the list of %s takes from and to", async (path, body, itemsOf) => {
  const owner = await newAccount({ plan: "enterprise" });
  const idsIn = async (query) => itemsOf(await owner.read(`/api/v2/${path}?${query}`)).map(({ id }) => id);
  await owner.ok("POST", `/api/v2/${path}`, body);
  advanceClock(2 * DAY);
  await owner.ok("POST", `/api/v2/${path}`, body);
  const [newer, older] = await idsIn("");
  const between = isoTime(Date.now() - DAY);
  expect([await idsIn(`from=${between}`), await idsIn(`to=${between}`)]).toEqual([[newer], [older]]);
});

test("contracts are found under any spelling of their agent", async () => {
  const owner = await newAccount();
  for (const agentId of ["Bot", "other"])
    await owner.ok("POST", "/api/v2/contracts", { agentId, mode: "monitor", maxPerHour: 5 });
  expect((await owner.read("/api/v2/contracts?agentId=bot")).contracts).toMatchObject([{ agentId: "Bot" }]);
});
