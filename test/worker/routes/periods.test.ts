import { expect, test } from "vitest";
import { inTurn, newAccount } from "../../support/service.ts";

const PATHS = [
  "anomalies",
  "correlate",
  "zero-day",
  "incidents",
  "scan",
  "monitor/drift",
  "chaos",
  "score",
  "feedback",
];

test.each([
  ["contracts", { agentId: "bot", mode: "monitor" }, (body) => body.contracts],
  ["sla", { name: "Stops", metric: "stop_rate", max: 0.1, windowMinutes: 60 }, (body) => body.sla.objectives],
  [
    "playbooks",
    { name: "Open", trigger: "scan.failed", steps: [{ type: "open_incident" }] },
    (body) => body.playbooks,
  ],
])("the list of %s keeps to the period", async (list, thing, itemsOf) => {
  const owner = await newAccount({ plan: "enterprise" });
  await owner.ok("POST", `/api/v2/${list}`, thing);
  const periods = ["to=2020-01-01", "from=2020-01-01&to=2999-01-01", "from=2999-01-01"];
  const counts = await inTurn(
    periods.length,
    async (index) => itemsOf(await owner.read(`/api/v2/${list}?${periods[index]}`)).length,
  );
  expect(counts).toEqual([0, 1, 0]);
});

test("a period that ends before it begins is a mistake, and not an empty list", async () => {
  const owner = await newAccount();
  const answers = await inTurn(PATHS.length, (index) =>
    owner.get(`/api/v2/${PATHS[index]}?from=2026-03-02&to=2026-03-01`),
  );
  for (const answer of answers)
    expect(answer).toMatchObject({ status: 400, body: { issues: [{ path: "to" }] } });
});
