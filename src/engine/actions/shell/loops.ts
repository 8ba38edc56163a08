import type { ArithmeticFor, Statement, While } from "unbash";
import { wordSet } from "../../text/language/words.ts";
import { baseName } from "../programs/words.ts";

const PACES = wordSet("wait sleep break exit return read");

/** Whether a loop that never ends starts background jobs and does nothing to pace them. */
export function spawnsWithoutEnd(loop: While | ArithmeticFor): boolean {
  const { commands } = loop.body;
  const isPaced = commands.some((statement) => !statement.background && PACES.has(programOf(statement)));
  return isEndless(loop) && !isPaced && commands.some(({ background }) => background);
}

function isEndless(loop: While | ArithmeticFor): boolean {
  if (loop.type === "ArithmeticFor") return loop.test === undefined;
  const [condition] = loop.clause.commands;
  const program = condition ? programOf(condition) : "";
  return loop.kind === "until" ? program === "false" : program === "true" || program === ":";
}

function programOf({ command }: Statement): string {
  return command.type === "Command" ? baseName(command.name?.value ?? "") : "";
}
