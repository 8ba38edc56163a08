import "./entrance.css";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../../data/api.ts";
import { type Challenged, challenged, enter } from "../../data/sign-in.ts";
import { useStore } from "../../data/store.ts";
import { Brand } from "../../shell/brand.tsx";
import { Button } from "../../ui/button.tsx";
import { Form, type Values } from "../../ui/form.tsx";
import { CodeField, PresentPassword } from "../parts/password-fields.tsx";
import { Join } from "./join.tsx";
import { LogIn } from "./log-in.tsx";
import { ProviderSignIn } from "./provider-sign-in.tsx";
import { SignUp } from "./sign-up.tsx";

const JOIN_PATH = "/console/join";
const SSO_PATH = /^\/console\/sso\/(\w+)$/;

/** These begin a session, so they are shown also to someone who has one. */
export function isEntrance(path: string): boolean {
  return path === JOIN_PATH || SSO_PATH.test(path);
}

/** All that someone who is not logged in sees. */
export function Entrance({ path }: { path: string }): VNode {
  const [isNew, setNew] = useState(false);
  const [showsKey, setShowsKey] = useState(false);
  const pending = useStore(challenged);
  const [, accountId] = SSO_PATH.exec(path) ?? [];
  useEffect(() => {
    document.title = "Gatehouse";
  }, []);

  if (pending) {
    return (
      <Frame
        below={
          <Button look="quiet" onClick={() => challenged.set(undefined)}>
            Start again
          </Button>
        }
      >
        {pending.needs === "code" ? <SecondFactor {...pending} /> : <Confirmation {...pending} />}
      </Frame>
    );
  }
  if (isEntrance(path)) {
    return (
      <Frame
        below={
          <Button look="quiet" href="/console">
            Log in another way
          </Button>
        }
      >
        {accountId ? <ProviderSignIn accountId={accountId} /> : <Join />}
      </Frame>
    );
  }
  // Leaving would lose the first key, which is shown only once.
  const toggle = !showsKey && (
    <Button look="quiet" onClick={() => setNew(!isNew)}>
      {isNew ? "I already have an account" : "Create an account"}
    </Button>
  );
  return <Frame below={toggle}>{isNew ? <SignUp onMade={() => setShowsKey(true)} /> : <LogIn />}</Frame>;
}

function SecondFactor({ token: challenge, destination }: Challenged): VNode {
  const logIn = (values: Values): Promise<void> =>
    enter(api.loginWithCode({ challenge, code: values.text("code") }), destination);
  return (
    <>
      <h1>Second factor</h1>
      <Form submit="Log in" onSubmit={logIn} readsOnly>
        <CodeField />
      </Form>
    </>
  );
}

function Confirmation({ token: confirmation, destination }: Challenged): VNode {
  const logIn = (values: Values): Promise<void> =>
    enter(api.confirmSso({ confirmation, password: values.text("password") }), destination);
  return (
    <>
      <h1>Link the provider</h1>
      <p class="muted">
        Give your Gatehouse password this once. If you have lost it, ask an owner for a reset.
      </p>
      <Form submit="Link it" onSubmit={logIn} readsOnly>
        <PresentPassword />
      </Form>
    </>
  );
}

function Frame({ below, children }: { below: ComponentChildren; children: ComponentChildren }): VNode {
  return (
    <main class="entrance">
      <Brand />
      <div class="card stack">{children}</div>
      {below}
    </main>
  );
}
