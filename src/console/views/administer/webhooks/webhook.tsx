import type { VNode } from "preact";
import { useLocation } from "preact-iso/router";
import { OWNERS } from "../../../../platform/roles.ts";
import { api } from "../../../data/api.ts";
import { useQuery } from "../../../data/query.ts";
import type { ViewProps } from "../../../shell/section.ts";
import { formatNumber } from "../../../text/format.ts";
import { ActionButton } from "../../../ui/button.tsx";
import { Card, Facts, Page } from "../../../ui/page.tsx";
import { Allowed, Loaded, Notice } from "../../../ui/states.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { DeleteButton, EditButton, OwnersNote } from "../../parts/owner-actions.tsx";
import { Deliveries, EVERY_SECONDS } from "./deliveries.tsx";
import { summaryOf } from "./event-picker.tsx";
import { type Webhook, WebhookFields, webhookFrom } from "./fields.tsx";
import { WebhookStatus } from "./status.tsx";

const BACK = { href: "/console/webhooks", label: "Webhooks" };

export default function WebhookView({ id }: ViewProps): VNode {
  const query = useQuery("getWebhook", { id }, { every: EVERY_SECONDS });
  const webhook = query.data?.webhook;
  return (
    <Page
      title={webhook ? new URL(webhook.url).host : "Webhook"}
      back={BACK}
      actions={webhook && <Actions webhook={webhook} />}
    >
      <Allowed entitlement="webhooks">
        <OwnersNote to="change, test or replay a webhook" />
      </Allowed>
      <Loaded query={query}>
        {({ webhook }) => (
          <>
            {!webhook.active && <Notice tone="warn">It is paused. New events pass it by.</Notice>}
            <Summary webhook={webhook} />
            <Deliveries to={webhook} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Summary({
  webhook: { id, url, active, signed, events, deliveryCount, failureCount },
}: {
  webhook: Webhook;
}): VNode {
  return (
    <Card>
      <Facts
        of={{
          Status: <WebhookStatus id={id} active={active} />,
          URL: <Untrusted code text={url} />,
          Signed: signed ? "Yes" : "No. The receiver cannot tell that an event is from here.",
          Events: summaryOf(events),
          Delivered: formatNumber(deliveryCount),
          "Dead letters": formatNumber(failureCount),
        }}
      />
    </Card>
  );
}

function Actions({ webhook }: { webhook: Webhook }): VNode {
  const { route } = useLocation();
  const { id, active } = webhook;
  return (
    <Allowed roles={OWNERS}>
      <ActionButton action={() => api.updateWebhook({ id, active: !active })}>
        {active ? "Pause" : "Resume"}
      </ActionButton>
      <EditButton
        wide
        name="this webhook"
        edits={webhook}
        draft={id}
        onSubmit={(values) => api.updateWebhook({ id, ...values.withExpected(webhookFrom(values)) })}
      >
        <WebhookFields webhook={webhook} />
      </EditButton>
      <DeleteButton
        name="this webhook"
        onDelete={() => api.deleteWebhook({ id }).then(() => route(BACK.href))}
      >
        Its deliveries and dead letters go with it.
      </DeleteButton>
    </Allowed>
  );
}
