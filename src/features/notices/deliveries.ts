import type { Account } from "../../db/schema/accounts.ts";
import type { Services } from "../../db/services.ts";
import { describeTerms, isEntitled } from "../../plans/entitlements.ts";
import { collectorStanding } from "../telemetry/index.ts";
import { type ReceiverStanding, receiverStandings } from "../webhooks/index.ts";
import { listSome, type Notice } from "./notice.ts";
import { upgradeFor } from "./plan.ts";

const UNTIL_MENDED = { stopsAgents: false, until: null } as const;

/** Of webhooks, Slack and the collector. */
export async function deliveryNotices(services: Services, account: Account): Promise<Notice[]> {
  const [receivers, collector] = await Promise.all([
    receiverStandings(services, account.id),
    collectorStanding(services, account.id),
  ]);
  if (!isEntitled(account, "webhooks")) {
    return receivers.length > 0 || collector ? [sendingStopped(services, account)] : [];
  }
  const failing = receivers.filter(({ lastError }) => lastError !== null);
  return [
    ...failing.filter(({ type }) => type === "slack").map(slackFailing),
    ...webhooksFailing(failing.filter(({ type }) => type === "webhook")),
    ...(collector?.lastError ? [collectorFailing(collector.lastError)] : []),
  ];
}

function sendingStopped(services: Services, account: Account): Notice {
  return {
    kind: "sending_stopped",
    ...UNTIL_MENDED,
    title: "No events are being sent",
    cause: `${describeTerms("webhooks")} Until then nothing goes to your webhooks, Slack or collector. Remove them if you no longer want it.`,
    ...upgradeFor(services, account),
  };
}

function slackFailing({ lastError }: ReceiverStanding): Notice {
  return {
    kind: "receiver_failing",
    ...UNTIL_MENDED,
    title: "Slack is not getting events",
    cause: `${lastError} This lasts until a delivery gets through.`,
    remedy: "Connect Slack again, and replay its dead letters",
    consolePath: "/console/webhooks/slack",
  };
}

/** Several share one notice, so that an outage does not fill the screen. */
function webhooksFailing(failing: readonly ReceiverStanding[]): Notice[] {
  const [first, second] = failing;
  if (!first) return [];
  const hosts = listSome([...new Set(failing.map(({ host }) => host))]);
  const notice = {
    kind: "receiver_failing" as const,
    ...UNTIL_MENDED,
    webhookIds: failing.map(({ id }) => id),
  };
  if (second) {
    return [
      {
        ...notice,
        title: `${failing.length} webhooks are failing`,
        cause: `They are at ${hosts}. This lasts until a delivery gets through to each.`,
        remedy: "Mend them and replay their dead letters, or pause them",
        consolePath: "/console/webhooks",
      },
    ];
  }
  return [
    {
      ...notice,
      title: `The webhook at ${hosts} is failing`,
      cause: `${first.lastError} This lasts until a delivery gets through.`,
      remedy: "Mend it and replay its dead letters, or pause it",
      consolePath: `/console/webhooks/${first.id}`,
    },
  ];
}

function collectorFailing(lastError: string): Notice {
  return {
    kind: "collector_failing",
    ...UNTIL_MENDED,
    title: "The ledger is not reaching the collector",
    cause: `${lastError} Nothing is lost: sending goes on from the same entry once that is mended.`,
    remedy: "Check the collector's address and header",
    consolePath: "/console/webhooks/otlp",
  };
}
