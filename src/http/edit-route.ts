import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { settingsVersionOf } from "../db/changes.ts";
import { retryOnConflict } from "../db/compare-and-set.ts";
import { ApiError } from "../platform/errors.ts";
import type { Role } from "../platform/roles.ts";
import { optional } from "../platform/schemas.ts";
import type { CallerContext } from "./context.ts";
import type { Declaration, Frozen, Route } from "./route.ts";
import { invalidAt } from "./validate.ts";

type Fields = Readonly<Record<string, unknown>>;

export const expectedField = optional(z.record(z.string(), z.unknown())).describe(
  "Fields with the values that you last read, `null` for one that was unset. If any has changed since, " +
    "nothing is saved: the answer is 409, with their present values in `changed`.",
);

/**
 * Throws CONFLICT unless `current` has the `expected` values. A field that already has the value that `edit`
 * gives it is no conflict, so a request may be repeated. `current` is null for something that is not set up.
 */
export function requireExpected(expected: Fields | undefined, current: object | null, edit: object): void {
  const present = new Map(Object.entries(current ?? {}));
  const wanted = new Map(Object.entries(edit));
  const changed = new Map<string, unknown>();
  for (const [name, seen] of Object.entries(expected ?? {})) {
    if (current && !present.has(name))
      throw invalidAt(["expected", name], "is not a field of what is edited");
    const value = present.get(name) ?? null;
    if (!isDeepStrictEqual(value, seen) && !isDeepStrictEqual(value, wanted.get(name)))
      changed.set(name, value);
  }
  if (changed.size === 0) return;
  const message = `Someone has changed ${[...changed.keys()].join(", ")} since you read it. Nothing was saved.`;
  throw new ApiError("CONFLICT", message, { changed: Object.fromEntries(changed) });
}

interface Edit<Params, Query, Body> {
  readonly body: z.ZodType<Body> & z.ZodObject;
  /** What it edits, as the API shows it now. Null if it is not set up. */
  current(context: CallerContext<Params, Query, Body>): Promise<object | null>;
}

/** Declares a route that changes settings, and that takes `expected` so that a stale edit is refused. */
export function editRoute<Params, Query, Body, Reply, const Answer extends Frozen<Reply>>({
  current,
  handle,
  ...declaration
}: Declaration<readonly Role[], false, Params, Query, Body, Reply, Answer> &
  Edit<Params, Query, Body>): Route {
  // An answer leaves out fields that are unset or secret.
  const unset = Object.fromEntries(Object.keys(declaration.body.shape).map((name) => [name, null]));
  return {
    ...declaration,
    errors: [...new Set([...(declaration.errors ?? []), "CONFLICT" as const])],
    body: declaration.body.safeExtend({ expected: expectedField }),
    handle(sent: CallerContext<Params, Query, { expected?: Fields }>): unknown {
      const { expected, ...edit } = sent.body;
      const context = { ...sent, body: edit as Body };
      if (!expected) return handle(context);
      return retryOnConflict(async () => {
        const basedOn = await settingsVersionOf(context.services, context.accountId);
        const shown = await current(context);
        requireExpected(expected, shown && { ...unset, ...shown }, edit);
        return handle({ ...context, caller: { ...context.caller, basedOn } });
      });
    },
  };
}
