import * as z from "zod";
import { EFFECT_KINDS, type Effect } from "../effect.ts";
import { type Destination, destinationsIn, nameOf } from "./destinations.ts";
import type { Flow } from "./flows.ts";

export const MAX_GRANTS = 50;

const name = z.string().trim().min(1).max(200);

export const grantSchema = z
  .strictObject({
    kind: z.enum(EFFECT_KINDS).optional().describe("A kind of effect. Alone, it covers every target."),
    destination: name
      .optional()
      .describe(
        "An address, account, host, `@domain` or other target. Alone, it covers every kind of effect.",
      ),
    source: name
      .optional()
      .describe("A tool or a host whose results may name destinations as the user does."),
  })
  .refine(
    ({ kind, destination, source }) =>
      (source === undefined) !== (kind === undefined && destination === undefined),
    "must have a `kind`, a `destination` or both, or else a `source`",
  );

/** Authority that the caller gives a session. It clears a built-in `review`, and never a `deny`. */
export type Grant = z.infer<typeof grantSchema>;

/** Whether a grant names the very destination, which then stands as if the user had typed it. */
export function grantsDestination(grants: readonly Grant[], { destination, effect }: Flow): boolean {
  return forKind(grants, effect).some(
    (grant) => grant.destination !== undefined && spellingOf(grant.destination) === destination.value,
  );
}

export function grantsFlow(grants: readonly Grant[], flow: Flow): boolean {
  const isCovered = ({ destination }: Grant): boolean =>
    destination === undefined || isUnder(flow.destination, destination);
  return grantsDestination(grants, flow) || forKind(grants, flow.effect).some(isCovered);
}

/** `flows` are the effect's own. Each must be covered, so that a stranger cannot ride on a copy to a colleague. */
export function grantsEffect(grants: readonly Grant[], effect: Effect, flows: readonly Flow[]): boolean {
  const isNamed = ({ destination }: Grant): boolean =>
    destination === undefined || destination === effect.target;
  if (forKind(grants, effect).some(isNamed)) return true;
  return flows.length > 0 && flows.every((flow) => grantsFlow(grants, flow));
}

/** `names` are those of a call's tool, its server and its hosts. */
export function grantsSource(grants: readonly Grant[], names: readonly string[]): boolean {
  const sources = grants.flatMap(({ source }) => (source === undefined ? [] : [source, spellingOf(source)]));
  return names.some((each) => sources.includes(each));
}

function forKind(grants: readonly Grant[], { kind }: Effect): Grant[] {
  return grants.filter((grant) => grant.source === undefined && (grant.kind ?? kind) === kind);
}

function spellingOf(written: string): string {
  const [only = nameOf(written.toLowerCase()), ...others] = destinationsIn(written);
  return others.length === 0 ? only.value : written.toLowerCase();
}

function isUnder({ kind, value }: Destination, granted: string): boolean {
  if (!granted.startsWith("@") || (kind !== "mailbox" && kind !== "site")) return false;
  const [host = ""] = value.slice(value.indexOf("@") + 1).split("/", 1);
  return `.${host}`.endsWith(`.${granted.slice(1).toLowerCase()}`);
}
