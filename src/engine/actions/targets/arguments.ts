import type { Call } from "../programs/call.ts";
import { MARK } from "../shell/marks.ts";

export function optionValue(call: Call, names = ""): string | undefined {
  return call.parse({ valued: names }).value(names);
}

/** The operands as one text, for matching subcommands. */
export function subcommandOf({ options }: Call): string {
  return options.operands.join(" ").toLowerCase();
}

/** The first `count` operands, and those among them that may only be an option's value. */
export function leadingOperands({ options: { operands, possibleValues } }: Call, count: number): string[] {
  let certain = 0;
  const last = operands.findIndex((_, position) => !possibleValues.has(position) && ++certain === count);
  return last < 0 ? operands : operands.slice(0, last + 1);
}

/** The operand after a subcommand, as the `prod` of `config use-context prod`. */
export function operandAfter({ options: { operands } }: Call, subcommand: RegExp): string | undefined {
  const words = operands.slice(0, 10);
  const at = words.findIndex((_, index) => subcommand.test(words.slice(0, index + 1).join(" ")));
  return at < 0 ? undefined : (words[at + 1] ?? MARK.unknown);
}
