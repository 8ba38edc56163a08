import { CircleAlert, SearchX } from "lucide-preact";
import type { ComponentType, VNode } from "preact";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";
import { Route, Router, useRoute } from "preact-iso/router";
import { SECTIONS } from "../sections/index.ts";
import { messageOf } from "../text/errors.ts";
import { Button } from "../ui/button.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loading } from "../ui/states.tsx";
import { AccountNotices } from "./notices.tsx";
import { OPTIONAL_ID, type View, type ViewProps } from "./section.ts";

const VIEWS = SECTIONS.flatMap(({ destinations }) => destinations).flatMap(({ views }) => views);

const loaded = new Map<View["load"], ComponentType<ViewProps>>();

export function Views(): VNode {
  const content = useRef<HTMLElement>(null);
  const routes = VIEWS.map((view) => (
    <Route key={view.at} path={`/console${view.at}`} component={Routed} view={view} />
  ));
  return (
    <main ref={content} id="content" tabIndex={-1}>
      <AccountNotices />
      <Router onRouteChange={() => content.current?.focus({ preventScroll: true })}>
        {routes}
        <Route default component={NoSuchView} />
      </Router>
    </main>
  );
}

/** Each address starts afresh, so nothing typed about one thing is sent about the next. */
function Routed({ view }: { view: View }): VNode {
  const { id = "" } = useRoute().params;
  const isListWithDetail = view.at.endsWith(OPTIONAL_ID);
  return <Lazy key={isListWithDetail ? view.at : `${view.at} ${id}`} view={view} id={id} />;
}

function Lazy({ view: { load }, id }: { view: View; id: string }): VNode {
  const [crash] = useErrorBoundary();
  const [outcome, setOutcome] = useState<{ error?: unknown }>({});
  useEffect(() => {
    if (loaded.has(load)) return;
    load().then(
      (module) => {
        loaded.set(load, module.default);
        setOutcome({});
      },
      (error: unknown) => setOutcome({ error }),
    );
  }, [load]);

  const error = crash ?? outcome.error;
  if (error) return <Broken error={error} />;
  const Shown = loaded.get(load);
  return Shown ? <Shown id={id} /> : <Loading />;
}

/** Most often the service was updated, and the files that this page knows are gone. */
function Broken({ error }: { error: unknown }): VNode {
  const reload = <Button onClick={() => location.reload()}>Reload</Button>;
  return (
    <Page title="Something went wrong">
      <Empty icon={CircleAlert} title="This view could not be shown" action={reload}>
        {messageOf(error)}
      </Empty>
    </Page>
  );
}

function NoSuchView(): VNode {
  const home = <Button href="/console">Go to the overview</Button>;
  return (
    <Page title="Not found">
      <Empty icon={SearchX} title="The console has no page at this address" action={home} />
    </Page>
  );
}
