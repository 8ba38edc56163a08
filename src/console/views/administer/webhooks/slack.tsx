import { MessageSquare } from "lucide-preact";
import type { VNode } from "preact";
import type { Output } from "../../../../client/index.ts";
import { OWNERS } from "../../../../platform/roles.ts";
import { api } from "../../../data/api.ts";
import { useQuery } from "../../../data/query.ts";
import { formatNumber } from "../../../text/format.ts";
import { DialogButton } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { Card, Facts } from "../../../ui/page.tsx";
import { Allowed, Empty, Loaded } from "../../../ui/states.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { DeleteButton } from "../../parts/owner-actions.tsx";
import { Deliveries, EVERY_SECONDS } from "./deliveries.tsx";
import { EventPicker, eventsFrom, summaryOf } from "./event-picker.tsx";
import { useMaySend, WebhooksPage } from "./frame.tsx";
import { SlackButtons } from "./slack-buttons.tsx";

type Channel = NonNullable<Output<"getSlack">["slack"]>;

export default function Slack(): VNode {
  const query = useQuery(
    "getSlack",
    {},
    { every: ({ connected }) => (connected ? EVERY_SECONDS : undefined) },
  );
  const empty = (
    <Card flush>
      <Empty icon={MessageSquare} title="Slack is not connected" action={<Connect />}>
        Approvals and alarms can be posted to one channel, each with a link that leads here.
      </Empty>
    </Card>
  );
  return (
    <WebhooksPage>
      <Loaded query={query}>{({ slack }) => (slack ? <Connected channel={slack} /> : empty)}</Loaded>
    </WebhooksPage>
  );
}

function Connected({ channel }: { channel: Channel }): VNode {
  const actions = (
    <>
      <Connect channel={channel} />
      <DeleteButton verb="Disconnect" name="Slack" onDelete={() => api.disconnectSlack()}>
        Nothing more is posted to the channel.
      </DeleteButton>
    </>
  );
  return (
    <>
      <Card title="Slack is connected" actions={actions}>
        <Facts
          of={{
            Through: <Untrusted text={channel.host} />,
            Events: summaryOf(channel.events),
            Delivered: formatNumber(channel.deliveryCount),
            "Dead letters": formatNumber(channel.failureCount),
          }}
        />
      </Card>
      {channel.hasButtons && <SlackButtons channel={channel} />}
      <Deliveries to={channel} />
    </>
  );
}

function Connect({ channel }: { channel?: Channel }): VNode | null {
  if (!useMaySend()) return null;
  return (
    <Allowed roles={OWNERS}>
      <DialogButton
        wide
        button={channel ? { children: "Change" } : { children: "Connect Slack", look: "primary" }}
        title="Connect Slack"
        submit="Connect"
        edits={channel ?? {}}
        draft="slack"
        onSubmit={(values) =>
          api.connectSlack(
            values.withExpected(
              {
                webhookUrl: values.text("webhookUrl"),
                signingSecret: values.optional("signingSecret"),
                events: eventsFrom(values),
              },
              "connectedAt",
              "hasButtons",
            ),
          )
        }
      >
        <TextField
          name="webhookUrl"
          label="Incoming webhook URL"
          type="url"
          secret
          placeholder="https://hooks.slack.com/services/…"
          hint="From your Slack app's Incoming Webhooks page. It is never shown again, so each change needs it."
          required
        />
        <TextField
          name="signingSecret"
          label="Signing secret"
          type="password"
          hint="From the app's Basic Information page. With it, approvals have Approve and Reject buttons."
        />
        <EventPicker chosen={channel?.events} />
      </DialogButton>
    </Allowed>
  );
}
