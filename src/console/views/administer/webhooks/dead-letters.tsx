import "./dead-letters.css";
import { MailCheck } from "lucide-preact";
import type { VNode } from "preact";
import { useQuery } from "../../../data/query.ts";
import { pathTo } from "../../../data/search-params.ts";
import { revealAsText } from "../../../text/reveal.ts";
import { Card } from "../../../ui/page.tsx";
import { Empty } from "../../../ui/states.tsx";
import { PagedTable } from "../../../ui/table.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { DELIVERY_COLUMNS } from "./delivery-columns.tsx";
import { WebhooksPage } from "./frame.tsx";

const COLUMNS = DELIVERY_COLUMNS.toSpliced(1, 0, {
  title: "Receiver",
  minor: true,
  cell: ({ webhookId }) => <Receiver id={webhookId} />,
});

/** One page holds all of an account's webhooks. */
function Receiver({ id }: { id: string }): VNode {
  const webhook = useQuery("listWebhooks", {}).data?.webhooks.find((each) => each.id === id);
  const slack = useQuery("getSlack", {}).data?.slack;
  if (slack?.id === id) return <a href="/console/webhooks/slack">Slack</a>;
  return (
    <a class="receiver truncate" href={pathTo("webhooks", id)} title={webhook && revealAsText(webhook.url)}>
      <Untrusted text={webhook?.url.replace("https://", "") ?? id} />
    </a>
  );
}

export default function DeadLetters(): VNode {
  const empty = (
    <Empty icon={MailCheck} title="No dead letters">
      A delivery that fails at every attempt waits here to be replayed.
    </Empty>
  );
  return (
    <WebhooksPage>
      <Card flush>
        <PagedTable list="listDeadLetters" input={{}} columns={COLUMNS} empty={empty} />
      </Card>
    </WebhooksPage>
  );
}
