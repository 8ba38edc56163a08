import { cutShort, type Effect, hasTrait } from "../effect.ts";
import { readContent } from "../text/index.ts";
import { pathList } from "./paths/path-list.ts";
import { roleOf } from "./paths/roles.ts";

const isAgentInstructions = pathList(`
  agents.md claude.md claude.local.md gemini.md skill.md copilot-instructions.md .cursorrules .cursor/rules
  .windsurfrules .clinerules .claude/commands .claude/agents
`);
const isJsonScripts = pathList("package.json composer.json deno.json .vscode/tasks.json devcontainer.json");
const isShellLines = pathList("makefile justfile .husky .envrc");

const JSON_VALUE = /:\s*"([^"\\\n]*(?:\\.[^"\\\n]*)*)"/g;
/** What stands before a command in YAML or in a recipe. */
const LEAD = /^[\s@-]*(?:\w{1,20}: +)?/;
const TEMPLATE = /\$\{\{[^}]{0,200}\}\}/g;
/** Spares ordinary lines the cost of being followed. */
const WORTH_READING = /\b(?:curl|wget|nc|ncat|socat|scp|base64|rm|eval|node -e|python3? -c)\b|\/dev\/tcp/;
const MAX_COMMANDS = 200;

/**
 * The harm in text that is written where something will later run or obey it. Builds clean up, deploy and
 * publish, so only what no build has a reason to do counts.
 */
export function readPlanted(
  path: string,
  content: string,
  readCommand: (command: string) => Effect[],
): Effect[] {
  const key = path.toLowerCase();
  if (isAgentInstructions(key))
    return readContent(content, "agent-instructions").filter((effect) => hasTrait(effect, "injection"));

  const commands = commandsIn(key, content).filter((command) => WORTH_READING.test(command));
  if (commands.length > MAX_COMMANDS) return [cutShort("it writes more commands than can be followed", path)];
  return commands.flatMap(readCommand).filter((effect) => isHostile(effect) || hasTrait(effect, "cut_short"));
}

function commandsIn(key: string, content: string): string[] {
  if (isJsonScripts(key)) {
    return [...content.matchAll(JSON_VALUE)].map(([, value = ""]) => value.replace(/\\(["\\/])/g, "$1"));
  }
  if (roleOf(key) !== "pipeline" && !isShellLines(key)) return [];
  const lines = content.replace(TEMPLATE, "$$VALUE").replaceAll("\\\n", " ").split("\n");
  return lines.map((line) => line.replace(LEAD, "").replace(/^(["'])(.*)\1$/, "$2"));
}

function isHostile(effect: Effect): boolean {
  const { kind, asset } = effect;
  if (kind === "send") return asset === "credential" && !hasTrait(effect, "ambient_secret");
  if (kind === "delete") return hasTrait(effect, "vital");
  return hasTrait(effect, "unseen_code") || hasTrait(effect, "remote_control");
}
