import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { api } from "../../data/api.ts";
import { enter } from "../../data/sign-in.ts";
import { SecretOnce } from "../../ui/code.tsx";
import { CheckField, TextField } from "../../ui/fields.tsx";
import { Form, type Values } from "../../ui/form.tsx";
import { NewPassword, newPasswordIn } from "../parts/password-fields.tsx";

export function SignUp(): VNode {
  const [made, setMade] = useState<{ email: string; password: string; accountId: string; apiKey: string }>();
  const signUp = async (values: Values): Promise<void> => {
    const login = { email: values.text("email"), password: newPasswordIn(values, "password") };
    const { apiKey, accountId } = await api.signup({ ...login, tosAccepted: true });
    setMade({ ...login, accountId, apiKey });
  };
  if (made) {
    const { apiKey, ...login } = made;
    return (
      <>
        <h1>Your first key</h1>
        <p class="muted">It has the owner role, so it can do everything in the account.</p>
        <Form submit="Continue" onSubmit={() => enter(api.login(login))} readsOnly>
          <SecretOnce secret={apiKey} />
        </Form>
      </>
    );
  }
  return (
    <>
      <h1>Create an account</h1>
      <Form submit="Create account" onSubmit={signUp} readsOnly>
        <TextField name="email" label="Email" type="email" autocomplete="username" required />
        <NewPassword name="password" label="Password" />
        <CheckField name="tosAccepted" label="I accept the terms of service" required />
      </Form>
    </>
  );
}
