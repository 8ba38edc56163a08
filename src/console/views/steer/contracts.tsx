import { FileCheck } from "lucide-preact";
import type { VNode } from "preact";
import { OWNERS } from "../../../platform/roles.ts";
import { api } from "../../data/api.ts";
import { pathTo, useSearchParams } from "../../data/search-params.ts";
import { countOf, formatAmount } from "../../text/format.ts";
import { Badge } from "../../ui/badge.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import type { Values } from "../../ui/form.tsx";
import { Card, Facts, Page } from "../../ui/page.tsx";
import { Allowed, Empty } from "../../ui/states.tsx";
import { Paged } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { Untrusted } from "../../ui/untrusted.tsx";
import { Grants } from "../parts/grants.tsx";
import { DeleteButton, EditButton, NewButton, OwnersNote } from "../parts/owner-actions.tsx";
import { type Contract, ContractFields, contractFrom, TERMS } from "./contract-fields.tsx";

type Term = keyof typeof TERMS;

const CREATION = {
  title: "New contract",
  submit: "Create",
  done: "The contract applies now.",
  wide: true,
  onSubmit: (values: Values) => api.createContract(contractFrom(values)),
};

const NO_CONTRACTS = (
  <Empty icon={FileCheck} title="No contracts yet">
    A contract holds one agent to its tools, hosts and budgets. It can be drafted from what the agent has
    done.
  </Empty>
);

export default function Contracts(): VNode {
  const [{ agentId }, setParams] = useSearchParams();
  const add = (
    <NewButton {...CREATION} draft="new contract">
      <ContractFields contract={{}} />
    </NewButton>
  );
  return (
    <Page title="Contracts" lead="What each agent may use, contact and spend." actions={add}>
      <OwnersNote to="change contracts" />
      <Card flush>
        <Paged list="listContracts" input={{}}>
          {(contracts) =>
            contracts.length === 0 ? (
              NO_CONTRACTS
            ) : (
              <ul class="list">
                {contracts.map((contract) => (
                  <ContractItem key={contract.id} contract={contract} />
                ))}
              </ul>
            )
          }
        </Paged>
      </Card>
      {agentId && (
        <Allowed roles={OWNERS}>
          <FormDialog
            {...CREATION}
            draft={`new contract for ${agentId}`}
            onClose={() => setParams({ agentId: undefined })}
          >
            <ContractFields contract={{ agentId }} />
          </FormDialog>
        </Allowed>
      )}
    </Page>
  );
}

function ContractItem({ contract }: { contract: Contract }): VNode {
  const { id, agentId, mode } = contract;
  const name = `the contract of ${agentId}`;
  const terms = (Object.keys(TERMS) as Term[])
    .filter((term) => contract[term] !== null)
    .map((term) => [TERMS[term], <TermValue key={term} contract={contract} term={term} />]);
  if (contract.grants?.length) terms.push(["Grants", <Grants key="grants" grants={contract.grants} />]);
  return (
    <li class="stack tight">
      <div class="row">
        <h2 class="truncate">
          <Untrusted text={agentId} />
        </h2>
        <span class="grow">
          {mode === "enforce" ? <Badge tone="good">Enforced</Badge> : <Badge>Monitored</Badge>}
        </span>
        <EditButton
          inRow
          wide
          name={name}
          edits={contract}
          draft={id}
          onSubmit={(values) => api.updateContract({ id, ...values.withExpected(contractFrom(values)) })}
        >
          <ContractFields contract={contract} />
        </EditButton>
        <DeleteButton inRow name={name} onDelete={() => api.deleteContract({ id })}>
          The agent is no longer held to these terms.
        </DeleteButton>
      </div>
      {terms.length > 0 ? <Facts of={Object.fromEntries(terms)} /> : <p class="muted">It allows anything.</p>}
    </li>
  );
}

function TermValue({ contract, term }: { contract: Contract; term: Term }): VNode {
  const limit = contract[term] ?? [];
  const breach = contract.breaches.find((each) => each.term === term);
  return (
    <>
      <Untrusted
        text={typeof limit === "number" ? `At most ${formatAmount(limit)}` : limit.join(", ") || "None"}
      />
      {breach && (
        <span class="muted small block">
          <Badge tone="warn">{countOf(breach.count, "breach", "breaches")}</Badge>{" "}
          <a href={pathTo("decisions", breach.lastDecisionId)}>
            Latest: <Time at={breach.lastAt} />
          </a>
        </span>
      )}
    </>
  );
}
