import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { buildBundle } from "../../scripts/bundle.ts";
import { deploy } from "../../scripts/deploy/deploy.ts";
import { repair, restore } from "../../scripts/deploy/restore.ts";
import { rotateKey } from "../../scripts/deploy/rotate-key.ts";
import { freePort } from "../../scripts/free-port.ts";
import { inScratchFolder } from "../../scripts/scratch-folder.ts";
import { migrate } from "../../src/local/migrate.ts";
import { readConfig, serve } from "../../src/local/server.ts";
import { KEY_NAMES, randomSecret } from "../../src/local/state.ts";
import { readJwks, verifyFile } from "../../src/proof/verify-file.ts";
import { Cloudflare } from "../stand-ins/wrangler.ts";

const bundle = await buildBundle();

function newOperator() {
  const cloud = new Cloudflare(bundle);
  vi.stubGlobal("fetch", cloud.fetch);
  onTestFinished(() => {
    vi.unstubAllGlobals();
    return cloud.close();
  });
  const stateDir = join(cloud.folder, "operator");
  const recordPath = () => join(stateDir, readdirSync(stateDir)[0]);
  return {
    cloud,
    recordPath,
    record: () => JSON.parse(readFileSync(recordPath(), "utf8")),
    run: (flags) => deploy(cloud.wrangler, { stateDir, report: () => {}, ...flags }),
  };
}

async function call({ url }, key, method, path, body) {
  const request = { method, headers: { "x-api-key": key }, body: JSON.stringify(body) };
  return (await fetch(url + path, request)).json();
}

const accountOf = async (cloud, key) => (await call(cloud, key, "GET", "/api/account")).account;

async function originOfLinks(url) {
  const { plans } = await (await fetch(`${url}/api/billing/plans`)).json();
  return new URL(plans.find(({ id }) => id === "pro").checkoutUrl).origin;
}

async function signupStatus({ url }, email = "visitor@example.com") {
  const body = JSON.stringify({ email, password: "long enough", tosAccepted: true });
  return (await fetch(`${url}/api/auth/signup`, { method: "POST", body })).status;
}

test("the first run ends in a closed service with an owner, and later ones replace nothing", async () => {
  const { cloud, run, record, recordPath } = newOperator();
  await run({ jurisdiction: "eu" });
  const { ownerKey, keys } = record();
  expect(await accountOf(cloud, ownerKey)).toMatchObject({
    email: "operator@example.com",
    plan: "enterprise",
  });
  expect(await signupStatus(cloud)).toBe(403);
  expect(cloud.databases).toMatchObject([{ name: "gatehouse", jurisdiction: "eu" }]);
  expect(cloud.buckets.ARCHIVE_EU).toEqual({ bucket_name: "gatehouse-archive-eu", jurisdiction: "eu" });
  expect(cloud.secrets).toMatchObject({ ...keys, SERVICE_JURISDICTION: "eu" });
  expect(cloud.commands.join()).not.toContain(keys.SERVICE_SIGNING_KEY);
  expect(statSync(recordPath()).mode & 0o777).toBe(0o600);

  cloud.secrets.SERVICE_SIGNING_KEY = "r".repeat(43);
  const rotated = { ...cloud.secrets };
  cloud.commands = [];
  await run();
  expect(cloud.secrets).toEqual(rotated);
  expect(cloud.commands.filter((command) => command.includes("create"))).toEqual([]);

  // As on another machine.
  rmSync(recordPath());
  await run({ public: true });
  expect(cloud.secrets).toEqual({ ...rotated, SERVICE_SIGNUP: "open" });
  expect(await signupStatus(cloud)).toBe(200);

  cloud.secrets = undefined;
  await expect(run()).rejects.toThrow("has accounts, but the Worker has no SERVICE_ENCRYPTION_KEY");
});

test("a run that was cut off is finished by the next, with the same keys", async () => {
  const { cloud, run, record, recordPath } = newOperator();
  cloud.failing = "deploy";
  await expect(run({ email: "Owner@example.com" })).rejects.toThrow("A request to the API failed");
  const unfinished = record();

  cloud.failing = undefined;
  await run();
  // As if the last answer had been lost.
  writeFileSync(recordPath(), JSON.stringify(unfinished));
  await run();
  expect(cloud.secrets).toMatchObject(unfinished.keys);
  expect(await accountOf(cloud, record().ownerKey)).toMatchObject({
    email: "owner@example.com",
    plan: "enterprise",
  });
});

