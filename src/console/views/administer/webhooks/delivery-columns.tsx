import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Item } from "../../../../client/index.ts";
import { OWNERS } from "../../../../platform/roles.ts";
import { api } from "../../../data/api.ts";
import { fieldsOf } from "../../../text/action.ts";
import { countOf, formatClock, formatNumber } from "../../../text/format.ts";
import { Status } from "../../../ui/badge.tsx";
import { ActionButton, Button } from "../../../ui/button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { Card, Facts } from "../../../ui/page.tsx";
import { Allowed, Empty } from "../../../ui/states.tsx";
import { type Column, Table } from "../../../ui/table.tsx";
import { Time } from "../../../ui/time.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { Titled, When } from "../../parts/cells.tsx";

type Delivery = Item<"listDeliveries">;
type Attempt = Delivery["attempts"][number];

function outcomeOf({ statusCode, error }: Attempt): string {
  return error ?? `Answered ${statusCode}.`;
}

/** Events differ in their fields, so this takes the most telling one that there is. */
function subjectOf({ agentId, action, title, name, summary, test }: Delivery["data"]): string {
  // A test's other fields hold placeholders.
  if (test) return String(summary);
  const what = action ?? title ?? name ?? summary;
  return [agentId, what].filter((part) => typeof part === "string").join(": ");
}

export const DELIVERY_COLUMNS: Column<Delivery>[] = [
  {
    title: "Event",
    kind: "main",
    cell: ({ event, data, attempts }) => {
      const last = attempts.at(-1);
      return (
        <Titled title={data.test ? `${event} (test)` : event}>
          <span class="truncate">
            <Untrusted text={subjectOf(data)} />
          </span>
          <Untrusted text={last ? outcomeOf(last) : "Not tried yet."} />
        </Titled>
      );
    },
  },
  { title: "Status", cell: ({ status }) => <Status value={status} /> },
  { title: "Raised", minor: true, cell: ({ createdAt }) => <When at={createdAt} /> },
  { title: "Actions", kind: "actions", cell: (delivery) => <Actions delivery={delivery} /> },
];

function Actions({ delivery }: { delivery: Delivery }): VNode {
  const [isOpen, setOpen] = useState(false);
  const { id, status, attempts } = delivery;
  return (
    <>
      {status === "dead-lettered" && (
        <Allowed roles={OWNERS}>
          <ActionButton small action={() => api.replayDeadLetter({ id })} done="It is being sent again.">
            Replay
          </ActionButton>
        </Allowed>
      )}
      <Button small onClick={() => setOpen(true)}>
        {countOf(attempts.length, "attempt")}
      </Button>
      {isOpen && <Details delivery={delivery} onClose={() => setOpen(false)} />}
    </>
  );
}

function Details({ delivery, onClose }: { delivery: Delivery; onClose: () => void }): VNode {
  const { id, event, data, status, attempts, nextAttemptAt } = delivery;
  const fields = fieldsOf(data).map(([name, text]) => [name, <Untrusted key={name} text={text} />]);
  return (
    <Dialog wide title={event} onClose={onClose}>
      <Facts
        of={{
          Status: <Status value={status} />,
          "Next attempt": nextAttemptAt && <Time exact at={nextAttemptAt} />,
          Delivery: <code>{id}</code>,
        }}
      />
      <Card flush>
        <Table
          rows={attempts}
          empty={<Empty title="Not tried yet" />}
          columns={[
            { title: "Attempt", cell: ({ at }) => formatClock(at, Date.now()) },
            { title: "Outcome", kind: "main", cell: (attempt) => <Untrusted text={outcomeOf(attempt)} /> },
            { title: "Took", kind: "number", cell: ({ durationMs }) => `${formatNumber(durationMs)} ms` },
          ]}
        />
      </Card>
      <h3>What the event says</h3>
      <Facts of={Object.fromEntries(fields)} />
    </Dialog>
  );
}
