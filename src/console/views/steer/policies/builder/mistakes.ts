import type { Clause, Group } from "./clauses.ts";

const HAS_ARGUMENTS_OR_FOLDER = /\S\s+\S|^[.~]*\//;
const MAIL_DOMAIN = /@[\w-]+\.[a-z]/i;

export function hasMistake(groups: readonly Group[]): boolean {
  return groups.flat().some((clause) => clause.values.some((value) => mistakeIn(clause, value)));
}

/** What to do instead of a clause that is valid CEL, but would miss what its author means to catch. */
export function mistakeIn({ subject, test }: Clause, value: string): string | undefined {
  if (subject === "effect.program" && test === "is" && HAS_ARGUMENTS_OR_FOLDER.test(value)) {
    return "Give only the program's name, such as npm. For its arguments, add a test on Command.";
  }
  if (subject === "effect.target" && test === "endsWith" && MAIL_DOMAIN.test(value)) {
    return "This would test only the last recipient. Choose “has an address outside” or “contains (any case)”.";
  }
  return undefined;
}
