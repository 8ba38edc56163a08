import type { Call } from "../programs/call.ts";
import { MARK } from "../shell/marks.ts";

export function optionValue(call: Call, names = ""): string | undefined {
  return call.parse({ valued: names }).value(names);
}

/** The operands as one text, for matching subcommands. */
export function subcommandOf({ options }: Call): string {
  return options.operands.join(" ").toLowerCase();
}

/** The operand after a subcommand, as the `prod` of `config use-context prod`. */
export function operandAfter({ options: { operands } }: Call, subcommand: RegExp): string | undefined {
  const words = operands.slice(0, 10);
  const at = words.findIndex((_, index) => subcommand.test(words.slice(0, index + 1).join(" ")));
  return at < 0 ? undefined : (words[at + 1] ?? MARK.unknown);
}
