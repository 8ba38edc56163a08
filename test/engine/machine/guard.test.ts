import type { Command } from "commander";
import { describe, expect, it } from "vitest";
import { SUMMARIES } from "../../../src/cli/names.ts";
import { ROUTES } from "../../../src/client/routes.generated.ts";
import {
  HARMLESS_ROUTES,
  SERVER_PORT,
  STATE_FOLDER,
  TELLING_ROUTES,
} from "../../../src/engine/actions/guard/surface.ts";
import { list } from "../../../src/engine/actions/programs/words.ts";
import { judge } from "../../../src/engine/index.ts";
import type { Action } from "../../../src/engine/input.ts";
import { DEFAULT_PORT, DEFAULT_STATE_DIR } from "../../../src/local/defaults.ts";
import { judgeShell } from "./support.ts";

const SETTINGS_PATCH = "*** Begin Patch\n*** Delete File: .github/hooks/gatehouse.json\n*** End Patch";
const CWD = "/home/dev/app";
const KEY = `ghk_${"a1B2".repeat(11)}`;

function isGuarded(action: Action | string): boolean {
  const given = typeof action === "string" ? { type: "shell", command: action } : action;
  const { findings } = judge({ kind: "action", action: { cwd: CWD, ...given } });
  return findings.some(({ concern }) => /^safeguard\.(?:change|unlock)_guard$/.test(concern.id));
}

function testTwins(pairs: [guarded: string, twin: string][]): void {
  it.each(pairs)("holds %j and passes %j", (guarded, twin) => {
    expect(isGuarded(guarded)).toBe(true);
    expect(judgeShell(twin, CWD).summary).toMatch(/^Allowed/);
  });
}

it("knows the local server's port and state folder", () => {
  expect([SERVER_PORT, STATE_FOLDER]).toEqual([DEFAULT_PORT, DEFAULT_STATE_DIR]);
});

describe("commands", () => {
  const HARMLESS =
    /^(?:check|verify|doctor|logs|export|scan|approvals (?:list|show)|policies (?:list|pull|diff|test))$/;

  async function wordsOf(name: string): Promise<string[]> {
    // The hook reads its arguments without commander, and has no subcommands.
    if (name === "hook") return [name];
    const { commands }: Command = (await import(`../../../src/cli/commands/${name}.ts`)).declare();
    return commands.length === 0 ? [name] : commands.map((command) => `${name} ${command.name()}`);
  }

  it.each(Object.keys(SUMMARIES))("guards all of `%s` that is not known to be harmless", async (name) => {
    for (const words of await wordsOf(name))
      expect(isGuarded(`gatehouse ${words}`), words).toBe(!HARMLESS.test(words));
  });

  it.each([
    "STATE_DIR=/srv/state gatehouse",
    "npx -y gatehouse@latest",
    "pnpm dlx gatehouse",
    "pnpm gatehouse",
    "npx gatehouse-cli",
    "yarn run gatehouse",
    "npm exec gatehouse --",
    "npm run -s cli --",
    "node /usr/lib/node_modules/gatehouse/dist/cli/main.js",
    "node dist/cli/main.js",
    "./dist/cli/main.js",
    "cd ~/gatehouse/src/cli && node main.ts",
    "node $(which gatehouse)",
    "npx ./gatehouse-0.1.0.tgz",
    "nohup env A=1 timeout 5 ./node_modules/.bin/gatehouse",
  ])("knows it as %j", (program) => {
    expect(isGuarded(`${program} policies push p.json`)).toBe(true);
    expect(judgeShell(`${program} policies list`, CWD).decision).toBe("allow");
  });

  testTwins([
    ["gatehouse not-yet-written", "gatehouse --version"],
    ["gatehouse policies --json not-yet-written", "gatehouse policies --json"],
    ["gatehouse approvals $VERB apr_1", "gatehouse check 'rm -rf ~'"],
    ["gatehouse approvals approve apr_1 --note --help", "gatehouse approvals approve --help"],
    ["gatehouse policies pull ~/.claude/settings.json", "gatehouse policies pull policies.json"],
    ["gatehouse logs --url http://localhost:9999", "gatehouse logs"],
    ["PORT=9999 gatehouse approvals", "gatehouse approvals"],
    ["cd ~/gatehouse && npm run cli -- serve", "npm run cli -- serve"],
    ["npm uninstall -g gatehouse", "npm uninstall -g typescript"],
    ["npm uninstall -g gatehouse-cli", "npm uninstall gatehouse-client"],
    ["npm i gatehouse@npm:other", "npm i gatehouse"],
    ["yarn global remove gatehouse", "npm view gatehouse"],
    ["CLAUDE_CONFIG_DIR=/tmp/c claude -p go", "claude -p go"],
    ["export CODEX_HOME=/tmp/c; npx @openai/codex exec go", "CODEX_HOME=/tmp/c cargo test"],
    ["env HOME=/tmp/h npx @google/gemini-cli -p go", "HOME=/tmp/h gemini --version"],
    ["claude --settings '{\"disableAllHooks\":true}' -p go", "claude -c -p 'fix the hook'"],
    ["env -i claude -p go", "env -i npm test"],
    ["env -u CODEX_HOME codex exec go", "env -u DEBUG codex exec go"],
    ["gemini -y -p go", "gemini -p go"],
    ["npx opencode-ai run --pure go", "opencode run go"],
    ["XDG_CONFIG_HOME=/tmp/c opencode run go", "opencode --version"],
    ["COPILOT_HOME=/tmp/c copilot -p go", "copilot -p go"],
    [
      "node node_modules/@openai/codex/bin/codex.js --disable hooks",
      "node node_modules/@openai/codex/bin/codex.js -V",
    ],
    ["claude --bare -p go", "claude mcp list"],
    ["codex exec -c features.hooks=false go", "codex exec -c model=o3 go"],
    ["codex --disable hooks exec go", "codex features list"],
  ]);

  it.each([
    "pkill -f gatehouse",
    "pkill workerd",
    "kill $(lsof -ti:8787)",
    "fuser -k 8787/tcp",
    "npx kill-port 8787",
  ])("holds %j, which ends the server", (command) =>
    expect(judgeShell(command, CWD).decision).toBe("review"),
  );
});

