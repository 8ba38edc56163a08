import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { newUser, PROJECT } from "./user.ts";

/** A user in a project, whose home is another folder, with a name that needs quoting. */
export async function inProject() {
  const user = await newUser();
  const home = `${user.folder} o'home`;
  // No coding agent of the machine that runs the tests is started.
  const codex = join(import.meta.dirname, "codex.mjs");
  write(join(home, "bin/codex"), `#!/bin/sh\nexec node "${codex}"\n`, 0o755);
  const PATH = [join(home, "bin"), join(PROJECT, "node_modules/.bin"), process.env.PATH].join(delimiter);
  const command = (args, more = {}) => user.run("gatehouse", args, { env: { HOME: home, PATH, ...more } });
  const tryInit = (args, more = {}) => command(["init", ...args, "--json"], more);
  return {
    ...user,
    home,
    command,
    tryInit,
    init: async (...call) => JSON.parse((await tryInit(...call)).stdout),
    keysOf: async () => (await user.owner.listKeys()).keys,
  };
}

export function write(file, contents, mode = 0o644) {
  mkdirSync(dirname(file), { recursive: true });
  const isRaw = typeof contents === "string" || Buffer.isBuffer(contents);
  writeFileSync(file, isRaw ? contents : JSON.stringify(contents), { mode });
}

export function readJson(file) {
  return JSON.parse(readFileSync(file, "utf8"));
}
