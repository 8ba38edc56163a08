import { eq } from "drizzle-orm";
import * as z from "zod";
import { type Receiver, receivers } from "../../../db/schema/webhooks.ts";
import { EVENT_KINDS } from "../../../events/catalog.ts";
import type { CallerContext } from "../../../http/context.ts";
import { editRoute } from "../../../http/edit-route.ts";
import { publicOrigin } from "../../../http/exchange.ts";
import { pageFields, pageQuery } from "../../../http/paging.ts";
import { Resource } from "../../../http/resource.ts";
import { idParams, okWith, route } from "../../../http/route.ts";
import { invalid } from "../../../platform/errors.ts";
import { newId } from "../../../platform/ids.ts";
import { outboundUrl, requireAllowedTarget } from "../../../platform/outbound.ts";
import { OWNERS, READERS } from "../../../platform/roles.ts";
import { optional } from "../../../platform/schemas.ts";
import { queueDue, releaseHeld } from "../delivery/recovery.ts";
import { deleteDeliveries, encryptSecret, encryptUrl, urlOf } from "../receivers.ts";
import { availableEvents, presentReceiver, receiverSchema, subscribedKinds } from "./schemas.ts";

export const MAX_WEBHOOKS = 25;
const MIN_SECRET_LENGTH = 16;
const MAX_SECRET_LENGTH = 1024;

const stored = new Resource(receivers, {
  name: "webhook",
  maxPerAccount: MAX_WEBHOOKS,
  scope: eq(receivers.type, "webhook"),
});

const secret = z
  .string()
  .min(MIN_SECRET_LENGTH)
  .max(MAX_SECRET_LENGTH)
  .describe("The signing key. It is never returned.");

const webhookSchema = receiverSchema.extend({
  url: z.string().describe("A URL may hold a token, so only an owner sees more than its origin."),
  signed: z.boolean().describe("Whether it has a secret."),
});

function presentWebhook(
  webhook: Receiver,
  { services, caller }: CallerContext,
): z.output<typeof webhookSchema> {
  const url = urlOf(services.settings, webhook);
  return {
    ...presentReceiver(webhook),
    url: OWNERS.includes(caller.credential.role) ? url : new URL(url).origin,
    signed: webhook.encryptedSecret !== null,
  };
}

const createWebhook = route({
  name: "createWebhook",
  method: "POST",
  path: "/api/v2/webhooks",
  summary: "Register a webhook",
  description: `An account may have ${MAX_WEBHOOKS}. Without a secret, deliveries go unsigned.`,
  access: OWNERS,
  requires: "webhooks",
  status: 201,
  errors: ["CONFLICT"],
  body: z.object({ url: outboundUrl, events: subscribedKinds, secret: optional(secret) }),
  response: okWith({ webhook: webhookSchema, availableEvents }),
  async handle(context) {
    const { accountId, body } = context;
    const { settings } = context.services;
    requireAllowedTarget(settings, "url", body.url);
    const id = newId("whk");
    const webhook: Receiver = {
      id,
      accountId,
      type: "webhook",
      encryptedUrl: encryptUrl(settings, id, body.url),
      encryptedSecret: body.secret === undefined ? null : encryptSecret(settings, id, body.secret),
      events: body.events,
      active: true,
      origin: publicOrigin(context),
      deliveryCount: 0,
      failureCount: 0,
      createdAt: Date.now(),
      connectedAt: null,
    };
    await stored.create(context, webhook, { host: new URL(body.url).host, events: body.events });
    return { ok: true, webhook: presentWebhook(webhook, context), availableEvents: EVENT_KINDS };
  },
});

const listWebhooks = route({
  name: "listWebhooks",
  method: "GET",
  path: "/api/v2/webhooks",
  summary: "List webhooks, with their counts",
  access: READERS,
  query: z.object(pageQuery),
  response: okWith({ webhooks: z.array(webhookSchema), availableEvents, ...pageFields }),
  async handle(context) {
    const { items, nextCursor } = await stored.list(context);
    const webhooks = items.map((webhook) => presentWebhook(webhook, context));
    return { ok: true, webhooks, availableEvents: EVENT_KINDS, nextCursor };
  },
});

const getWebhook = stored.getRoute(
  { path: "/api/v2/webhooks/{id}", summary: "Read a webhook", schema: webhookSchema },
  presentWebhook,
);

const updateWebhook = editRoute({
  name: "updateWebhook",
  method: "PATCH",
  path: "/api/v2/webhooks/{id}",
  summary: "Pause, resume or edit a webhook, or rotate its secret",
  description:
    "A new URL or secret applies from the next attempt, to retries too. While a webhook is paused, new events " +
    "pass it by, and deliveries that were under way wait for it.",
  access: OWNERS,
  params: idParams,
  body: z.object({
    active: optional(z.boolean()),
    url: optional(outboundUrl),
    events: optional(subscribedKinds),
    secret: optional(secret),
  }),
  response: okWith({ webhook: webhookSchema }),
  current: async (context) => presentWebhook(await stored.get(context, context.params.id), context),
  async handle(context) {
    const { services, params, body } = context;
    const { settings } = services;
    const { active, url, events, secret } = body;
    const webhook = await stored.get(context, params.id);
    if (Object.values(body).every((value) => value === undefined)) {
      throw invalid("", "must have one of active, url, events and secret");
    }
    if (url) requireAllowedTarget(settings, "url", url);

    const { id } = webhook;
    const values = {
      active,
      events,
      encryptedUrl: url && encryptUrl(settings, id, url),
      encryptedSecret: secret && encryptSecret(settings, id, secret),
    };
    const updated = await stored.update(context, id, {
      values,
      details: { active, events, host: url && new URL(url).host, rotated: secret !== undefined },
      alongside: active ? [releaseHeld(services, webhook)] : [],
    });
    if (active) await queueDue(services, webhook);
    return { ok: true, webhook: presentWebhook(updated, context) };
  },
});

const deleteWebhook = route({
  name: "deleteWebhook",
  method: "DELETE",
  path: "/api/v2/webhooks/{id}",
  summary: "Delete a webhook, with its deliveries and dead letters",
  access: OWNERS,
  params: idParams,
  response: okWith({}),
  async handle(context) {
    const webhook = await stored.get(context, context.params.id);
    await stored.delete(context, webhook.id);
    await deleteDeliveries(context.services, webhook);
    return { ok: true };
  },
});

export const webhookRoutes = [createWebhook, listWebhooks, getWebhook, updateWebhook, deleteWebhook];
