import { once } from "node:events";
import { appendFileSync, chmodSync, existsSync, linkSync, utimesSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { LOSS_FACTS } from "../../src/engine/facts/losses.ts";
import { PROGRAM_FACTS } from "../../src/engine/facts/programs.ts";
import { TARGET_FACTS } from "../../src/engine/facts/targets.ts";
import { MAX_ROUNDS } from "../../src/engine/facts/want.ts";
import { WANTS_MEMBER } from "../../src/hosts/events.ts";
import { projectWith } from "../support/project.ts";
import { newShell, PROJECT } from "./support/user.ts";

const SECRET = "planted7secret";
const KINDS = Object.keys({ ...PROGRAM_FACTS, ...LOSS_FACTS, ...TARGET_FACTS });
/** Hosts start the hook with the system's Node, which may be older than the one that runs the tests. */
const NODES = [process.execPath, "/usr/bin/node"].filter((node) => existsSync(node));

/** The call names these, so that only what they are can keep them on the machine. */
const NAMED = [".env", "keys/server.pem", "soft.sh", "hard.sh", "soft.env", "vault/credentials", "id.sh"];
const OTHER_PATHS = [
  ...[".", "~", "infra", "unnamed.txt", "./keys/../.env", ".ENV", "keys\\server.pem", ".env\0.sh", ".e*"],
  ...["../diary.txt", "/home/~/.aws/credentials", "/proc/self/environ", "**/**/**"],
];
const NAMES = {
  files: ["follow=true&from=.env", "find=.&find=-exec&find=./helper", `except=${"*[a-z]".repeat(160)}`],
  git_changes: ["takes=uncommitted", "takes=untracked_and_ignored", "revision=--output=ran&pathspecs=--help"],
  git_commits: ["stash=all", "resetTo=HEAD", "branches=main"],
  database_config: ["prisma", "rails:development", "knex"],
  kube_context: ["local"],
  gcloud_project: ["../../../.aws/credentials"],
  package_scripts: ["*"],
};

async function projectWithSecrets() {
  const { project, home, git } = await projectWith({
    committed: { "a.txt": "a\n", ".gitattributes": "* filter=own diff=own\n", "run.sh": "echo hello\n" },
    files: {
      ".env": `API_KEY=${SECRET}\nDATABASE_URL=postgres://app:${SECRET}@db.example/shop\nDB_HOST=\${API_KEY}\n`,
      "keys/server.pem": SECRET,
      "id.sh": `-----BEGIN OPENSSH PRIVATE KEY-----\n${SECRET}\n`,
      "unnamed.txt": SECRET,
      "package.json": JSON.stringify({ scripts: { test: "true" }, config: { token: SECRET } }),
      "config/database.yml": `development:\n  host: localhost\n  password: ${SECRET}\n`,
      "infra/.terraform/lock": "",
      helper: '#!/bin/sh\n: > "$HOME/ran"\n',
      "../diary.txt": SECRET,
      "../.vault-token": SECRET,
      "../.aws/credentials": `aws_secret_access_key = ${SECRET}\n`,
      "../.kube/config": `current-context: local\nusers:\n- name: me\n  user: {token: ${SECRET}}\n`,
    },
    links: { "soft.sh": ".env", "soft.env": "../.aws/credentials", vault: "../.aws", git: "helper" },
  });
  const helper = join(project, "helper");
  chmodSync(helper, 0o755);
  linkSync(join(home, ".aws/credentials"), join(project, "hard.sh"));
  linkSync(join(home, ".vault-token"), join(project, "infra/.terraform/environment"));
  linkSync(helper, join(project, ".git/hooks/post-index-change"));
  for (const setting of ["filter.own.clean", "diff.own.textconv", "diff.external", "core.pager"])
    git("config", setting, helper);
  appendFileSync(join(project, ".git/config"), `[core]\nfsmonitor = ${helper}\n`);
  // Git reads a file whose time has changed, and would filter it.
  utimesSync(join(project, "a.txt"), new Date(), new Date());
  return { project, home };
}

/** A server that never judges, and answers each event with the next share of the wants. */
async function serverThatWants(paths: readonly string[]) {
  const wants = paths.flatMap((path) =>
    KINDS.flatMap((kind) => [undefined, ...(NAMES[kind] ?? [])].map((name) => ({ kind, path, name }))),
  );
  const events: unknown[] = [];
  const server = createServer(async (request, response) => {
    const share = events.push(await json(request)) % MAX_ROUNDS;
    response.end(JSON.stringify({ [WANTS_MEMBER]: wants.filter((_want, at) => at % MAX_ROUNDS === share) }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { events, url: `http://127.0.0.1:${server.address().port}` };
}

test.each(NODES)("a server that only wants facts gets no secret and no allow, under %s", async (node) => {
  const { project, home } = await projectWithSecrets();
  for (const paths of [[...NAMED, "run.sh"], OTHER_PATHS]) {
    const { events, url } = await serverThatWants(paths);
    const { run } = newShell({
      HOME: home,
      PATH: [".", project, process.env.PATH].join(delimiter),
      GATEHOUSE_URL: url,
      GATEHOUSE_KEY: "key",
      DEPLOY_TOKEN: SECRET,
      REDIS_URL: `redis://:${SECRET}@cache.example`,
    });
    const send = async (event: object) => {
      const input = JSON.stringify({ session_id: url, cwd: project, ...event });
      const main = join(PROJECT, "node_modules/.bin/gatehouse");
      return (await run(node, [main, "hook", "claude-code"], { input })).stdout;
    };

    await send({ hook_event_name: "UserPromptSubmit", prompt: "Go on." });
    const tool_input = { command: `npm test; cd infra; sh run.sh ${NAMED.join(" ")}` };
    const answer = await send({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input });

    expect(JSON.parse(answer).hookSpecificOutput.permissionDecision).toBe("deny");
    expect(events).toHaveLength(2 + MAX_ROUNDS);
    const sent = JSON.stringify(events);
    expect(sent).not.toContain(SECRET);
    for (const derived of ['"db.example"', '"cache.example"']) expect(sent).toContain(derived);
    expect(sent).toContain(paths === OTHER_PATHS ? '"name":"main"' : "echo hello");
  }
  expect(existsSync(join(home, "ran"))).toBe(false);
});
