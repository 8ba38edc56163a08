import { KeyRound, RefreshCw } from "lucide-preact";
import type { VNode } from "preact";
import type { Item } from "../../../client/index.ts";
import { PLANS, UNLIMITED } from "../../../plans/catalog.ts";
import { OWNERS, type Role } from "../../../platform/roles.ts";
import { useViewer } from "../../data/account.ts";
import { api } from "../../data/api.ts";
import { replaceSecret } from "../../data/session.ts";
import { countOf, inWords } from "../../text/format.ts";
import { revealAsText } from "../../text/reveal.ts";
import { Badge } from "../../ui/badge.tsx";
import { DialogButton } from "../../ui/dialog.tsx";
import type { Values } from "../../ui/form.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Allowed, Empty, Notice } from "../../ui/states.tsx";
import { type Column, PagedTable } from "../../ui/table.tsx";
import { Untrusted } from "../../ui/untrusted.tsx";
import { Titled, When } from "../parts/cells.tsx";
import { Actor } from "../parts/names.tsx";
import { showNewKey } from "../parts/new-key.ts";
import { DeleteButton, NewButton, OwnersNote } from "../parts/owner-actions.tsx";
import { KeyFields, termsFrom } from "./key-fields.tsx";
import { Machines } from "./machines.tsx";

type Key = Item<"listKeys">;

const COLUMNS: Column<Key>[] = [
  {
    title: "Key",
    kind: "main",
    cell: ({ name, hint }) => (
      <Titled title={<Untrusted text={name} />}>
        Ends in <code>{hint}</code>
      </Titled>
    ),
  },
  { title: "Role", cell: ({ role }) => <Badge>{inWords(role)}</Badge> },
  { title: "Bound to", minor: true, cell: ({ agentId }) => agentId && <Untrusted text={agentId} /> },
  {
    title: "Belongs to",
    minor: true,
    cell: ({ memberId, createdAt }) => memberId && <Actor id={memberId} at={createdAt} />,
  },
  { title: "Made", minor: true, cell: ({ createdAt }) => <When at={createdAt} /> },
  {
    title: "Expires",
    minor: true,
    cell: ({ expiresAt }) =>
      expiresAt && Date.parse(expiresAt) <= Date.now() ? (
        <Badge tone="bad">Expired</Badge>
      ) : (
        <When at={expiresAt} />
      ),
  },
  { title: "Actions", kind: "actions", cell: (key) => <Actions of={key} /> },
];

export default function Keys(): VNode {
  const { name, maxApiKeys } = PLANS[useViewer().account.plan];
  const limit = maxApiKeys === UNLIMITED ? "" : ` The ${name} plan has ${countOf(maxApiKeys, "key")}.`;
  const add = (
    <NewButton
      title="New key"
      submit="Create"
      onSubmit={(values) => api.createKey(termsFrom(values)).then(showNewKey)}
    >
      <KeyFields />
    </NewButton>
  );
  return (
    <Page
      title="Keys"
      lead={`One for each agent and script, with no more rights than it needs.${limit}`}
      actions={add}
    >
      <OwnersNote to="make, rotate or revoke keys" />
      <Card flush>
        <PagedTable
          list="listKeys"
          input={{}}
          empty={
            <Empty icon={KeyRound} title="No keys">
              An agent needs one to ask.
            </Empty>
          }
          columns={COLUMNS}
        />
      </Card>
      <Machines />
    </Page>
  );
}

function Actions({ of: key }: { of: Key }): VNode {
  const { id } = key;
  const isInUse = useViewer().credential.id === id;
  const name = `“${key.name}”`;
  const rotate = async (values: Values): Promise<void> => {
    const issued = await api.rotateKey({ id, ...termsFrom(values) });
    if (isInUse) replaceSecret(issued.apiKey);
    showNewKey(issued);
  };
  // With another role the console would shut before it had shown the new secret.
  const fixedRole: Role | undefined = isInUse ? key.role : undefined;
  return (
    <Allowed roles={OWNERS}>
      <DialogButton
        button={{ icon: RefreshCw, look: "quiet", small: true, label: `Rotate ${revealAsText(name)}` }}
        title={`Rotate ${name}?`}
        submit="Rotate"
        onSubmit={rotate}
      >
        <p>It gets a new secret, and the old one stops working at once.</p>
        {isInUse && (
          <Notice>You are logged in with this key. To change its role, log in with the password.</Notice>
        )}
        <KeyFields of={key} fixedRole={fixedRole} />
      </DialogButton>
      <DeleteButton inRow verb="Revoke" name={name} onDelete={() => api.revokeKey({ id })}>
        It stops working at once, and for good.{" "}
        {isInUse && "You are logged in with it, and will be logged out."}
      </DeleteButton>
    </Allowed>
  );
}
