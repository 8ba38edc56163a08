import "./shell.css";
import type { VNode } from "preact";
import { LocationProvider, useLocation } from "preact-iso/router";
import { ViewerContext } from "../data/account.ts";
import { useQuery } from "../data/query.ts";
import { endSession, session } from "../data/session.ts";
import { useStore } from "../data/store.ts";
import { Button } from "../ui/button.tsx";
import { SecretDialog } from "../ui/secret-dialog.tsx";
import { Failure } from "../ui/states.tsx";
import { Toasts } from "../ui/toast.tsx";
import { Entrance, isEntrance } from "../views/start/entrance.tsx";
import { Navigation } from "./navigation.tsx";
import { Views } from "./views.tsx";

const OWN_LINKS = /^\/console(?:[/?]|$)/;

export function App(): VNode {
  return (
    <LocationProvider scope={OWN_LINKS}>
      <Screen />
      <SecretDialog />
      <Toasts />
    </LocationProvider>
  );
}

/** Logging in leaves the address as it is, so a link leads on to where it pointed. */
function Screen(): VNode {
  const { secret } = useStore(session);
  const { path } = useLocation();
  return secret && !isEntrance(path) ? <Workspace key={secret} /> : <Entrance path={path} />;
}

function Workspace(): VNode | null {
  const { data: viewer, error, reload } = useQuery("getAccount", {});
  if (viewer) {
    return (
      <ViewerContext.Provider value={viewer}>
        <div class="workspace">
          <a class="skip-link button" href="#content">
            Skip to the content
          </a>
          <Navigation />
          <Views />
        </div>
      </ViewerContext.Provider>
    );
  }
  if (!error) return null;
  return (
    <main class="entrance">
      <Failure error={error} retry={reload} />
      <Button look="quiet" onClick={() => endSession()}>
        Log out
      </Button>
    </main>
  );
}
