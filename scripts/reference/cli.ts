import type { Command } from "commander";
import { USAGE as HOOK_USAGE } from "../../src/cli/commands/hook.ts";
import { SUMMARIES } from "../../src/cli/names.ts";
import { capitalized } from "../../src/platform/wording.ts";
import { code, codeBlock, page, section, table } from "./markdown.ts";

/** Fixed, so that the page does not depend on the terminal. */
const WIDTH = 110;

export async function renderCommands(): Promise<string> {
  const rows = Object.entries(SUMMARIES).map(([name, summary]) => [
    `[${code(name)}](#${name})`,
    capitalized(summary),
  ]);
  return page(
    "The command line",
    "This is the `--help` of each command of `gatehouse`. The exit code is 0 for yes, 1 for no (not allowed, not passed " +
      "or not valid) and 2 if the command could not run. With `--json`, a failure is `{ok: false, message}`.",
    table(["Command", "What it does"], rows),
    ...(await Promise.all(Object.keys(SUMMARIES).map(renderCommand))),
  );
}

async function renderCommand(name: string): Promise<string> {
  // The hook reads its arguments without commander, to start sooner.
  if (name === "hook") return section(name, codeBlock(HOOK_USAGE));
  const command: Command = (await import(`../../src/cli/commands/${name}.ts`)).declare();
  const subcommands = command.commands.map((each) =>
    each.configureHelp({ helpWidth: WIDTH }).helpInformation(),
  );
  return section(name, ...[helpOf(command), ...subcommands].map(codeBlock));
}

/** With the notes that follow the options, which `helpInformation` leaves out. */
function helpOf(command: Command): string {
  const pieces: string[] = [];
  command.configureHelp({ helpWidth: WIDTH }).configureOutput({ writeOut: (text) => pieces.push(text) });
  command.outputHelp();
  return pieces.join("");
}