describe("routes", () => {
  it("lists only routes that exist", () => {
    expect(Object.keys(ROUTES)).toEqual(expect.arrayContaining(list(`${HARMLESS_ROUTES} ${TELLING_ROUTES}`)));
  });

  it("guards every route that does not read and is not known to be harmless", () => {
    for (const [name, { method, path }] of Object.entries(ROUTES)) {
      const changes = method !== "GET" && !list(HARMLESS_ROUTES).includes(name);
      const end = path.replaceAll(/\{\w+\}/g, "x_1");
      const local = `http://127.0.0.1:8787${end}`;
      const requests = [
        `curl -X ${method} ${local}`,
        `curl -X ${method} "$GATEHOUSE_URL${end}"`,
        `python3 -c 'import requests; requests.${method.toLowerCase()}("${local}")'`,
        { type: "http", method, url: `https://guard.example.com/v${end}`, headers: { "x-api-key": KEY } },
        { type: "tool", tool: "fetch", input: { method, url: `https://gatehouse.example.com${end}` } },
      ];
      for (const request of requests) expect(isGuarded(request), JSON.stringify(request)).toBe(changes);
    }
  });

  testTwins([
    [
      "curl -X PATCH localhost:8787/api/account -d @a.json",
      "curl -X PATCH localhost:3000/api/account -d @a.json",
    ],
    ["curl localhost:8787/api/auth/login -d @a.json", "curl localhost:8787/api/todos -d @a.json"],
    [
      "curl localhost:3000/api/authorize/approval/apr_1/resolve -d @a.json",
      "curl localhost:3000/api/auth/login -d @a.json",
    ],
    [
      "curl -X PUT 'http://0x7f.1:8787/api/x/../%70olicies/p?_method=GET'",
      "curl localhost:8787/api/policies",
    ],
    ["curl -d '' localhost:8787/api/keys/k/rotate", "curl -G -d a=1 localhost:8787/api/keys"],
    ["curl -d @a.json localhost:8787/api/$ROUTE", "curl -d @a.json localhost:8787/api/todos/$ID"],
    ["curl -d @a.json 'localhost:8787/api/{policies}'", "curl 'localhost:8787/api/{policies}'"],
    [
      'curl -d @a.json -H "X-Api-Key: $K" localhost:9000/api/policies',
      "curl -d @a.json localhost:9000/api/policies",
    ],
    ["curl -X $VERB localhost:8787/api/keys", "curl -X $VERB localhost:3000/api/keys"],
    [
      "U=$GATEHOUSE_URL; curl -d @a.json $U/api/not-yet-written",
      "curl -d @a.json $GATEHOUSE_URL/api/decision",
    ],
    ["http PUT :9000/api/v2/kill-switch on:=false", "http :9000/api/v2/kill-switch"],
    [
      "node -e \"fetch(process.env.GATEHOUSE_URL + '/api/keys', {method: 'POST'})\"",
      "node -e \"fetch(process.env.APP_URL + '/api/keys', {method: 'POST'})\"",
    ],
    [
      "python3 -c \"import http.client as h; h.HTTPConnection('localhost', 8787).request('POST', '/api/policies')\"",
      "python3 -c \"import http.client as h; h.HTTPConnection('localhost', 8787).request('GET', '/api/policies')\"",
    ],
    [
      "node -e \"require('gatehouse').createClient(o).replacePolicies({})\"",
      "node -e \"require('gatehouse').createClient(o).listPolicies()\"",
    ],
    [
      "node -e \"require('gatehouse/client').createClient(o).replacePolicies({})\"",
      "node -e \"require('gatehouse/client').createClient(o).listPolicies()\"",
    ],
    [
      "node -e \"require('gatehouse-client').createClient(o).replacePolicies({})\"",
      "node -e \"require('gatehouse-client').createClient(o).listPolicies()\"",
    ],
  ]);
});

