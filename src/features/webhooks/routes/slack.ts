import { eq } from "drizzle-orm";
import * as z from "zod";
import { changeSettings } from "../../../db/changes.ts";
import { credentials } from "../../../db/schema/accounts.ts";
import { type Receiver, receivers } from "../../../db/schema/webhooks.ts";
import { madeBy } from "../../../decide/caller.ts";
import { EVENT_KINDS } from "../../../events/catalog.ts";
import type { CallerContext } from "../../../http/context.ts";
import { editRoute } from "../../../http/edit-route.ts";
import { publicOrigin } from "../../../http/exchange.ts";
import { okWith, route } from "../../../http/route.ts";
import { isoTime } from "../../../platform/clock.ts";
import { isSameSecret } from "../../../platform/encryption.ts";
import { derivedId } from "../../../platform/ids.ts";
import { outboundUrl, requireAllowedTarget } from "../../../platform/outbound.ts";
import { OWNERS, READERS } from "../../../platform/roles.ts";
import { optional, timestamp } from "../../../platform/schemas.ts";
import { deleteDeliveries, encryptSecret, encryptUrl, receiversOf, secretOf, urlOf } from "../receivers.ts";
import { linkOf, slackCredentialsOf } from "../slack/identity.ts";
import { availableEvents, presentReceiver, receiverSchema, subscribedKinds } from "./schemas.ts";
import { REQUEST_PATH } from "./slack-requests.ts";

const PATH = "/api/v2/integrations/slack";
const MIN_SECRET_LENGTH = 16;
const MAX_SECRET_LENGTH = 200;

const stateSchema = okWith({
  connected: z.boolean(),
  slack: receiverSchema
    .extend({
      host: z.string().describe("The rest of the URL is a secret, and is never returned."),
      connectedAt: timestamp.describe("When its URL was last given."),
      hasButtons: z.boolean(),
      requestUrl: z.string().describe("For the Slack app's interactivity and its slash command."),
      linkedAs: z.string().nullable().describe("The name of the Slack user who answers as the caller."),
    })
    .nullable(),
  availableEvents,
});

const getSlack = route({
  name: "getSlack",
  method: "GET",
  path: PATH,
  summary: "See whether Slack is connected",
  description: "Its `id` works as a webhook's does for a test event, for deliveries and for replays.",
  access: READERS,
  response: stateSchema,
  handle: stateOf,
});

const connectSlack = editRoute({
  name: "connectSlack",
  method: "POST",
  path: PATH,
  summary: "Send events to a Slack channel",
  description: "An account has one. Connecting again replaces its URL, its signing secret and its events.",
  access: OWNERS,
  requires: "webhooks",
  body: z.object({
    webhookUrl: outboundUrl.describe("The channel's incoming webhook."),
    events: optional(subscribedKinds).describe("By default, every kind."),
    signingSecret: optional(z.string().trim().min(MIN_SECRET_LENGTH).max(MAX_SECRET_LENGTH)).describe(
      "The Slack app's. With it, an approval has buttons.",
    ),
  }),
  response: stateSchema,
  current: async (context) => (await stateOf(context)).slack,
  async handle(context) {
    const { services, caller, accountId, body } = context;
    const { db, settings } = services;
    const { webhookUrl, signingSecret, events = EVENT_KINDS } = body;
    requireAllowedTarget(settings, "webhookUrl", webhookUrl);
    const id = derivedId("slk", accountId);
    // Whoever chooses the secret can sign presses, so a link holds only for the secret that it was made under.
    const keepsLinks = await hasSecret(context, signingSecret);
    const terms = {
      encryptedUrl: encryptUrl(settings, id, webhookUrl),
      encryptedSecret: signingSecret ? encryptSecret(settings, id, signingSecret) : null,
      events,
      origin: publicOrigin(context),
      connectedAt: Date.now(),
    };
    await changeSettings(services, {
      ...madeBy(caller),
      name: "slack.connected",
      subjectId: id,
      details: { host: new URL(webhookUrl).host, events, hasButtons: signingSecret !== undefined },
      statements: [
        db
          .insert(receivers)
          .values({ id, accountId, type: "slack", createdAt: Date.now(), ...terms })
          .onConflictDoUpdate({ target: receivers.id, set: terms }),
        ...(keepsLinks ? [] : [db.delete(credentials).where(slackCredentialsOf(accountId))]),
      ],
    });
    return stateOf(context);
  },
});

const disconnectSlack = route({
  name: "disconnectSlack",
  method: "DELETE",
  path: PATH,
  summary: "Stop sending events to Slack",
  access: OWNERS,
  response: stateSchema,
  async handle(context) {
    const { services, caller } = context;
    const slack = await findSlack(context);
    if (slack) {
      const statements = [
        services.db.delete(receivers).where(eq(receivers.id, slack.id)),
        services.db.delete(credentials).where(slackCredentialsOf(slack.accountId)),
      ];
      await changeSettings(services, {
        ...madeBy(caller),
        name: "slack.disconnected",
        subjectId: slack.id,
        statements,
      });
      await deleteDeliveries(services, slack);
    }
    return stateOf(context);
  },
});

async function findSlack({ services, accountId }: CallerContext): Promise<Receiver | undefined> {
  const [slack] = await receiversOf(services, accountId, eq(receivers.type, "slack"));
  return slack;
}

/** False also for a stored one that a replaced encryption key cannot open. */
async function hasSecret(context: CallerContext, secret: string | undefined): Promise<boolean> {
  const slack = await findSlack(context);
  if (!slack || !secret) return false;
  try {
    return isSameSecret(secretOf(context.services.settings, slack) ?? "", secret);
  } catch {
    return false;
  }
}

async function stateOf(context: CallerContext): Promise<z.output<typeof stateSchema>> {
  const { services, accountId, caller } = context;
  const found = await findSlack(context);
  const link = found && caller.person && (await linkOf(services, accountId, caller.person.id));
  const slack = found
    ? {
        ...presentReceiver(found),
        host: new URL(urlOf(services.settings, found)).host,
        connectedAt: isoTime(found.connectedAt ?? found.createdAt),
        hasButtons: found.encryptedSecret !== null,
        requestUrl: publicOrigin(context) + REQUEST_PATH.replace("{id}", found.id),
        linkedAs: link?.name ?? null,
      }
    : null;
  return { ok: true, connected: slack !== null, slack, availableEvents: [...EVENT_KINDS] };
}

export const slackRoutes = [getSlack, connectSlack, disconnectSlack];
