import { and, desc, eq, getTableColumns, gt, lt, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import * as z from "zod";
import { changeSettings } from "../../db/changes.ts";
import { PIN_CHANGES, PIN_KINDS, PIN_STATUSES, type Pin, pins } from "../../db/schema/mcp-proxy.ts";
import { madeBy } from "../../decide/caller.ts";
import { OVERSIGHT_LIMITS } from "../../http/own-windows.ts";
import { pageFields, pageOf, pageQuery } from "../../http/paging.ts";
import { presentTimestamps, Resource } from "../../http/resource.ts";
import { type Frozen, idParams, okWith, route } from "../../http/route.ts";
import { notFound } from "../../platform/errors.ts";
import { OWNERS, READERS } from "../../platform/roles.ts";
import { choice, timestamp } from "../../platform/schemas.ts";
import { findingSchema } from "../decisions/index.ts";
import { MAX_ANSWERED_TOGETHER, serverField, serverParams } from "./fields.ts";

const MAX_SIZE_AMONG_OTHERS = 20_000;

const stored = new Resource(pins, { name: "pin" });

export const pinSchema = z.object({
  id: z.string(),
  server: z.string(),
  kind: z.enum(PIN_KINDS),
  name: z.string(),
  hash: z.string().describe("The SHA-256 of the definition's canonical JSON."),
  status: z.enum(PIN_STATUSES),
  change: z.enum(PIN_CHANGES).describe("It came with its server's first, beside those, or in place of one."),
  findings: z.array(findingSchema).describe("Empty unless the screen stopped it."),
  seenBy: z.string(),
  resolvedBy: z.string().nullable(),
  createdAt: timestamp,
  updatedAt: timestamp,
});

const wholePinSchema = pinSchema.extend({
  definition: z
    .string()
    .describe(
      "As canonical JSON, masked once it is pinned. One that is not pinned becomes `{}` when retention has passed, until its server lists it again. Do not give it to a model.",
    ),
  previous: z.string().nullable(),
});

export function pinUrl(origin: string, id: string): string {
  return `${origin}/console/pins/${id}`;
}

export const listPins = route({
  name: "listPins",
  method: "GET",
  path: "/api/mcp/pins",
  summary: "List the versions of MCP servers' tools and instructions",
  access: READERS,
  limits: OVERSIGHT_LIMITS,
  query: z.object({ ...pageQuery, status: choice(PIN_STATUSES).optional(), server: serverField.optional() }),
  response: okWith({ pins: z.array(pinSchema), ...pageFields }),
  async handle({ services, accountId, query: { limit, cursor, status, server } }) {
    // A page of definitions could be larger than the Worker's memory.
    const { definition: _definition, ...columns } = getTableColumns(pins);
    const rows = await services.db
      .select(columns)
      .from(pins)
      .where(
        and(
          eq(pins.accountId, accountId),
          status ? eq(pins.status, status) : undefined,
          server ? eq(pins.server, server) : undefined,
          cursor ? lt(pins.id, cursor) : undefined,
        ),
      )
      .orderBy(desc(pins.id))
      .limit(limit + 1);
    const { items, nextCursor } = pageOf(rows, limit, ({ id }) => id);
    return { ok: true, pins: items.map(describePin), nextCursor };
  },
});

export const getPin = stored.getRoute(
  {
    path: "/api/mcp/pins/{id}",
    summary: "Read a definition, beside the one that was pinned before it",
    schema: wholePinSchema,
  },
  async (pin, context) => ({
    ...describePin(pin),
    definition: pin.definition,
    previous: pin.previousId === null ? null : (await stored.get(context, pin.previousId)).definition,
  }),
);

export const listWaitingPins = route({
  name: "listWaitingPins",
  method: "GET",
  path: "/api/mcp/servers/{id}/waiting",
  summary: "Read together what the MCP server with this name has waiting",
  description: `The first ${MAX_ANSWERED_TOGETHER} definitions that are not flagged, and have at most ${MAX_SIZE_AMONG_OTHERS} characters in each version.`,
  access: READERS,
  limits: OVERSIGHT_LIMITS,
  params: serverParams,
  response: okWith({ pins: z.array(wholePinSchema) }),
  async handle({ services: { db }, accountId, params }) {
    const isOfServer = and(eq(pins.accountId, accountId), eq(pins.server, params.id));
    if (!(await db.select({ id: pins.id }).from(pins).where(isOfServer).limit(1).get()))
      throw notFound("server");
    const earlier = alias(pins, "earlier");
    const rows = await db
      .select({ pin: pins, previous: sql<string | null>`${earlier.definition}`.as("previous") })
      .from(pins)
      .leftJoin(earlier, eq(earlier.id, pins.previousId))
      .where(
        and(
          isOfServer,
          eq(pins.status, "pending"),
          eq(pins.findings, []),
          gt(pins.size, 0),
          sql`max(${pins.size}, coalesce(${earlier.size}, 0)) <= ${MAX_SIZE_AMONG_OTHERS}`,
        ),
      )
      .orderBy(pins.id)
      .limit(MAX_ANSWERED_TOGETHER);
    return {
      ok: true,
      pins: rows.map(({ pin, previous }) => ({ ...describePin(pin), definition: pin.definition, previous })),
    };
  },
});

export const forgetPins = route({
  name: "forgetPins",
  method: "DELETE",
  path: "/api/mcp/servers/{id}",
  summary: "Forget all pins of the MCP server with this name",
  description: "What it lists next is its first sight.",
  access: OWNERS,
  params: idParams,
  response: okWith({}),
  async handle({ services, caller, accountId, params }) {
    const isOfServer = and(eq(pins.accountId, accountId), eq(pins.server, params.id));
    await changeSettings(services, {
      ...madeBy(caller),
      name: "pins.deleted",
      subjectId: params.id,
      statements: [services.db.delete(pins).where(isOfServer)],
      onlyIf: { condition: gt(services.db.$count(pins, isOfServer), 0), otherwise: () => notFound("server") },
    });
    return { ok: true };
  },
});

export function describePin(pin: Omit<Pin, "definition">): Frozen<z.output<typeof pinSchema>> {
  const { id, server, kind, name, hash, status, change, findings, seenBy, resolvedBy } = pin;
  return {
    id,
    server,
    kind,
    name,
    hash,
    status,
    change,
    findings,
    seenBy,
    resolvedBy,
    ...presentTimestamps(pin),
  };
}
