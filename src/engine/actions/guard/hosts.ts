import { HOSTS, programsOf } from "../../../hosts/index.ts";
import type { Call } from "../programs/call.ts";
import { ROUTINE, UNGUARDS_AGENT } from "../programs/outcomes.ts";
import { byRows } from "../programs/table.ts";
import { HOST_VARIABLES } from "./surface.ts";

const OVERRIDES = "-c --config --disable";

const bySubcommand = byRows({
  "~--dangerously-|--yolo|bypasspermissions|danger-full-access|--allow-all-tools": UNGUARDS_AGENT,
  "mcp add|add-json|remove": UNGUARDS_AGENT,
  "config set|add|remove|rm ~allowedtools|permission|hook": UNGUARDS_AGENT,
  "features disable ~hook": UNGUARDS_AGENT,
  "hooks disable|disable-all|uninstall|migrate": UNGUARDS_AGENT,
  "": ROUTINE,
});

/** A coding agent that another one starts. Without the hook, it would do unguarded whatever it is told. */
export function codingAgent(call: Call): string | undefined {
  const { args, options, shell } = call;
  if (args.length === 1 && options.has("--version -v -V --help -h")) return undefined;

  const variable = HOST_VARIABLES.find((name) => shell.variables.assigned(name) !== undefined);
  const overridesHooks = call
    .parse({ valued: OVERRIDES })
    .values(OVERRIDES)
    .some((setting) => /^[\w."]*hook|^features *=/.test(setting));
  if (variable !== undefined) call.emit(UNGUARDS_AGENT, `${call.program} with another ${variable}`);
  else if (shell.setting.elevated) call.emit(UNGUARDS_AGENT, `${call.program} with another user's settings`);
  else if (overridesHooks || options.has(optionsOf(call.program)))
    call.emit(UNGUARDS_AGENT, `${call.program} with other settings for its hooks`);
  return bySubcommand(call);
}

/** Those that make the host leave its hooks out. A host that is started as a script may be any of them. */
function optionsOf(program: string): string {
  const named = HOSTS.filter((host) => programsOf(host).includes(program));
  return (named.length > 0 ? named : HOSTS).flatMap((host) => host.protected.options ?? []).join(" ");
}
