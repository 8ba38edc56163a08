import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { api } from "../../data/api.ts";
import { useQuery } from "../../data/query.ts";
import { enter } from "../../data/sign-in.ts";
import { SecretOnce } from "../../ui/code.tsx";
import { CheckField, TextField } from "../../ui/fields.tsx";
import { Form, type Values } from "../../ui/form.tsx";
import { Loaded } from "../../ui/states.tsx";
import { NewPassword, newPasswordIn } from "../parts/password-fields.tsx";

export function SignUp({ onMade }: { onMade: () => void }): VNode {
  const catalog = useQuery("getCatalog", {});
  const [made, setMade] = useState<{ email: string; password: string; accountId: string; apiKey: string }>();
  const signUp = async (values: Values): Promise<void> => {
    const login = { email: values.text("email"), password: newPasswordIn(values, "password") };
    const { apiKey, accountId } = await api.signup({ ...login, tosAccepted: true });
    setMade({ ...login, accountId, apiKey });
    onMade();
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
      <Loaded query={catalog}>
        {({ termsUrl }) => (
          <Form submit="Create account" onSubmit={signUp} readsOnly>
            <TextField name="email" label="Email" type="email" autocomplete="username" required />
            <NewPassword name="password" label="Password" />
            {termsUrl && <Terms url={termsUrl} />}
          </Form>
        )}
      </Loaded>
    </>
  );
}

function Terms({ url }: { url: string }): VNode {
  const label = (
    <>
      I accept the{" "}
      <a href={url} target="_blank" rel="noreferrer">
        terms of service
      </a>
    </>
  );
  return <CheckField name="tosAccepted" label={label} required />;
}
