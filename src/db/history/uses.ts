import { or, sql } from "drizzle-orm";
import { parseEntry } from "../entries.ts";
import { history } from "../schema/history.ts";
import { MAX_NAME_LENGTH, type Uses, usesOf } from "../uses.ts";
import type { Match } from "./matches.ts";

type Kind = Exclude<keyof Uses, "types">;

/** The members of the stored content that a name can come from. */
const MEMBERS: Readonly<Record<Kind, readonly string[]>> = {
  tools: ["program", "tool", "type"],
  hosts: ["host"],
  stores: ["target"],
  models: ["model"],
};

/** The entries that the surface counts under this name. */
export function madeUseOf(kind: Kind, name: string): Match {
  // A name of the greatest length may have been cut, even within a character.
  const value =
    name.length < MAX_NAME_LENGTH
      ? JSON.stringify(name)
      : JSON.stringify([...name].slice(0, -1).join("")).slice(0, -1);
  const mentions = MEMBERS[kind].map(
    (member) => sql`instr(${history.content}, ${`"${member}":${value}`}) > 0`,
  );
  return {
    inDatabase: or(...mentions),
    isLooseInDatabase: true,
    test: (row) => (row.content?.includes(value) ?? false) && usesOf(parseEntry(row))[kind].includes(name),
  };
}