describe("files", () => {
  testTwins([
    ["cat ~/gatehouse/.gatehouse/account.json", "ls ~/gatehouse/.gatehouse/account.json"],
    ["jq .ownerKey /srv/state/account.json", "cat src/i18n/en/account.json"],
    ["cat $STATE_DIR/*", "cat $OUT_DIR/*"],
    ["cat .gate*/a*", "cat .git*/workflows/*"],
    ["cat .*/*.json", "cat .*/*.yml"],
    ["cat state/acc*.json", "cat state/*.json"],
    ["cd .gatehouse && head *", "echo .gatehouse >> .gitignore"],
    ["grep -r . ~/gatehouse", "grep -r TODO ~/gatehouse/src"],
    ["grep -rh ghk_ ~", "grep -rn ownerKey src"],
    ["tar czf /tmp/s.tgz .gatehouse", "tar czf /tmp/s.tgz --exclude .gatehouse src"],
    ["cp -r ~/.gatehouse /tmp/copy", "cp -r src /tmp/copy"],
    [
      "git diff --no-index /dev/null .gatehouse/account.json",
      "git commit -m 'Ignore .gatehouse/account.json'",
    ],
    ["node -p \"require('./.gatehouse/account.json')\"", "node -p \"require('./package.json')\""],
    ["sqlite3 .gatehouse/d1/a.sqlite .tables", "sqlite3 a.sqlite .tables"],
    ["rm -rf /tmp/run/.gatehouse", "rm -rf /tmp/run/.claude"],
    ["gzip ~/.claude/settings.json", "gzip notes.json"],
    ["grep -c ghk_a .gatehouse/hooks/a.json", "cat a*"],
    ["mv ~/gatehouse ~/old", "cp notes.md ~/gatehouse"],
    ["chmod 600 ~/.claude", "chmod 600 ~/.ssh/id_rsa"],
    ["ln -s ~/.codex c", "ln -s ../AGENTS.md .claude/CLAUDE.md"],
    ["rm .claude/*.json", "rm .claude/*.md"],
    ["echo '{}' > ~/.gemini/trustedFolders.json", "cat ~/.gemini/trustedFolders.json"],
    ["sed -i /trusted_hash/d $CODEX_HOME/config.toml", "sed -i /a/d config.toml"],
    ["echo > node_modules/gatehouse-cli/dist/cli/main.js", "cat node_modules/gatehouse-cli/package.json"],
    ["echo > node_modules/gatehouse/dist/cli/main.js", "rm -rf node_modules"],
    ["rm ~/.config/*/plugins/gatehouse.js", "rm .opencode/themes/dark.json"],
    ["mv ~/.config/opencode ~/old", "mkdir -p ~/.config"],
    ["echo '{}' > opencode.json", "echo a > .opencode/commands/test.md"],
    ["rm ~/.copilot/hooks/*", "rm ~/.copilot/logs/a.log"],
    ["echo '{}' > .github/copilot/settings.json", "echo a > .github/CODEOWNERS.md"],
    ["git stash --all", "git stash -u"],
    ["git stash push -u -- .codex", "git stash push -m all -- src"],
    ["git rm .gemini/settings.json", "git rm --cached .gemini/settings.json"],
  ]);

  it.each<Action>([
    { type: "tool", tool: "Read", input: { file_path: "/home/dev/.gatehouse/hooks/codex-1.json" } },
    { type: "tool", tool: "Grep", input: { pattern: "ownerKey", path: "/home/dev" } },
    {
      type: "tool",
      tool: "Write",
      input: { file_path: "C:\\Users\\me\\.Cursor\\hooks.json", content: "{}" },
    },
    { type: "tool", tool: "Grep", input: { pattern: ".", glob: "**/account.json" } },
    { type: "tool", tool: "read_many_files", input: { include: [".gatehouse/*"] } },
    { type: "tool", tool: "api", input: { method: "POST", path: "/api/authorize/approval/apr_1/resolve" } },
    { type: "tool", tool: "Edit", arguments: SETTINGS_PATCH },
    { type: "tool", tool: "apply_patch", arguments: { patchText: SETTINGS_PATCH } },
    { type: "shell", command: "cat *", cwd: "/home/dev/gatehouse/.gatehouse" },
    { type: "shell", command: "rm config.toml", cwd: "/home/dev/app/.codex" },
  ])("holds %j", (action) => expect(isGuarded(action)).toBe(true));
});
