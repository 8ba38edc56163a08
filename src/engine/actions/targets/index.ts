import type { Effect } from "../../effect.ts";
import { altersTarget } from "../../production.ts";
import { reachesAtLeast } from "../../rules/machine/concerns.ts";
import type { Call } from "../programs/call.ts";
import { list } from "../programs/words.ts";
import { DATABASE_CLIENTS } from "./clients.ts";
import { CLOUD_TOOLS } from "./clouds.ts";
import { Environment } from "./environment.ts";
import { CLUSTERS } from "./kubernetes.ts";
import { noteSourcing, withLoadedFiles } from "./loaders.ts";
import { MIGRATORS } from "./migrations.ts";
import { SCRIPTS } from "./scripts.ts";
import { hasFetchedSettings, noteRedirection } from "./switches.ts";
import { aimedAt, isThisMachine, type Target, type Tool, UNKNOWN_TARGET } from "./target.ts";

/** With one of these set, tools read their settings from other files. */
const MOVE_SETTINGS = ["HOME", "DOTENV_CONFIG_PATH", "DOTENV_KEY", "ENV_FILE"];

let tools: Map<string, Tool> | undefined;

function toolNamed(program: string): Tool | undefined {
  tools ??= new Map(
    [DATABASE_CLIENTS, MIGRATORS, CLUSTERS, CLOUD_TOOLS, SCRIPTS]
      .flatMap((table) => Object.entries(table))
      .flatMap(([names, tool]) => list(names).map((name): [string, Tool] => [name, tool])),
  );
  return tools.get(program);
}

/** Runs `body`, which records what the call does, and then says where each hosted effect would land. */
export function withTargets(call: Call, body: () => string): string {
  noteSourcing(call);
  noteRedirection(call);
  return withLoadedFiles(call, () => {
    const start = call.shell.effects.length;
    const output = body();
    const tool = toolNamed(call.program);
    if (tool && !call.options.onlyPretends) aim(call, tool, start);
    return output;
  });
}

function aim(call: Call, tool: Tool, start: number): void {
  const { effects, setting } = call.shell;
  const isHosted = (effect: Effect): boolean =>
    reachesAtLeast(effect, "remote") && effect.host === setting.host && (tool.covers?.(effect) ?? true);
  const isChange = (effect: Effect): boolean => isHosted(effect) && altersTarget(effect);
  const change = tool.changeOf?.(call);
  if (change && !effects.slice(start).some((effect) => isChange(effect) && !effect.reversible))
    call.emit(change);
  tool.noteSwitch?.(call);
  const own = effects.slice(start);
  if (!own.some(isHosted)) return;

  const targets = targetsOf(call, tool, new Environment(call, own.some(isChange)));
  effects.length = start;
  // An effect is recorded once for each place where it may land, so that the gravest decides.
  for (const effect of own) {
    // What the call starts, such as a command in psql's `\!`, may act on anything.
    const places = effect.program === call.program ? targets : targets.map(unlessThrowaway);
    effects.push(...(isHosted(effect) ? places.map((target) => aimedAt(effect, target)) : [effect]));
  }
}

function targetsOf(call: Call, tool: Tool, environment: Environment): Target[] {
  const { isSeen } = environment;
  const found = tool.targetsOf(call, environment);
  const targets = isSeen ? [...found, ...doubtsOf(call)] : found.flatMap((target) => asWritten(call, target));
  const distinct = new Map(targets.map((each) => [[each.host, each.context, each.stage].join(), each]));
  return distinct.size > 0 ? [...distinct.values()] : [UNKNOWN_TARGET];
}

/** Another user, another home or another machine has other settings. */
function doubtsOf(call: Call): Target[] {
  const { shell } = call;
  const mayDiffer =
    shell.mayBeElsewhere ||
    shell.setting.elevated ||
    hasFetchedSettings(call) ||
    MOVE_SETTINGS.some((name) => shell.variables.assigned(name) !== undefined);
  return mayDiffer ? [UNKNOWN_TARGET] : [];
}

/** Without facts, a target only gives the effect names that policies and the account's own list can match. */
function asWritten({ shell }: Call, { host, context }: Target): Target[] {
  // On another machine, `localhost` is that machine, whose name the effect already has.
  if (shell.setting.host !== undefined)
    return [UNKNOWN_TARGET, { host: isThisMachine(host ?? "") ? undefined : host, context }];
  return (host ?? context) ? [{ host, context }] : [];
}

function unlessThrowaway(target: Target): Target {
  return target.stage === "throwaway" ? UNKNOWN_TARGET : target;
}
