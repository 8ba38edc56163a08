// Published as `gatehouse/facts`. It holds the engine, which says what is worth looking at.
import { isAbsolute } from "node:path";
import { type Action, type Fact, readingOf } from "../engine/index.ts";
import { Gathering } from "./gathering.ts";
import type { Surroundings } from "./look.ts";
import { surroundingsOf } from "./surroundings.ts";

/** Its published types are in ../client/facts.ts. */
export async function gatherFacts(action: Action, options: Partial<Surroundings> = {}): Promise<Fact[]> {
  // The engine spells the paths of a relative `cwd` from the current folder.
  const folder = typeof action.cwd === "string" && isAbsolute(action.cwd) ? action.cwd : undefined;
  const gathering = new Gathering({ ...surroundingsOf(action, folder), ...options });
  while (gathering.canLook) {
    const { wants } = readingOf({ kind: "action", action, facts: gathering.facts });
    if (wants.length === 0) break;
    await gathering.gather(wants);
  }
  return gathering.facts;
}
