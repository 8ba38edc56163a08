import { Webhook } from "lucide-preact";
import type { VNode } from "preact";
import { useLocation } from "preact-iso/router";
import { api } from "../../../data/api.ts";
import { pathTo } from "../../../data/search-params.ts";
import { formatNumber } from "../../../text/format.ts";
import type { Values } from "../../../ui/form.tsx";
import { Card } from "../../../ui/page.tsx";
import { Empty } from "../../../ui/states.tsx";
import { PagedTable } from "../../../ui/table.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { Titled } from "../../parts/cells.tsx";
import { NewButton } from "../../parts/owner-actions.tsx";
import { summaryOf } from "./event-picker.tsx";
import { WebhookFields, webhookFrom } from "./fields.tsx";
import { useMaySend, WebhooksPage } from "./frame.tsx";
import { WebhookStatus } from "./status.tsx";

const EVENTS_NAMED = 3;

export default function Webhooks(): VNode {
  const { route } = useLocation();
  const create = async (values: Values): Promise<void> => {
    const { webhook } = await api.createWebhook(webhookFrom(values));
    route(pathTo("webhooks", webhook.id));
  };
  const add = useMaySend() && (
    <NewButton wide title="New webhook" draft="new webhook" submit="Create" onSubmit={create}>
      <WebhookFields />
    </NewButton>
  );
  return (
    <WebhooksPage actions={add}>
      <Card flush>
        <PagedTable
          list="listWebhooks"
          input={{}}
          href={({ id }) => pathTo("webhooks", id)}
          empty={
            <Empty icon={Webhook} title="No webhooks yet">
              Have approvals, incidents and alarms posted to an HTTPS address of yours.
            </Empty>
          }
          columns={[
            {
              title: "Receiver",
              kind: "main",
              cell: ({ url, events }) => (
                <Titled title={<Untrusted text={url} />}>{summaryOf(events, EVENTS_NAMED)}</Titled>
              ),
            },
            {
              title: "Delivered",
              kind: "number",
              minor: true,
              cell: ({ deliveryCount }) => formatNumber(deliveryCount),
            },
            {
              title: "Dead letters",
              kind: "number",
              minor: true,
              cell: ({ failureCount }) => formatNumber(failureCount),
            },
            { title: "Status", cell: ({ id, active }) => <WebhookStatus id={id} active={active} /> },
          ]}
        />
      </Card>
    </WebhooksPage>
  );
}
