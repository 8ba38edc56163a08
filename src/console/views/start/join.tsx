import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Output } from "../../../client/index.ts";
import { api } from "../../data/api.ts";
import { enter, HOME, signInThrough } from "../../data/sign-in.ts";
import { messageOf } from "../../text/errors.ts";
import { inWords } from "../../text/format.ts";
import { TextField } from "../../ui/fields.tsx";
import { Form, type Values } from "../../ui/form.tsx";
import { Facts } from "../../ui/page.tsx";
import { Loading, Notice } from "../../ui/states.tsx";
import { Untrusted } from "../../ui/untrusted.tsx";
import { NewPassword, newPasswordIn } from "../parts/password-fields.tsx";

type Invitation = Output<"readInvitation">;

/** The page of an invitation's or a reset's link. */
export function Join(): VNode {
  const token = location.hash.slice(1);
  const [read, setRead] = useState<{ invitation?: Invitation; failure?: string }>({});
  // Not a query: a dead link is a 401, which would end the session of whoever is logged in here.
  useEffect(() => {
    api.readInvitation({ token }).then(
      (invitation) => setRead({ invitation }),
      (error: unknown) => setRead({ failure: messageOf(error) }),
    );
  }, [token]);

  if (read.invitation) return <Acceptance token={token} invitation={read.invitation} />;
  if (!read.failure) return <Loading />;
  return (
    <>
      <h1>This link does not work</h1>
      <Notice tone="bad">{read.failure}</Notice>
    </>
  );
}

function Acceptance({
  token,
  invitation: { member, account, sso },
}: {
  token: string;
  invitation: Invitation;
}): VNode {
  const isNew = member.joinedAt === null;
  const mayUsePassword = !sso?.required || (member.role === "owner" && member.hasSecondFactor);
  const join = async (values: Values): Promise<void> => {
    const password = newPasswordIn(values, "password");
    await api.join({ token, name: values.optional("name"), password });
    await enter(api.login({ email: member.email, password, accountId: account.id }), HOME);
  };
  return (
    <>
      <h1>{isNew ? "Join the team" : "Get back in"}</h1>
      <Facts
        of={{
          Account: <Untrusted text={account.email} />,
          You: <Untrusted text={member.email} />,
          Role: inWords(member.role),
          Provider: sso && <Untrusted text={new URL(sso.issuer).host} />,
        }}
      />
      {sso && (
        <Form submit="Continue with SSO" onSubmit={() => signInThrough(account.id, HOME, token)} readsOnly />
      )}
      {mayUsePassword && (
        <Form
          submit={isNew ? "Join" : "Set the password"}
          look={sso ? "plain" : "primary"}
          onSubmit={join}
          readsOnly
        >
          <input hidden readOnly type="email" autocomplete="username" value={member.email} />
          {isNew && <TextField name="name" label="Your name" autocomplete="name" required />}
          <NewPassword name="password" label="Password" />
        </Form>
      )}
    </>
  );
}
