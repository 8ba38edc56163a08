import type { Call } from "../programs/call.ts";
import { MARK } from "../shell/marks.ts";

/** The key under which a command line notes that an address on this machine may lead elsewhere. */
const TUNNEL = "tunnel";
const OPENS_TUNNEL =
  /^(?:(?:auto)?ssh .*-\w*L|cloud[-_]sql[-_]proxy|alloydb-auth-proxy|socat |(?:kubectl|oc|k) .*port-forward|(?:fly|flyctl|tsh) proxy|aws .*start-session|gcloud .*start-iap-tunnel|pscale connect|cloudflared access)/;
/** The key under which it notes that it has replaced settings in a way that is not followed. */
const SETTINGS = "settings";
const FETCHES_SETTINGS = /^(?:\S+ env[ :]pull|dotenv-vault pull|tsh (?:kube |db )?login)\b/;
const MAX_COMMAND_READ = 1000;

/** Notes that later commands of `tool` act on `name`, or may, if the switch is in a branch. */
export function select({ shell }: Call, tool: string, name: string = MARK.unknown): void {
  const before = shell.variables.isInBranch ? (shell.selections.get(tool) ?? [undefined]) : [];
  shell.selections.set(tool, [...new Set([name, ...before])]);
}

/** What the command line may have switched `tool` to. `undefined` stands for no switch. */
export function selected({ shell }: Call, tool: string): readonly (string | undefined)[] {
  return shell.selections.get(tool) ?? [undefined];
}

export function noteRedirection(call: Call): void {
  const command = `${call.program} ${call.args.join(" ")}`.slice(0, MAX_COMMAND_READ);
  if (OPENS_TUNNEL.test(command)) noteDetour(call, command);
  if (FETCHES_SETTINGS.test(command)) select(call, SETTINGS);
}

export function hasFetchedSettings({ shell }: Call): boolean {
  return shell.selections.has(SETTINGS);
}

/** Notes a command after which a local address says nothing of where a query ends up. */
export function noteDetour(call: Call, command: string): void {
  call.shell.selections.set(TUNNEL, [...detoursOf(call), command].slice(-10));
}

export function detoursOf({ shell }: Call): readonly (string | undefined)[] {
  return shell.selections.get(TUNNEL) ?? [];
}
