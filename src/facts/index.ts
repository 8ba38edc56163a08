// Published as `gatehouse/facts`. It holds the engine, which says what is worth looking at.
import { type Action, type Fact, readingOf } from "../engine/index.ts";
import { Gathering } from "./gathering.ts";
import type { Surroundings } from "./look.ts";
import { surroundingsOf } from "./surroundings.ts";

export type GatherOptions = Partial<Omit<Surroundings, "callTexts">>;

/** Looks at this machine for what the action would run, destroy or reach. It runs nothing of the project's. */
export async function gatherFacts(action: Action, options: GatherOptions = {}): Promise<Fact[]> {
  const folder = typeof action.cwd === "string" ? action.cwd : undefined;
  const gathering = new Gathering({ ...surroundingsOf(action, folder), ...options });
  while (gathering.canLook) {
    const { wants } = readingOf({ kind: "action", action, facts: gathering.facts });
    if (wants.length === 0) break;
    await gathering.gather(wants);
  }
  return gathering.facts;
}
