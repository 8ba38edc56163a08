import { eq } from "drizzle-orm";
import * as z from "zod";
import { changeSettings } from "../../db/changes.ts";
import { firstSeqFrom } from "../../db/history/lookups.ts";
import { currentHistoryOf } from "../../db/history.ts";
import { cursors } from "../../db/schema/cursors.ts";
import { collectors } from "../../db/schema/telemetry.ts";
import { madeBy } from "../../decide/caller.ts";
import type { CallerContext } from "../../http/context.ts";
import { editRoute } from "../../http/edit-route.ts";
import { okWith, route } from "../../http/route.ts";
import { isoTime, isoTimeOrNull } from "../../platform/clock.ts";
import { outboundHeaders, outboundUrl, requireAllowedTarget } from "../../platform/outbound.ts";
import { OWNERS, READERS } from "../../platform/roles.ts";
import { count, instant, optional, timestamp } from "../../platform/schemas.ts";
import { encryptEndpoint, endpointOf, logsUrlOf } from "./endpoint.ts";

const PATH = "/api/v2/integrations/otlp";

const stateSchema = okWith({
  connected: z.boolean(),
  otlp: z
    .object({
      host: z.string().describe("The rest of the URL may be a secret, and is never returned."),
      headerNames: z.array(z.string()),
      connectedAt: timestamp,
      pendingCount: count.describe("Entries that the collector has yet to take."),
      rejectedCount: count.describe("Records that it took and reported as dropped."),
      lastSentAt: timestamp.nullable(),
      lastError: z.string().nullable().describe("Why the last attempt failed. Null after a success."),
    })
    .nullable(),
});

const getOtlp = route({
  name: "getOtlp",
  method: "GET",
  path: PATH,
  summary: "See how far the ledger has reached the collector",
  access: READERS,
  response: stateSchema,
  handle: stateOf,
});

const connectOtlp = editRoute({
  name: "connectOtlp",
  method: "POST",
  path: PATH,
  summary: "Send every ledger entry to an OpenTelemetry collector",
  description: "An account has one. Connecting again replaces its URL and headers, and keeps its place.",
  access: OWNERS,
  requires: "webhooks",
  body: z.object({
    url: outboundUrl.describe("Its OTLP/HTTP endpoint for logs. A bare origin gets `/v1/logs`."),
    headers: optional(outboundHeaders).describe("Sent with each batch. Stored encrypted, and never shown."),
    from: optional(instant).describe(
      "Starts with the entries from this time on. By default, a first connection sends the whole ledger.",
    ),
  }),
  response: stateSchema,
  current: async (context) => (await stateOf(context)).otlp,
  async handle(context) {
    const { services, caller, accountId, body } = context;
    const { db, settings } = services;
    const { headers = {}, from } = body;
    requireAllowedTarget(settings, "url", body.url);
    const url = logsUrlOf(body.url);
    const terms = {
      encryptedEndpoint: encryptEndpoint(settings, accountId, { url, headers }),
      ...(from !== undefined && {
        nextSeq: await firstSeqFrom(await currentHistoryOf(services.env, accountId), from),
      }),
      dueAt: Date.now(),
      failures: 0,
      lastError: null,
      connectedAt: Date.now(),
    };
    await changeSettings(services, {
      ...madeBy(caller),
      name: "otlp.connected",
      subjectId: accountId,
      details: { host: new URL(url).host, ...(from !== undefined && { from: isoTime(from) }) },
      statements: [
        db
          .insert(collectors)
          .values({ accountId, nextSeq: 0, ...terms })
          .onConflictDoUpdate({ target: collectors.accountId, set: terms }),
      ],
    });
    return stateOf(context);
  },
});

const disconnectOtlp = route({
  name: "disconnectOtlp",
  method: "DELETE",
  path: PATH,
  summary: "Stop sending the ledger to the collector",
  access: OWNERS,
  response: stateSchema,
  async handle(context) {
    const { services, caller, accountId } = context;
    const isOurs = eq(collectors.accountId, accountId);
    if ((await services.db.$count(collectors, isOurs)) > 0) {
      const statements = [services.db.delete(collectors).where(isOurs)];
      const change = { name: "otlp.disconnected", subjectId: accountId, statements };
      await changeSettings(services, { ...madeBy(caller), ...change });
    }
    return stateOf(context);
  },
});

async function stateOf({ services, accountId }: CallerContext): Promise<z.output<typeof stateSchema>> {
  const found = await services.db
    .select({ collector: collectors, size: cursors.size })
    .from(collectors)
    .leftJoin(cursors, eq(cursors.accountId, collectors.accountId))
    .where(eq(collectors.accountId, accountId))
    .get();
  if (!found) return { ok: true, connected: false, otlp: null };
  const { collector, size } = found;
  const { url, headers } = endpointOf(services.settings, collector);
  const otlp = {
    host: new URL(url).host,
    headerNames: Object.keys(headers),
    connectedAt: isoTime(collector.connectedAt),
    pendingCount: Math.max((size ?? 0) - collector.nextSeq, 0),
    rejectedCount: collector.rejectedCount,
    lastSentAt: isoTimeOrNull(collector.lastSentAt),
    lastError: collector.lastError,
  };
  return { ok: true, connected: true, otlp };
}

export const collectorRoutes = [getOtlp, connectOtlp, disconnectOtlp];
