import type { VNode } from "preact";
import { api } from "../../../data/api.ts";
import { useQuery } from "../../../data/query.ts";
import { leaveForProvider } from "../../../data/sign-in.ts";
import { inWords } from "../../../text/format.ts";
import { DialogButton } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import type { Values } from "../../../ui/form.tsx";
import { Card, Facts } from "../../../ui/page.tsx";
import { Loaded } from "../../../ui/states.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { ActionRow } from "../../parts/action-row.tsx";
import { NewPassword, newPasswordIn } from "../../parts/password-fields.tsx";
import { MembersPage } from "./frame.tsx";
import { type Profile, ProofField, proofIn } from "./proof-fields.tsx";
import { SecondFactor } from "./second-factor.tsx";

export default function ProfileView(): VNode {
  const query = useQuery("getProfile", {});
  const hasProvider = Boolean(useQuery("getSso", {}).data?.sso);
  return (
    <MembersPage>
      <Loaded query={query}>
        {(profile) => (
          <>
            <Details profile={profile} />
            <Card flush title="Logging in">
              <ul class="list">
                <Password profile={profile} />
                <SecondFactor profile={profile} />
                {hasProvider && <Provider profile={profile} />}
              </ul>
            </Card>
          </>
        )}
      </Loaded>
    </MembersPage>
  );
}

function Details({ profile: { member } }: { profile: Profile }): VNode {
  const { name, email, role } = member;
  const rename = (
    <DialogButton
      button={{ children: "Change name" }}
      title="Change your name"
      submit="Save"
      onSubmit={(values) => api.updateProfile({ name: values.text("name") })}
    >
      <TextField name="name" label="Name" autocomplete="name" initial={name} required />
    </DialogButton>
  );
  return (
    <Card title="You" actions={rename}>
      <Facts
        of={{ Name: <Untrusted text={name} />, Email: <Untrusted text={email} />, Role: inWords(role) }}
      />
    </Card>
  );
}

function Password({ profile }: { profile: Profile }): VNode {
  const verb = profile.member.hasPassword ? "Change" : "Set";
  const change = (values: Values): Promise<unknown> =>
    api.changePassword({ ...proofIn(values), newPassword: newPasswordIn(values, "newPassword") });
  return (
    <ActionRow title="Password" about="A new one ends your other logins. Keys are not affected.">
      <DialogButton
        button={{ children: `${verb} password` }}
        title={`${verb} your password`}
        submit={`${verb} it`}
        done="The password is changed."
        onSubmit={change}
      >
        <ProofField of={profile} />
        <NewPassword name="newPassword" label="New password" />
      </DialogButton>
    </ActionRow>
  );
}

function Provider({ profile }: { profile: Profile }): VNode {
  const link = async (values: Values): Promise<void> =>
    leaveForProvider(await api.linkSso(proofIn(values)), location.pathname);
  const about = profile.member.usesSso
    ? "You are linked to an identity at the account's provider."
    : "Link it here if the provider knows you by another address, or does not verify addresses.";
  return (
    <ActionRow title="Single sign-on" about={about}>
      <DialogButton
        button={{ children: "Link the provider" }}
        title="Link the provider"
        submit="Continue with SSO"
        onSubmit={link}
        readsOnly
      >
        <p>Whoever signs in there next can log in as you.</p>
        <ProofField of={profile} />
      </DialogButton>
    </ActionRow>
  );
}
