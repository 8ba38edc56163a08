import { RadioTower } from "lucide-preact";
import type { VNode } from "preact";
import type { Output } from "../../../../client/index.ts";
import { OWNERS } from "../../../../platform/roles.ts";
import { api } from "../../../data/api.ts";
import { useQuery } from "../../../data/query.ts";
import { countOf, formatNumber } from "../../../text/format.ts";
import { DialogButton } from "../../../ui/dialog.tsx";
import { CheckField, TextField } from "../../../ui/fields.tsx";
import { Card, Facts } from "../../../ui/page.tsx";
import { Allowed, Empty, Loaded, Notice } from "../../../ui/states.tsx";
import { Time } from "../../../ui/time.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { DeleteButton } from "../../parts/owner-actions.tsx";
import { EVERY_SECONDS } from "./deliveries.tsx";
import { useMaySend, WebhooksPage } from "./frame.tsx";

type Connection = NonNullable<Output<"getOtlp">["otlp"]>;

export default function Collector(): VNode {
  const query = useQuery(
    "getOtlp",
    {},
    { every: ({ connected }) => (connected ? EVERY_SECONDS : undefined) },
  );
  const empty = (
    <Card flush>
      <Empty icon={RadioTower} title="No collector is connected" action={<Connect />}>
        Every entry of the ledger can go to your SIEM as an OpenTelemetry log record.
      </Empty>
    </Card>
  );
  return (
    <WebhooksPage>
      <Loaded query={query}>{({ otlp }) => (otlp ? <Connected to={otlp} /> : empty)}</Loaded>
    </WebhooksPage>
  );
}

function Connected({ to }: { to: Connection }): VNode {
  const actions = (
    <>
      <Connect replacing={to} />
      <DeleteButton verb="Disconnect" name="the collector" onDelete={() => api.disconnectOtlp()}>
        Nothing more is sent, and its place in the ledger is forgotten.
      </DeleteButton>
    </>
  );
  return (
    <>
      {to.lastError && (
        <Notice tone="warn">
          {to.lastError} Nothing is lost: sending goes on from the same entry once that is mended.
        </Notice>
      )}
      <Card title="A collector is connected" actions={actions}>
        <Facts
          of={{
            Host: <Untrusted text={to.host} />,
            Headers: <Untrusted text={to.headerNames.join(", ") || "None"} />,
            "Last sent": to.lastSentAt ? <Time at={to.lastSentAt} /> : "Nothing yet",
            Waiting: countOf(to.pendingCount, "entry", "entries"),
            "Dropped by the collector": formatNumber(to.rejectedCount),
          }}
        />
      </Card>
    </>
  );
}

function Connect({ replacing }: { replacing?: Connection }): VNode | null {
  if (!useMaySend()) return null;
  return (
    <Allowed roles={OWNERS}>
      <DialogButton
        wide
        button={replacing ? { children: "Change" } : { children: "Connect a collector", look: "primary" }}
        title="Connect a collector"
        submit="Connect"
        edits={replacing ?? {}}
        draft="collector"
        onSubmit={(values) => {
          const secret = values.optional("headers");
          return api.connectOtlp(
            values.withExpected(
              {
                url: values.text("url"),
                headers: secret ? { [values.text("headerName")]: secret } : undefined,
                from: values.optional("from") && new Date().toISOString(),
              },
              "host",
              "connectedAt",
            ),
          );
        }}
      >
        <TextField
          name="url"
          label="OTLP/HTTP endpoint"
          type="url"
          placeholder="https://collector.example.com:4318/v1/logs"
          required
        />
        <TextField
          name="headerName"
          label="Header's name"
          initial={replacing?.headerNames[0] ?? "Authorization"}
          required
        />
        <TextField
          name="headers"
          label="Header's value"
          secret
          placeholder="Bearer …"
          hint="It is never shown again, so each change needs it. Leave it empty to send no header."
        />
        <CheckField name="from" label="Leave out the entries from before now" initial={false} />
      </DialogButton>
    </Allowed>
  );
}
