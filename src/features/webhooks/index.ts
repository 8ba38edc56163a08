import type { Feature } from "../../http/feature.ts";
import { disconnectAgain } from "./after-restore.ts";
import { consumeDeliveries } from "./delivery/attempt.ts";
import { consumeDeadLetters } from "./delivery/dead-letters.ts";
import { fanOut } from "./delivery/fan-out.ts";
import { DEAD_LETTER_QUEUE_NAME, DELIVERY_QUEUE_NAME } from "./delivery/queue.ts";
import { requeueOverdueDeliveries } from "./delivery/recovery.ts";
import { forgetEvents } from "./forget.ts";
import { pruneDeliveriesAndEvents } from "./retention.ts";
import { deliveryRoutes } from "./routes/deliveries.ts";
import { slackRoutes } from "./routes/slack.ts";
import { slackLinkRoutes } from "./routes/slack-link.ts";
import { receiveSlackRequest } from "./routes/slack-requests.ts";
import { webhookRoutes } from "./routes/webhooks.ts";

export { earliestDeliveryDueAt } from "./delivery/recovery.ts";
export { type DeliveryStanding, deliveryStanding } from "./receivers.ts";
export { type ReceiverStanding, receiverStandings } from "./standing.ts";
export { type ReceiverTrial, tryReceivers } from "./trial.ts";

export const webhooks: Feature = {
  name: "Webhooks",
  routes: [...webhookRoutes, ...deliveryRoutes, ...slackRoutes, ...slackLinkRoutes, receiveSlackRequest],
  onEvents: fanOut,
  queues: { [DELIVERY_QUEUE_NAME]: consumeDeliveries, [DEAD_LETTER_QUEUE_NAME]: consumeDeadLetters },
  cronJobs: { requeueOverdueDeliveries, pruneDeliveriesAndEvents },
  forget: forgetEvents,
  onUndone: disconnectAgain,
};
