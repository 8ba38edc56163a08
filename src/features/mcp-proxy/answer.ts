import { and, eq, or } from "drizzle-orm";
import * as z from "zod";
import { changeSettings } from "../../db/changes.ts";
import { isAmong } from "../../db/database.ts";
import { type Pin, pins } from "../../db/schema/mcp-proxy.ts";
import { type Caller, madeBy } from "../../decide/caller.ts";
import { OVERSIGHT_LIMITS } from "../../http/own-windows.ts";
import { okWith, route } from "../../http/route.ts";
import { ApiError, notFound } from "../../platform/errors.ts";
import { APPROVERS } from "../../platform/roles.ts";
import { label } from "../../platform/schemas.ts";
import { requireAnswersFor } from "../approvals/index.ts";
import { MAX_ANSWERED_TOGETHER, serverParams } from "./fields.ts";
import { describePin, pinSchema } from "./pins.ts";
import { hasText } from "./retention.ts";
import { textToKeep } from "./text.ts";

export const resolvePins = route({
  name: "resolvePins",
  method: "POST",
  path: "/api/mcp/servers/{id}/resolve",
  summary: "Approve or reject definitions of the MCP server with this name",
  description:
    "All are answered, or none. The answer holds for the whole account, from the next call on, and can be changed. The key that first saw a definition cannot approve it, and only an owner can approve one that was rejected.",
  access: APPROVERS,
  limits: OVERSIGHT_LIMITS,
  errors: ["CONFLICT"],
  params: serverParams,
  body: z.object({
    pinIds: z.array(label).min(1).max(MAX_ANSWERED_TOGETHER).describe("Those that the person has read."),
    approve: z.boolean(),
  }),
  response: okWith({ pins: z.array(pinSchema) }),
  async handle({ services, caller, accountId, params, body: { pinIds, approve } }) {
    const { db } = services;
    const found = await db
      .select()
      .from(pins)
      .where(and(eq(pins.accountId, accountId), eq(pins.server, params.id), isAmong(pins.id, pinIds)));
    if (found.length < new Set(pinIds).size) throw notFound("pin");
    // A pin holds for every agent, so a key that is bound to one cannot answer.
    requireAnswersFor(caller, undefined);
    if (approve) requireMayApprove(caller, found);

    const status: Pin["status"] = approve ? "pinned" : "rejected";
    const answer = { status, resolvedBy: caller.credential.id, updatedAt: Date.now() };
    await changeSettings(services, {
      ...madeBy(caller),
      name: approve ? "pins.approved" : "pins.rejected",
      subjectId: params.id,
      details: { pins: found.map(({ id, kind, name, hash }) => ({ id, kind, name, hash })) },
      statements: found.map(({ id, definition }) =>
        db
          .update(pins)
          .set({ ...answer, definition: textToKeep(definition, status) })
          .where(eq(pins.id, id)),
      ),
      onlyIf: {
        condition: eq(db.$count(pins, isUnchangedSince(found)), found.length),
        otherwise: () => new ApiError("CONFLICT", "Somebody else has just answered. Look at it again."),
      },
    });
    return { ok: true, pins: found.map((pin) => describePin({ ...pin, ...answer })) };
  },
});

function requireMayApprove({ credential }: Caller, found: readonly Pin[]): void {
  if (found.some(({ seenBy }) => seenBy === credential.id)) {
    throw new ApiError("FORBIDDEN", "The proxy's key cannot approve. Use another key, or log in.");
  }
  if (!found.every(hasText)) {
    throw new ApiError(
      "CONFLICT",
      "Its text has passed the retention period. Have the server list it again, and read it then.",
    );
  }
  if (found.some(({ status }) => status === "rejected") && credential.role !== "owner") {
    throw new ApiError("FORBIDDEN", "Only an owner can approve what was rejected.");
  }
}

function isUnchangedSince(read: readonly Pin[]): ReturnType<typeof or> {
  const byStatus = [...Map.groupBy(read, ({ status }) => status)].map(([status, alike]) => {
    const ids = alike.map(({ id }) => id);
    return and(isAmong(pins.id, ids), eq(pins.status, status));
  });
  return or(...byStatus);
}
