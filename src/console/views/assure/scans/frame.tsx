import { Play } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useLocation } from "preact-iso/router";
import { OWNERS } from "../../../../platform/roles.ts";
import { api } from "../../../data/api.ts";
import { pathTo } from "../../../data/search-params.ts";
import { DialogButton } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import type { Values } from "../../../ui/form.tsx";
import { Page } from "../../../ui/page.tsx";
import { Allowed } from "../../../ui/states.tsx";
import { OwnersNote } from "../../parts/owner-actions.tsx";
import { TargetFields, targetFrom } from "./target.tsx";

const TABS = {
  "/console/scans": "Results",
  "/console/scans/compare": "Compare",
  "/console/scans/drift": "Drift",
  "/console/scans/chaos": "Chaos",
};

export function ScansPage({ children }: { children: ComponentChildren }): VNode {
  const { route } = useLocation();
  const start = async (values: Values): Promise<void> => {
    const { scan } = await api.startScan({ name: values.optional("name"), target: targetFrom(values) });
    route(pathTo("scans", scan.id));
  };
  const run = (
    <Allowed roles={OWNERS}>
      <DialogButton
        button={{ children: "Run a scan", icon: Play, look: "primary" }}
        title="Run a scan"
        submit="Start"
        draft="new scan"
        onSubmit={start}
      >
        <TextField name="name" label="Name" placeholder="Optional" />
        <TargetFields />
      </DialogButton>
    </Allowed>
  );
  return (
    <Page
      title="Scans"
      lead="Attacks and harmless look-alikes, put to your settings or your agent. They draw no quota."
      tabs={TABS}
      actions={run}
    >
      <OwnersNote to="run or schedule scans and experiments" />
      {children}
    </Page>
  );
}
