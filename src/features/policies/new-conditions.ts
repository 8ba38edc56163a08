import { controlsOf } from "../../decide/controls.ts";
import type { CallerContext } from "../../http/context.ts";
import { invalidAt } from "../../http/validate.ts";
import { findImpossibleValue } from "./schemas.ts";

/** Refuses a new condition that compares a field with a value it never has. `sent` is one policy, or a body's list. */
export async function requirePossibleValues(
  { services, caller }: CallerContext,
  sent: { when: string } | readonly { when: string }[],
): Promise<void> {
  const { policies: saved } = await controlsOf(services, caller.account);
  const found = findImpossibleValue([sent].flat(), saved);
  if (found) throw invalidAt("when" in sent ? ["when"] : ["policies", found.index, "when"], found.message);
}
