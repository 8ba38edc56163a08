import { env } from "cloudflare:workers";
import { beforeEach, expect, test, vi } from "vitest";
import { expectError } from "../../support/client.ts";
import {
  anonymous,
  envWith,
  inTurn,
  NEEDS_REVIEW,
  newAccount,
  PASSWORD,
  setClock,
} from "../../support/service.ts";

// A hundredth: 12 hook events, 6 look-ups, 6 uses of each oversight route, and one decision on Free.
const tight = envWith({ SERVICE_GLOBAL_RATE_LIMIT: "3", SERVICE_RATE_LIMIT_MULTIPLIER: "0.01" });

let addresses = 0;
let address: string;
const here = (client) => client.with({ env: tight, address });
const statusesOf = (answers) => answers.map(({ status }) => status);
const flood = () => inTurn(4, () => here(anonymous).get("/api/ping"));
const stop = (owner) => here(owner).call("PUT", "/api/v2/kill-switch", { engaged: true });

const READ = {
  hook_event_name: "PreToolUse",
  session_id: "s",
  tool_name: "Bash",
  tool_input: { command: "ls" },
};
const hook = (client) => here(client).post("/api/hooks/claude-code", READ);

beforeEach(() => {
  setClock(Date.now());
  address = `198.18.0.${++addresses}`;
});

test("hook events have their key's window, whatever the address's and the plan's hold", async () => {
  const owner = await newAccount();
  await flood();
  const answers = await inTurn(13, () => hook(owner));
  expect(answers.findIndex(({ text }) => text.includes("deny"))).toBe(12);
  expect(answers[12].text).toContain("limit of 12 requests");
  expect(Object.fromEntries(answers[12].headers)).toMatchObject({
    "x-ratelimit-limit": "12",
    "x-ratelimit-remaining": "0",
    "x-api-version": expect.any(String),
  });
});

test("they, and a wait for an approval, leave the address's window empty", async () => {
  const agent = await (await newAccount({ plan: "enterprise" })).newKey("agent");
  const { approval } = await agent.authorize(NEEDS_REVIEW);
  const wait = () => here(agent).get(`/api/authorize/approval/${approval.id}?wait=0.001`);
  await inTurn(4, () => hook(agent));
  expect(statusesOf(await inTurn(4, wait))).toEqual([200, 200, 200, 200]);
  expect(statusesOf(await flood())).toEqual([200, 200, 200, 429]);
  expect((await wait()).status).toBe(200);
  for (const path of [
    `/api/authorize/approval/${approval.id}`,
    "/api/authorize/approvals",
    "/api/v2/kill-switch",
  ]) {
    expectError(await here(agent).get(path), 429, "RATE_LIMIT_EXCEEDED");
  }
});

test("a person gets from the login to the inbox and the kill switch at a flooded address", async () => {
  const owner = await newAccount({ plan: "enterprise" });
  const { approval } = await (await owner.newKey("agent")).authorize(NEEDS_REVIEW);
  await flood();
  await inTurn(8, (index) => hook(anonymous.with({ key: `ghk_guess${index}` })));

  const logIn = () => here(anonymous).post("/api/auth/login", { email: owner.email, password: PASSWORD });
  const person = here(anonymous.with({ key: (await logIn()).body.token }));
  for (const path of ["/api/account", "/api/authorize/approvals", "/api/v2/kill-switch"])
    await person.read(path);
  await person.ok("POST", `/api/authorize/approval/${approval.id}/resolve`, { approve: false });
  expect((await stop(person)).status).toBe(200);
  expectError(await logIn(), 429, "RATE_LIMIT_EXCEEDED");
});

test("an agent that holds the owner's key does not use up the kill switch by its other calls", async () => {
  const owner = await newAccount({ plan: "enterprise" });
  await inTurn(13, () => hook(owner));
  const reads = await inTurn(7, () => here(owner).get("/api/v2/kill-switch"));
  expect(reads[6].status).toBe(429);
  expect((await stop(owner)).status).toBe(200);
});

test("guessed keys stay under the address's window, and stop reaching the database", async () => {
  const guess = (index) => stop(anonymous.with({ key: `ghk_${address}_${index}` }));
  const prepare = vi.spyOn(env.DB, "prepare");
  const lookUps = () => prepare.mock.calls.filter(([sql]) => sql.includes("secret_hash")).length;
  expect(statusesOf(await inTurn(6, guess))).toEqual([401, 401, 401, 429, 429, 429]);
  const allowed = lookUps();
  expect(allowed).toBeGreaterThanOrEqual(6);
  expect(statusesOf(await inTurn(3, (index) => guess(6 + index)))).toEqual([429, 429, 429]);
  expect(lookUps()).toBe(allowed);
});

test("a revoked key loses its own window at once", async () => {
  const owner = await newAccount({ plan: "enterprise" });
  const viewer = await owner.newKey("viewer");
  await here(viewer).read("/api/v2/kill-switch");
  await owner.ok("DELETE", `/api/keys/${viewer.keyId}`);
  const answers = await inTurn(5, () => here(viewer).get("/api/v2/kill-switch"));
  expect(statusesOf(answers)).toEqual([401, 401, 401, 401, 429]);
});
