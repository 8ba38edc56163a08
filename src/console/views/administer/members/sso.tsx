import type { VNode } from "preact";
import type { Output } from "../../../../client/index.ts";
import { OWNERS } from "../../../../platform/roles.ts";
import { useViewer } from "../../../data/account.ts";
import { api } from "../../../data/api.ts";
import { useQuery } from "../../../data/query.ts";
import { signInThrough } from "../../../data/sign-in.ts";
import { ActionButton } from "../../../ui/button.tsx";
import { CodeBlock } from "../../../ui/code.tsx";
import { DialogButton } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import type { Values } from "../../../ui/form.tsx";
import { Card, Facts } from "../../../ui/page.tsx";
import { Allowed, Loaded } from "../../../ui/states.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { ActionRow } from "../../parts/action-row.tsx";
import { DeleteButton, EditButton, NewButton, OwnersNote } from "../../parts/owner-actions.tsx";
import { MembersPage } from "./frame.tsx";

type Provider = NonNullable<Output<"getSso">["sso"]>;

export default function Sso(): VNode {
  const query = useQuery("getSso", {});
  return (
    <MembersPage>
      <Allowed entitlement="sso">
        <OwnersNote to="change single sign-on" />
      </Allowed>
      <Loaded query={query}>
        {({ sso, signInUrl }) => (
          <>
            <Card
              title="Sign-in link"
              lead="Members sign in here. Give it to the provider as the redirect URI."
            >
              <CodeBlock text={signInUrl} copy />
            </Card>
            {sso ? <Connected provider={sso} /> : <Unconnected />}
          </>
        )}
      </Loaded>
    </MembersPage>
  );
}

function save(values: Values): Promise<unknown> {
  const client = { issuer: values.text("issuer"), clientId: values.text("clientId") };
  return api.setSso(values.withExpected({ ...client, clientSecret: values.optional("clientSecret") }));
}

function ProviderFields({ of: provider }: { of?: Provider }): VNode {
  return (
    <>
      <TextField
        name="issuer"
        label="Issuer"
        type="url"
        placeholder="https://accounts.google.com"
        initial={provider?.issuer}
        required
      />
      <TextField name="clientId" label="Client id" initial={provider?.clientId} required />
      <TextField
        name="clientSecret"
        label="Client secret"
        type="password"
        hint={provider && "Leave it empty to keep it."}
        required={!provider}
      />
    </>
  );
}

function Unconnected(): VNode {
  const connect = useViewer().account.entitlements.includes("sso") && (
    <NewButton title="Connect a provider" submit="Connect" edits={{}} draft="provider" onSubmit={save}>
      <ProviderFields />
    </NewButton>
  );
  return (
    <Card title="Provider" actions={connect}>
      <p class="muted">
        None yet. Register a web application at an OpenID Connect provider, and connect it here.
      </p>
    </Card>
  );
}

function Connected({ provider }: { provider: Provider }): VNode {
  const { issuer, clientId, required } = provider;
  const actions = (
    <>
      <EditButton name="the provider" edits={provider} draft="provider" onSubmit={save}>
        <ProviderFields of={provider} />
      </EditButton>
      <DeleteButton verb="Disconnect" name="the provider" onDelete={() => api.deleteSso()}>
        Logins that came through it end. Members without a password will need a reset.
      </DeleteButton>
    </>
  );
  return (
    <>
      <Card title="Provider" actions={actions}>
        <Facts
          of={{
            Issuer: <Untrusted text={issuer} />,
            "Client id": <Untrusted code text={clientId} />,
            Required: required ? "Yes" : "No",
          }}
        />
      </Card>
      <Allowed roles={OWNERS}>
        <Requirement provider={provider} />
      </Allowed>
    </>
  );
}

function Requirement({ provider: { issuer, clientId, required } }: { provider: Provider }): VNode {
  const { account } = useViewer();
  const verb = required ? "Allow passwords" : "Require it";
  return (
    <Card flush title="Requiring it">
      <ul class="list">
        <ActionRow title="Try it" about="It can be required only from a login that came through it.">
          <ActionButton readsOnly action={() => signInThrough(account.id, location.pathname)}>
            Sign in through it
          </ActionButton>
        </ActionRow>
        <ActionRow
          title={required ? "Passwords are refused" : "Passwords are allowed"}
          about="An owner with a password and a second factor always gets in, and there must be one."
        >
          <DialogButton
            button={{ children: verb }}
            title={required ? "Allow passwords again?" : "Require single sign-on?"}
            submit={verb}
            onSubmit={() =>
              api.setSso({ issuer, clientId, required: !required, expected: { issuer, clientId } })
            }
          >
            <p>
              {required
                ? "Members who have a password can log in with it."
                : "Logins that were opened with a password end now. Keys are not affected."}
            </p>
          </DialogButton>
        </ActionRow>
      </ul>
    </Card>
  );
}
