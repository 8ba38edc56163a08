import { and, count, eq, sql } from "drizzle-orm";
import { changeSettings } from "../../db/changes.ts";
import { inInsertableParts, runBatch } from "../../db/database.ts";
import { announceEvents, storeEvent } from "../../db/emit.ts";
import { type Pin, pins } from "../../db/schema/mcp-proxy.ts";
import { madeBy } from "../../decide/caller.ts";
import { maskSecrets } from "../../engine/index.ts";
import { newEvent, type StoredEvent } from "../../events/event.ts";
import type { CallerContext } from "../../http/context.ts";
import { newTimestamps } from "../../http/resource.ts";
import { ApiError } from "../../platform/errors.ts";
import { newId } from "../../platform/ids.ts";
import { counted } from "../../platform/wording.ts";
import { canonicalJson } from "../../proof/canonical.ts";
import { sha256Hex } from "../../proof/hash.ts";
import { pinUrl } from "./pins.ts";
import { hasText } from "./retention.ts";
import { screen } from "./screen.ts";
import { textToKeep } from "./text.ts";

export const MAX_PINS = 5000;
export const MAX_PINNED_CHARACTERS = 20_000_000;
const MAX_ATTEMPTS = 3;

interface Definition {
  readonly name: string;
}

interface Listing extends Pick<Pin, "server" | "kind"> {
  readonly definitions: readonly Definition[];
}

type Known = Pick<Pin, "id" | "name" | "hash" | "status" | "size">;

/** Another proxy has stored pins of this server since they were read. */
class Overtaken extends ApiError {
  constructor() {
    super("CONFLICT", "Other requests are changing this server's pins. Try again.");
  }
}

/** Each definition's pin. Those that are new are screened and stored first. */
export async function pinAll(context: CallerContext, listing: Listing): Promise<Known[]> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await pinOnce(context, listing);
    } catch (thrown) {
      if (!(thrown instanceof Overtaken) || attempt === MAX_ATTEMPTS) throw thrown;
    }
  }
}

async function pinOnce(context: CallerContext, listing: Listing): Promise<Known[]> {
  const { id, name, hash, status, size } = pins;
  const known = await context.services.db
    .select({ id, name, hash, status, size })
    .from(pins)
    .where(isOfListing(context, listing))
    .orderBy(id);

  const byHash = new Map<string, Known>(known.map((pin) => [pin.hash, pin]));
  const created: Pin[] = [];
  const expired = new Map<string, Definition>();
  const found: Known[] = [];
  for (const definition of listing.definitions) {
    let pin = byHash.get(hashOf(definition));
    if (!pin) {
      const fresh = await newPin(context, listing, definition, known);
      created.push(fresh);
      byHash.set(fresh.hash, fresh);
      pin = fresh;
    } else if (!hasText(pin)) expired.set(pin.id, definition);
    found.push(pin);
  }
  if (created.length > 0) await store(context, listing, created, known.length);
  if (expired.size > 0) await renewTexts(context, expired);
  return found;
}

function isOfListing({ accountId }: CallerContext, { server, kind }: Listing): ReturnType<typeof and> {
  return and(eq(pins.accountId, accountId), eq(pins.server, server), eq(pins.kind, kind));
}

function hashOf(definition: Definition): string {
  return sha256Hex(canonicalJson(definition));
}

async function newPin(
  { admission, accountId, caller: { credential } }: CallerContext,
  { server, kind }: Listing,
  definition: Definition,
  known: readonly Known[],
): Promise<Pin> {
  const findings = await admission.transact((attempt) => screen(attempt, definition));
  const previous = known.findLast(({ name, status }) => name === definition.name && status === "pinned");
  const laterChange = previous ? "changed" : "added";
  const change = known.length === 0 ? "first" : laterChange;
  const status = change === "first" && findings.length === 0 ? "pinned" : "pending";
  const text = canonicalJson(definition);
  return {
    id: newId("pin"),
    accountId,
    server,
    kind,
    name: definition.name,
    hash: hashOf(definition),
    status,
    change,
    previousId: previous?.id ?? null,
    seenBy: credential.id,
    agentId: credential.agentId,
    resolvedBy: null,
    ...newTimestamps(),
    size: text.length,
    findings,
    definition: textToKeep(text, status),
  };
}

/** Stores again the definitions whose text retention has taken, by pin id, for a person to read. */
async function renewTexts(context: CallerContext, expired: ReadonlyMap<string, Definition>): Promise<void> {
  const { db } = context.services;
  const renewals: Pick<Pin, "id" | "definition" | "size" | "findings">[] = [];
  for (const [id, definition] of expired) {
    const findings = await context.admission.transact((attempt) => screen(attempt, definition));
    const text = canonicalJson(definition);
    renewals.push({ id, definition: text, size: text.length, findings });
  }
  // They stay held without their text, and the server's other tools go on working.
  if (!(await hasRoom(context, 0, renewals))) return;
  const statements = renewals.map(({ id, ...values }) =>
    db
      .update(pins)
      .set({ ...values, updatedAt: Date.now() })
      .where(and(eq(pins.id, id), eq(pins.size, 0))),
  );
  await runBatch(db, statements);
}

async function store(
  context: CallerContext,
  listing: Listing,
  created: readonly Pin[],
  knownCount: number,
): Promise<void> {
  const { services, caller, accountId } = context;
  const { db } = services;
  if (!(await hasRoom(context, created.length, created))) {
    throw new ApiError(
      "CONFLICT",
      `An account can have ${MAX_PINS} pins, of ${MAX_PINNED_CHARACTERS} characters in all. Forget a server first.`,
    );
  }
  const pending = created.filter(({ status }) => status === "pending");
  const event = eventOf(context, pending);
  await changeSettings(services, {
    ...madeBy(caller),
    name: "pins.created",
    subjectId: listing.server,
    details: {
      kind: listing.kind,
      pins: created.map(({ id, name, hash, status, change }) => ({ id, name, hash, status, change })),
    },
    statements: [
      ...inInsertableParts(created, pins).map((part) => db.insert(pins).values(part)),
      ...(event ? [storeEvent(db, event)] : []),
    ],
    // Of two proxies that start together, only one has the first sight.
    onlyIf: {
      condition: eq(db.$count(pins, isOfListing(context, listing)), knownCount),
      otherwise: () => new Overtaken(),
    },
  });
  if (event) await announceEvents(services.env, accountId);
}

async function hasRoom(
  { services, accountId }: CallerContext,
  newPins: number,
  newTexts: readonly Pick<Pin, "size">[],
): Promise<boolean> {
  const [used = { rows: 0, size: 0 }] = await services.db
    .select({ rows: count(), size: sql<number>`total(${pins.size})` })
    .from(pins)
    .where(eq(pins.accountId, accountId));
  const size = newTexts.reduce((sum, text) => sum + text.size, used.size);
  return used.rows + newPins <= MAX_PINS && size <= MAX_PINNED_CHARACTERS;
}

function eventOf({ admission }: CallerContext, pending: readonly Pin[]): StoredEvent | undefined {
  const [first] = pending;
  if (!first) return undefined;
  const { id, accountId, server, agentId } = first;
  return newEvent(accountId, "pin.requested", id, {
    summary: `The MCP server ${server} has ${counted(pending.length, "definition")} for a person to check.`,
    pinId: id,
    server,
    agentId: agentId === null ? undefined : maskSecrets(agentId),
    url: pinUrl(admission.ports.origin, id),
  });
}
