// Nothing is loaded until a command needs it.
import type { Command } from "commander";
import type { CommandName } from "./names.ts";

type Loader = () => Promise<{ run(args: string[]): Promise<void> }>;

const COMMANDS: Record<CommandName, Loader> = {
  init: parsed(() => import("./commands/init.ts")),
  login: parsed(() => import("./commands/login.ts")),
  logout: parsed(() => import("./commands/logout.ts")),
  doctor: parsed(() => import("./commands/doctor.ts")),
  hook: () => import("./commands/hook.ts"),
  mcp: () => import("./commands/mcp.ts"),
  serve: onNode22(parsed(() => import("./commands/serve.ts"))),
  check: onNode22(parsed(() => import("./commands/check.ts"))),
  approvals: parsed(() => import("./commands/approvals.ts")),
  logs: parsed(() => import("./commands/logs.ts")),
  policies: onNode22(parsed(() => import("./commands/policies.ts"))),
  scan: parsed(() => import("./commands/scan.ts")),
  export: parsed(() => import("./commands/export.ts")),
  verify: parsed(() => import("./commands/verify.ts")),
  billing: parsed(() => import("./commands/billing.ts")),
};

function parsed(load: () => Promise<{ declare(): Command }>): Loader {
  return async () => {
    const [{ declare }, { parse }] = await Promise.all([load(), import("./program.ts")]);
    return { run: (args) => parse(declare(), args) };
  };
}

/** For a command that loads Miniflare or the engine, neither of which runs on Node 20. */
function onNode22(load: Loader): Loader {
  return async () => {
    const { isNodeTooOld, runOnNewerNode } = await import("./newer-node.ts");
    return isNodeTooOld() ? { run: runOnNewerNode } : load();
  };
}

export async function dispatch(words: string[]): Promise<void> {
  const [name = "", ...args] = words[0] === "help" && words[1] ? [...words.slice(1), "--help"] : words;
  try {
    if (Object.hasOwn(COMMANDS, name)) await (await COMMANDS[name as CommandName]()).run(args);
    else await (await import("./overview.ts")).run(words);
  } catch (fault) {
    (await import("./report.ts")).reportFailure(fault);
  }
}