test.each([
  ["without a login", { isLoggedIn: false }, {}, "npx wrangler login"],
  [
    "without an address",
    { subdomain: undefined },
    {},
    /^This Cloudflare account has no workers.dev.*onboarding/s,
  ],
  ["on the Free plan", { isPaid: false }, {}, "Move it to Workers Paid"],
  ["if the secrets cannot be listed", { failing: "secret list" }, {}, "A request to the API failed"],
  [
    "into another jurisdiction",
    { databases: [{ name: "gatehouse" }] },
    { jurisdiction: "eu" },
    "cannot move",
  ],
])("nothing is deployed %s", async (_, state, flags, cause) => {
  const { cloud, run } = newOperator();
  Object.assign(cloud, state);
  await expect(run(flags)).rejects.toThrow(cause);
  expect(cloud.secrets).toBeUndefined();
});

test("links follow a custom domain, and an address that the operator chose stays", async () => {
  const { cloud, run } = newOperator();
  const workersDev = cloud.url;
  cloud.dashboardDomain = "dash.example.com";
  await run();
  expect(await originOfLinks("https://dash.example.com")).toBe("https://dash.example.com");

  cloud.secrets.SERVICE_PUBLIC_URL = workersDev;
  await run();
  expect(await originOfLinks("https://dash.example.com")).toBe("https://dash.example.com");

  cloud.secrets.SERVICE_PUBLIC_URL = workersDev;
  cloud.routedDomain = "gate.example.com";
  await run();
  expect(cloud.secrets.SERVICE_PUBLIC_URL).toBe("https://gate.example.com");

  cloud.secrets.SERVICE_PUBLIC_URL = "https://proxy.example.com";
  await run();
  expect(await originOfLinks(cloud.url)).toBe("https://proxy.example.com");
});

test("a restore ends with a ledger that verifies, and that has the changes which follow it", async () => {
  const { cloud, run, record } = newOperator();
  await run({ public: true });
  const asOwner = (...request) => call(cloud, record().ownerKey, ...request);
  const bookmark = await cloud.bookmark();
  for (const riskTolerance of ["LOW", "HIGH"]) await asOwner("PATCH", "/api/account", { riskTolerance });
  await asOwner("POST", "/api/authorize", { action: { type: "shell", command: "echo since-then" } });
  await signupStatus(cloud);

  const report = vi.fn();
  const options = { save: true, report, pause: () => cloud.runCron().then(() => sleep(500)) };
  cloud.failing = "d1 execute";
  await expect(restore(cloud.wrangler, bookmark, options)).rejects.toThrow("Nothing is restored");
  cloud.failing = "d1 migrations";
  await expect(restore(cloud.wrangler, bookmark, options)).rejects.toThrow("--repair");
  cloud.failing = undefined;
  await repair(cloud.wrangler, options);
  expect(report.mock.calls.join()).toMatch(
    /To undo it.*@lost\.invalid.*2 changes of settings undone.*Every ledger is whole/,
  );

  expect((await asOwner("GET", "/api/account")).account.riskTolerance).toBe("MEDIUM");
  await asOwner("POST", "/api/keys", { name: "After", role: "viewer" });
  const { entries } = await asOwner("GET", "/api/logs?kind=change&limit=3");
  expect(entries.map(({ name }) => name)).toEqual(["key.created", "database.restored", "settings.restored"]);
  const exported = JSON.stringify(await asOwner("GET", "/api/compliance/export"));
  const keys = await readJwks([JSON.stringify(await asOwner("GET", "/.well-known/jwks.json"))]);
  const [{ checks }] = await verifyFile([exported], { keys });
  expect(checks.filter(({ status }) => status === "failed")).toEqual([]);
  expect(exported).toContain("since-then");
});

const WEBHOOK = { url: "https://receiver.example.com/hook", events: ["scan.failed"] };

