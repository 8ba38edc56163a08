// Stands in for `codex app-server`: it lists the user's hooks, and keeps their states by position.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const sourcePath = join(homedir(), ".codex/hooks.json");
const statesPath = join(homedir(), ".codex/states.json");
const read = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {});
const states = read(statesPath);

function describe(key, { command }) {
  const { enabled = true, trusted_hash: trusted } = states[key] ?? {};
  const trustStatus = trusted === command ? "trusted" : "untrusted";
  return { key, command, sourcePath, enabled, currentHash: command, trustStatus };
}

const methods = {
  initialize: () => ({}),
  "hooks/list"() {
    const hooks = Object.entries(read(sourcePath).hooks ?? {}).flatMap(([event, groups]) =>
      groups.map((group, place) => describe(`${sourcePath}:${event}:${place}:0`, group.hooks[0])),
    );
    return { data: [{ hooks, warnings: [], errors: [] }] };
  },
  "config/read": () => ({ config: { hooks: { state: states } } }),
  "config/batchWrite"({ edits }) {
    for (const { keyPath, value } of edits)
      states[JSON.parse(keyPath.replace("hooks.state.", ""))] = value ?? undefined;
    writeFileSync(statesPath, JSON.stringify(states));
    return { status: "ok" };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id) console.log(JSON.stringify({ id, result: methods[method](params) }));
}
