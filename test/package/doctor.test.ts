import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { HOST_NAMES } from "../../src/hosts/index.ts";
import { ADMIN_TOKEN } from "../support/settings.ts";
import { inProject, readJson, write } from "./support/project.ts";
import { clientOf } from "./support/user.ts";

async function installed(host, ...args) {
  const project = await inProject();
  write(join(project.home, ".gemini/trustedFolders.json"), { [project.folder]: "TRUST_FOLDER" });
  return { ...project, ...(await project.init([host, ...args])) };
}

async function examine({ command, host }) {
  const { status, stdout } = await command(["doctor", host, "--json"]);
  const problems = JSON.parse(stdout).hosts[0].findings.filter(({ level }) => level === "problem");
  return { status, problems: problems.map(({ check }) => check) };
}

const replaceIn = (file, old, text) => write(file, readFileSync(file, "utf8").replaceAll(old, text));
const change = (file, members) => write(file, { ...readJson(file), ...members });

test.each(HOST_NAMES)("%s is live after init", async (host) => {
  expect(await examine(await installed(host))).toEqual({ status: 0, problems: [] });
});

test.each([
  ["codex", "settings", ({ file }) => rmSync(file)],
  ["claude-code", "settings", ({ file }) => replaceIn(file, '"hooks": {', '"hooks": { // ours')],
  ["claude-code", "events", ({ file }) => replaceIn(file, '"PreToolUse"', '"Stop"')],
  ["cursor", "events", ({ file }) => replaceIn(file, '"timeout": 90', '"timeout": 1')],
  ["claude-code", "paths", ({ file }) => replaceIn(file, "main.js", "gone.js")],
  ["claude-code", "link", ({ linkFile }) => write(linkFile, "{")],
  [
    "claude-code",
    "enabled",
    ({ folder }) => write(join(folder, ".claude/settings.json"), { disableAllHooks: true }),
  ],
  ["gemini", "enabled", ({ file }) => change(file, { hooksConfig: { disabled: ["gatehouse"] } })],
  ["gemini", "trust", ({ home }) => rmSync(join(home, ".gemini/trustedFolders.json"))],
  ["codex", "trust", ({ home }) => rmSync(join(home, ".codex/states.json"))],
  ["copilot", "enabled", ({ file }) => change(file, { disableAllHooks: true })],
  ["copilot", "settings", ({ file }) => replaceIn(file, '"hooks": {', '"hooks": { // ours')],
  ["opencode", "events", ({ file }) => replaceIn(file, "throw new Error(reason)", "return")],
  ["cursor", "server", ({ linkFile, url }) => change(linkFile, { baseUrl: `${url}/elsewhere` })],
  ["cursor", "key", ({ owner, keyId }) => owner.revokeKey({ id: keyId })],
  ["cursor", "key", ({ linkFile, key }) => change(linkFile, { apiKey: key })],
  ["cursor", "kill_switch", ({ owner }) => owner.setKillSwitch({ engaged: true })],
])("%s with a fault in its %s is not live (%#)", async (host, check, damage) => {
  const project = await installed(host);
  await damage(project);
  expect(await examine(project)).toEqual({ status: 1, problems: [check] });
});

test("hooks as an earlier version wrote them are live", async () => {
  const project = await installed("cursor");
  replaceIn(project.file, " --wait 60", "");
  replaceIn(project.file, '"timeout": 90', '"timeout": 30');
  const { status, stdout } = await project.command(["doctor", "cursor"]);
  expect([status, stdout]).toEqual([0, expect.stringContaining("an earlier version")]);
});

test("a spent quota is found", async () => {
  const project = await installed("cursor");
  const { email } = (await project.owner.getAccount()).account;
  await clientOf(ADMIN_TOKEN).adminUpdateAccount({ email, plan: "free", includedDecisions: 1 });
  expect(await examine(project)).toEqual({ status: 0, problems: [] });
  await project.owner.authorize({ action: { type: "shell", command: "ls" } });
  expect(await examine(project)).toEqual({ status: 1, problems: ["quota"] });
});

test("two installations are a problem only if both judge", async () => {
  const project = await installed("cursor", "--project");
  const { linkFile } = await project.init(["cursor", "--global"]);
  expect(await examine(project)).toEqual({ status: 0, problems: [] });
  change(linkFile, { replacesProjects: undefined });
  expect(await examine(project)).toEqual({ status: 1, problems: ["double"] });
});
