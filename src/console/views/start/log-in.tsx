import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { GatehouseError } from "../../../client/errors.ts";
import { api, clientWith } from "../../data/api.ts";
import { beginSession, session } from "../../data/session.ts";
import { enter, rememberedAccount, signInThrough } from "../../data/sign-in.ts";
import { useStore } from "../../data/store.ts";
import { revealAsText } from "../../text/reveal.ts";
import { Segmented } from "../../ui/choice.tsx";
import { CheckField, SelectField, TextField } from "../../ui/fields.tsx";
import { Form, type Values } from "../../ui/form.tsx";
import { Notice } from "../../ui/states.tsx";
import { PresentPassword } from "../parts/password-fields.tsx";

const WAYS = { password: "Password", sso: "SSO", key: "API key" };

const here = (): string => location.pathname + location.search;

export function LogIn(): VNode {
  const [way, setWay] = useState<keyof typeof WAYS>(rememberedAccount() ? "sso" : "password");
  const { ending } = useStore(session);
  const Way = { password: WithPassword, sso: WithProvider, key: WithKey }[way];
  return (
    <>
      <h1>Log in</h1>
      {ending === "lapsed" && <Notice tone="warn">Your session has ended. Log in again.</Notice>}
      {ending === "account-deleted" && (
        <Notice tone="good">
          The account is deleted. Its keys and logins have stopped working, and its data is being erased.
        </Notice>
      )}
      <Segmented label="Log in with" options={WAYS} value={way} onChange={setWay} />
      <Way />
    </>
  );
}

function WithPassword(): VNode {
  const [accounts, setAccounts] = useState<readonly { id: string; email: string }[]>([]);
  const logIn = async (values: Values): Promise<void> => {
    const login = { email: values.text("email"), password: values.text("password") };
    try {
      await enter(api.login({ ...login, accountId: values.optional("accountId") }));
    } catch (error) {
      const { accounts: opened, ssoAccountId } = error instanceof GatehouseError ? error.body : {};
      if (Array.isArray(opened)) setAccounts(opened);
      else if (typeof ssoAccountId === "string") await signInThrough(ssoAccountId, here());
      else throw error;
    }
  };
  return (
    <Form submit="Log in" onSubmit={logIn} readsOnly>
      <TextField
        name="email"
        label="Email"
        type="email"
        autocomplete="username"
        onInput={() => setAccounts([])}
        required
      />
      <PresentPassword />
      {accounts.length > 0 && (
        <SelectField
          name="accountId"
          label="Account"
          hint="You are a member of several. Choose one."
          options={Object.fromEntries(accounts.map(({ id, email }) => [id, revealAsText(email)]))}
        />
      )}
    </Form>
  );
}

function WithProvider(): VNode {
  const signIn = (values: Values): Promise<void> =>
    signInThrough(values.text("accountId").split("/").at(-1) ?? "", here());
  return (
    <Form submit="Continue with SSO" onSubmit={signIn} readsOnly>
      <TextField
        name="accountId"
        label="Sign-in link or account id"
        hint="An owner finds it under Members. This browser remembers it."
        initial={rememberedAccount()}
        required
      />
    </Form>
  );
}

function WithKey(): VNode {
  const logIn = async (values: Values): Promise<void> => {
    const key = values.text("key").trim();
    try {
      await clientWith(() => key).getAccount();
    } catch (error) {
      if (!(error instanceof GatehouseError && error.code === "FORBIDDEN")) throw error;
      throw new Error(
        "This key is for an agent. Use an owner's, an approver's or a viewer's that is bound to none.",
      );
    }
    beginSession(key, values.isChecked("stay") ? "device" : "tab");
  };
  return (
    <Form submit="Log in" onSubmit={logIn} readsOnly>
      <TextField
        name="key"
        label="Key"
        type="password"
        hint="An owner's, an approver's or a viewer's."
        required
      />
      <CheckField name="stay" label="Stay logged in on this device" />
    </Form>
  );
}
