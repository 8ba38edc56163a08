import type { Admission } from "../decide/admission.ts";
import type { CheckedCaller } from "../decide/caller.ts";
import type { Exchange } from "./exchange.ts";
import type { ApiVersion } from "./versions.ts";

/** What the handler of a route that needs no key works with. */
export interface OpenContext<Params = unknown, Query = unknown, Body = unknown> extends Exchange {
  readonly apiVersion: ApiVersion;
  readonly params: Params;
  readonly query: Query;
  readonly body: Body;
  /** The body's JSON before the route's schema shaped it. */
  readonly sentBody: unknown;
}

/** For a route that decides. To save a call its key is checked by the decision itself, so it has no caller. */
export interface DecidingContext<Params = unknown, Query = unknown, Body = unknown>
  extends OpenContext<Params, Query, Body> {
  readonly admission: Admission;
}

/** What a handler works with once the key, its role and the plan have passed. */
export interface CallerContext<Params = unknown, Query = unknown, Body = unknown>
  extends DecidingContext<Params, Query, Body> {
  readonly caller: CheckedCaller;
  readonly accountId: string;
}

/** Has the key checked, unless that has happened already. */
export async function withCaller<Params, Query, Body>(
  context: DecidingContext<Params, Query, Body>,
): Promise<CallerContext<Params, Query, Body>> {
  const caller = await context.admission.confirm();
  return { ...context, caller, accountId: caller.account.id };
}