test("a change of the encryption key that is cut off is finished by the next run", async () => {
  const { cloud, run, record, recordPath } = newOperator();
  await run();
  const { ownerKey, keys } = record();
  const { webhook } = await call(cloud, ownerKey, "POST", "/api/v2/webhooks", WEBHOOK);
  const rotate = () => rotateKey(cloud.wrangler, { url: cloud.url, stateDir: dirname(recordPath()) });

  const cutOff = (url, init) =>
    init.method === "POST" ? Promise.reject(new Error("cut")) : cloud.fetch(url, init);
  vi.stubGlobal("fetch", cutOff);
  await expect(rotate()).rejects.toThrow("cut");
  vi.stubGlobal("fetch", cloud.fetch);
  const { SERVICE_ENCRYPTION_KEY: newKey } = cloud.secrets;
  expect(await rotate()).toMatch(/encrypted anew +[1-9]/);
  expect(record()).toMatchObject({
    keys: { SERVICE_ENCRYPTION_KEY: newKey },
    retiredKeys: [keys.SERVICE_ENCRYPTION_KEY],
  });
  expect(cloud.commands.join()).not.toContain(newKey);

  await cloud.wrangler(["secret", "delete", "SERVICE_RETIRED_ENCRYPTION_KEYS"]);
  expect((await call(cloud, ownerKey, "GET", `/api/v2/webhooks/${webhook.id}`)).webhook.url).toBe(
    webhook.url,
  );

  writeFileSync(recordPath(), JSON.stringify({ ...record(), keys }));
  await expect(rotate()).rejects.toThrow("not in the record");
  expect(cloud.secrets.SERVICE_ENCRYPTION_KEY).toBe(newKey);
});

test("the local server changes its encryption key as it starts", async () => {
  await inScratchFolder(async (stateDir) => {
    const config = readConfig({ PORT: String(await freePort()), STATE_DIR: stateDir });
    const read = (name) => JSON.parse(readFileSync(join(stateDir, name), "utf8"));
    async function whileServing(options, work) {
      const server = await serve(bundle, { ...config, ...options });
      const asOwner = (...request) => call(server, read("account.json").ownerKey, ...request);
      return work(asOwner, server).finally(server.stop);
    }
    const { webhook } = await whileServing({}, (asOwner) => asOwner("POST", "/api/v2/webhooks", WEBHOOK));
    const { SERVICE_ENCRYPTION_KEY: oldKey } = read("secrets.json");
    const greeting = await whileServing({ newEncryptionKey: true }, async (_, server) => server.greeting);
    expect(greeting).toMatch(/encrypted anew +[1-9]/);

    const { SERVICE_RETIRED_ENCRYPTION_KEYS: retired, ...withoutOld } = read("secrets.json");
    expect(retired).toBe(oldKey);
    writeFileSync(join(stateDir, "secrets.json"), JSON.stringify(withoutOld));
    const found = await whileServing({}, (asOwner) => asOwner("GET", `/api/v2/webhooks/${webhook.id}`));
    expect(found.webhook.url).toBe(webhook.url);
  });
});

test("plain `wrangler deploy` names the keys that it lacks", async () => {
  const { cloud } = newOperator();
  await expect(cloud.wrangler(["deploy"])).rejects.toThrow(`have not been set: ${KEY_NAMES.join(", ")}`);
});

/** Deploys with nothing but the keys, over a database that has had these migrations. */
async function deployPlainly(cloud, migrations) {
  if (migrations) await migrate({ ...bundle, databases: [{ binding: "DB", migrations }] }, cloud.folder);
  cloud.secrets = Object.fromEntries(KEY_NAMES.map((name) => [name, randomSecret()]));
  await cloud.wrangler(["deploy"]);
}

const [{ migrations }] = bundle.databases;

test.each([
  ["a new", undefined],
  ["an older", migrations.slice(0, 3)],
])("after plain `wrangler deploy` over %s database, the first requests all work", async (_, applied) => {
  const { cloud } = newOperator();
  await deployPlainly(cloud, applied);
  const emails = ["a", "b", "c", "d"].map((name) => `${name}@example.com`);
  expect(await Promise.all(emails.map((email) => signupStatus(cloud, email)))).toEqual([200, 200, 200, 200]);

  const query = ["--command", "SELECT name FROM d1_migrations ORDER BY id"];
  const [{ results }] = JSON.parse(await cloud.wrangler(["d1", "execute", "gatehouse", ...query]));
  expect(results).toEqual(migrations.map(({ name }) => ({ name })));
});

test("nothing is served on a schema that could not be migrated, and a hook is denied", async () => {
  const { cloud } = newOperator();
  await deployPlainly(cloud, [migrations[0], { ...migrations[1], name: "0001_by_hand.sql" }]);
  expect(await signupStatus(cloud)).toBe(503);
  const event = {
    hook_event_name: "PreToolUse",
    session_id: "s",
    tool_name: "Bash",
    tool_input: { command: "ls" },
  };
  const { hookSpecificOutput } = await call(cloud, "any", "POST", "/api/hooks/claude-code", event);
  expect(hookSpecificOutput.permissionDecision).toBe("deny");
});
