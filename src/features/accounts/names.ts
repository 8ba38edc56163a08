import { and, eq, inArray } from "drizzle-orm";
import * as z from "zod";
import { isAmong } from "../../db/database.ts";
import { changes } from "../../db/schema/accounts.ts";
import type { Services } from "../../db/services.ts";
import { OVERSIGHT_LIMITS } from "../../http/own-windows.ts";
import { idParams, okWith, route } from "../../http/route.ts";
import { isoTime } from "../../platform/clock.ts";
import { notFound } from "../../platform/errors.ts";
import { READERS } from "../../platform/roles.ts";
import { timestamp } from "../../platform/schemas.ts";
import { FIRST_KEY_NAME, LOGIN_NAME } from "./credentials.ts";

// A key keeps its id when it is renamed, so its names are read from the changes that gave them.

interface Naming {
  readonly name: string;
  readonly since: number;
}

/** The name that a key or login had at a time. Undefined for a part of the service, such as `admin`. */
export type NameLookup = (actor: string, at: number) => string | undefined;

export async function actorNames(
  services: Services,
  accountId: string,
  actors: readonly string[],
): Promise<NameLookup> {
  const keyIds = [...new Set(actors)].filter((id) => id.startsWith("key_"));
  const namings = keyIds.length > 0 ? await namingsOf(services, accountId, keyIds) : undefined;
  return (actor, at) => {
    if (actor.startsWith("login_")) return LOGIN_NAME;
    const names = namings?.get(actor) ?? [];
    return (names.findLast(({ since }) => since < at) ?? names[0])?.name;
  };
}

export const listKeyNames = route({
  name: "listKeyNames",
  method: "GET",
  path: "/api/keys/{id}/names",
  summary: "List the names that a key has had, oldest first, also after it was revoked",
  access: READERS,
  limits: OVERSIGHT_LIMITS,
  params: idParams,
  response: okWith({ names: z.array(z.object({ name: z.string(), since: timestamp })) }),
  async handle({ services, accountId, params: { id } }) {
    const names = (await namingsOf(services, accountId, [id])).get(id);
    if (!names) throw notFound("key");
    return { ok: true, names: names.map(({ name, since }) => ({ name, since: isoTime(since) })) };
  },
});

/** By key, oldest first. The first key is made by the change that opens the account, and is its actor. */
async function namingsOf(
  { db }: Services,
  accountId: string,
  keyIds: readonly string[],
): Promise<Map<string, Naming[]>> {
  const rows = await db
    .select()
    .from(changes)
    .where(
      and(
        eq(changes.accountId, accountId),
        isAmong(changes.subjectId, [accountId, ...keyIds]),
        inArray(changes.name, ["account.opened", "key.created", "key.rotated"]),
      ),
    );
  const namings = new Map<string, Naming[]>();
  for (const { subjectId, actor, details, at } of rows.toSorted(
    (first, second) => first.version - second.version,
  )) {
    const [id, name] = subjectId === accountId ? [actor, FIRST_KEY_NAME] : [subjectId, String(details.name)];
    const earlier = namings.get(id) ?? [];
    if (earlier.at(-1)?.name !== name) namings.set(id, [...earlier, { name, since: at }]);
  }
  return namings;
}
