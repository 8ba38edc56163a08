import type { VNode } from "preact";
import type { Input } from "../../../../client/index.ts";
import { FRAMEWORK_IDS, FRAMEWORKS } from "../../../../features/evidence/frameworks.ts";
import { OWNERS } from "../../../../platform/roles.ts";
import { api } from "../../../data/api.ts";
import { useQuery } from "../../../data/query.ts";
import { oneOf } from "../../../data/search-params.ts";
import { countOf } from "../../../text/format.ts";
import { ActionButton } from "../../../ui/button.tsx";
import { DialogButton } from "../../../ui/dialog.tsx";
import { SelectField, TextField } from "../../../ui/fields.tsx";
import type { Values } from "../../../ui/form.tsx";
import { Card } from "../../../ui/page.tsx";
import { Allowed } from "../../../ui/states.tsx";
import { Time } from "../../../ui/time.tsx";
import { ActionRow } from "../../parts/action-row.tsx";
import { AgentField } from "../../parts/agent-field.tsx";
import { download } from "./files.ts";
import { PeriodFields, periodFrom } from "./period.tsx";

const FORMATS = {
  json: "JSON, which can be verified",
  ndjson: "NDJSON, which can be verified",
  csv: "CSV, for a spreadsheet",
};
const CITED = { "": "None", ...Object.fromEntries(FRAMEWORK_IDS.map((id) => [id, FRAMEWORKS[id].name])) };

function exportLedger(values: Values): Promise<void> {
  const format = values.text("format") as Input<"exportLedger">["format"];
  const framework = oneOf(FRAMEWORK_IDS, values.text("framework"));
  const filter = { customerId: values.optional("customerId"), agentId: values.optional("agentId") };
  const query = { format, framework, ...filter, ...periodFrom(values) };
  return download(`ledger.${format}`, api.raw("exportLedger", query));
}

export function Evidence(): VNode {
  const lead = (
    <>
      Anyone can check it offline:{" "}
      <code>gatehouse verify gatehouse-ledger.json --jwks gatehouse-jwks.json</code>
    </>
  );
  return (
    <Card flush title="To prove" lead={lead}>
      <ul class="list">
        <ActionRow
          title="The ledger"
          about="Every entry of a period, with proof that none is changed or missing."
        >
          <DialogButton
            readsOnly
            button={{ children: "Export" }}
            title="Export the ledger"
            submit="Download"
            onSubmit={exportLedger}
          >
            <PeriodFields usual="the first entry" />
            <TextField
              name="customerId"
              label="Customer"
              placeholder="All"
              hint="A filtered export cannot prove that no entry is missing."
            />
            <AgentField placeholder="All" />
            <SelectField name="format" label="Format" options={FORMATS} />
            <SelectField name="framework" label="Cite the clauses of" options={CITED} />
          </DialogButton>
        </ActionRow>
        <ActionRow
          title="Public keys"
          about="What an export is checked against. Keep a copy outside this service."
        >
          <ActionButton
            readsOnly
            label="Download the public keys"
            action={() => download("jwks.json", api.raw("getJwks"))}
          >
            Download
          </ActionButton>
        </ActionRow>
        <Anchoring />
      </ul>
    </Card>
  );
}

function Anchoring(): VNode {
  const latest = useQuery("listAnchors", { limit: 1 }).data?.anchor;
  const about = (
    <>
      Puts the ledger's root in a public log, so that a later rewrite shows.{" "}
      {latest && (
        <>
          Last anchored <Time at={latest.createdAt} />, at {countOf(latest.treeSize, "entry", "entries")}.
        </>
      )}
    </>
  );
  return (
    <ActionRow title="Anchor" about={about}>
      <Allowed roles={OWNERS} entitlement="anchoring" to="anchor it">
        <ActionButton action={() => api.createAnchor()} done="The ledger is anchored.">
          Anchor now
        </ActionButton>
      </Allowed>
    </ActionRow>
  );
}
