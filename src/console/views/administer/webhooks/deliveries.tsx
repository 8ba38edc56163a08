import { Send } from "lucide-preact";
import type { VNode } from "preact";
import { OWNERS } from "../../../../platform/roles.ts";
import { api } from "../../../data/api.ts";
import { countOf } from "../../../text/format.ts";
import { ActionButton } from "../../../ui/button.tsx";
import { DialogButton } from "../../../ui/dialog.tsx";
import { Card } from "../../../ui/page.tsx";
import { Allowed, Empty } from "../../../ui/states.tsx";
import { PagedTable } from "../../../ui/table.tsx";
import { toast } from "../../../ui/toast.tsx";
import { useStatusFilter } from "../../parts/status-filter.tsx";
import { DELIVERY_COLUMNS } from "./delivery-columns.tsx";
import type { Webhook } from "./fields.tsx";

export const EVERY_SECONDS = 6;
const STATUSES = { delivered: "Delivered", retrying: "Retrying", "dead-lettered": "Dead letters" };

/** Of a webhook or of the Slack channel. */
export function Deliveries({ to }: { to: Pick<Webhook, "id" | "active" | "failureCount"> }): VNode {
  const { id, active, failureCount } = to;
  const { status, picker } = useStatusFilter(STATUSES);
  const actions = (
    <>
      {picker}
      {active && (
        <Allowed roles={OWNERS}>
          {failureCount > 0 && <ReplayAll id={id} />}
          <ActionButton icon={Send} action={() => api.testWebhook({ id })} done="A test event is on its way.">
            Send a test
          </ActionButton>
        </Allowed>
      )}
    </>
  );
  const empty = <Empty title={status ? "None with this status" : "Nothing has been sent yet"} />;
  return (
    <Card flush title="Deliveries" actions={actions}>
      <PagedTable
        list="listDeliveries"
        input={{ id, status }}
        every={EVERY_SECONDS}
        columns={DELIVERY_COLUMNS}
        empty={empty}
      />
    </Card>
  );
}

function ReplayAll({ id }: { id: string }): VNode {
  const replay = async (): Promise<void> => {
    const { replayed, hasMore } = await api.replayDeadLetters({ id });
    toast(`Sending ${countOf(replayed, "letter")} again.${hasMore ? " Replay once more for the rest." : ""}`);
  };
  return (
    <DialogButton
      button={{ children: "Replay all" }}
      title="Replay all dead letters?"
      submit="Replay"
      onSubmit={replay}
    >
      <p>Each is sent again under the id that it had. Mend the receiver first.</p>
    </DialogButton>
  );
}
