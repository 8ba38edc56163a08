import type { VNode } from "preact";
import { PLANS, UNLIMITED } from "../../../plans/catalog.ts";
import { OWNERS } from "../../../platform/roles.ts";
import { useHasRole, useViewer, type Viewer } from "../../data/account.ts";
import { api } from "../../data/api.ts";
import { useEntry } from "../../data/draft.ts";
import { endSession } from "../../data/session.ts";
import { fieldError } from "../../text/errors.ts";
import { countOf, formatDay, inWords } from "../../text/format.ts";
import { DialogButton } from "../../ui/dialog.tsx";
import { CheckField, SelectField, TextArea, TextField } from "../../ui/fields.tsx";
import { Form, type Values } from "../../ui/form.tsx";
import { Card, Facts, Page } from "../../ui/page.tsx";
import { toast } from "../../ui/toast.tsx";
import { Untrusted } from "../../ui/untrusted.tsx";
import { ActionRow } from "../parts/action-row.tsx";
import { OwnersNote } from "../parts/owner-actions.tsx";

type Account = Viewer["account"];

const TOLERANCES: Record<Account["riskTolerance"], string> = {
  LOW: "More goes to a person, and sooner.",
  MEDIUM: "The usual balance.",
  HIGH: "More is allowed without a person.",
};

export default function AccountView(): VNode {
  const { account } = useViewer();
  const isOwner = useHasRole(OWNERS);
  const { email, id, plan, createdAt, auditRetentionDays, riskTolerance, productionNames, storeContent } =
    account;
  const facts = {
    Email: <Untrusted text={email} />,
    Plan: <a href="/console/billing">{PLANS[plan].name}</a>,
    Retention: auditRetentionDays === UNLIMITED ? "Unlimited" : countOf(auditRetentionDays, "day"),
    "Risk tolerance": !isOwner && inWords(riskTolerance),
    Production: !isOwner && <Untrusted text={productionNames.join(", ") || "None named"} />,
    "Inputs' text": !isOwner && (storeContent ? "Stored" : "Not stored"),
    Opened: formatDay(createdAt),
    Id: <code>{id}</code>,
  };
  return (
    <Page title="Account" lead="Settings that apply to every agent and key.">
      <OwnersNote to="change the account" />
      <Card>
        <Facts of={facts} />
      </Card>
      {isOwner && (
        <>
          <Settings key={`${riskTolerance} ${productionNames} ${storeContent}`} account={account} />
          <Card flush title="Data">
            <ul class="list">
              <Erasure />
              <Deletion email={email} />
            </ul>
          </Card>
        </>
      )}
    </Page>
  );
}

function Settings({ account }: { account: Account }): VNode {
  const save = async (values: Values): Promise<void> => {
    const productionNames = values
      .text("productionNames")
      .split(/[\n,]/)
      .filter((name) => name.trim() !== "");
    await api.updateAccount(
      values.withExpected({
        riskTolerance: values.text("riskTolerance") as Account["riskTolerance"],
        productionNames,
        storeContent: values.isChecked("storeContent"),
      }),
    );
    toast("The settings apply now.");
  };
  return (
    <Card title="Decisions">
      <Form submit="Save settings" edits={account} draft="settings" onSubmit={save}>
        <div class="columns">
          <ToleranceField initial={account.riskTolerance} />
        </div>
        <TextArea
          code
          name="productionNames"
          label="Production"
          hint="Hosts, Kubernetes contexts, cloud profiles and workspaces, one on each line, with * for any text. A risky change to any of them needs approval."
          placeholder="*.rds.amazonaws.com"
          initial={account.productionNames.join("\n")}
        />
        <CheckField
          name="storeContent"
          label="Store the text of inputs, with secrets masked"
          hint="Without it, the log shows verdicts only, and drafts of policies cannot be replayed."
          initial={account.storeContent}
        />
      </Form>
    </Card>
  );
}

function ToleranceField({ initial }: { initial: Account["riskTolerance"] }): VNode {
  const [level, setLevel] = useEntry("riskTolerance", initial);
  return (
    <SelectField
      name="riskTolerance"
      label="Risk tolerance"
      options={Object.fromEntries(Object.keys(TOLERANCES).map((each) => [each, inWords(each)]))}
      hint={TOLERANCES[level]}
      value={level}
      onInput={(chosen) => setLevel(chosen as Account["riskTolerance"])}
    />
  );
}

function Erasure(): VNode {
  const erase = async (values: Values): Promise<void> => {
    const { erasureId, erased, status, answersForgotten } = await api.eraseCustomer({
      customerId: values.text("customerId"),
    });
    if (erasureId === null)
      throw fieldError("customerId", "matches no stored entry. Spell it as the log does");
    const answers = answersForgotten > 0 ? ` Forgot ${countOf(answersForgotten, "remembered answer")}.` : "";
    const rest = status === "running" ? " The rest follows in the background." : "";
    toast(`Erased the text of ${countOf(erased, "entry", "entries")}.${answers}${rest}`);
  };
  return (
    <ActionRow
      title="A customer's data"
      about="Erases the stored text and the remembered answers of one customer. Records and proofs stay."
    >
      <DialogButton
        button={{ children: "Erase a customer" }}
        title="Erase a customer's text?"
        submit="Erase"
        look="danger"
        onSubmit={erase}
      >
        <TextField name="customerId" label="Customer id" hint="This cannot be undone." required />
      </DialogButton>
    </ActionRow>
  );
}

function Deletion({ email }: { email: string }): VNode {
  const remove = async (values: Values): Promise<void> => {
    if (values.optional("confirmation")?.toLowerCase() !== email.toLowerCase()) {
      throw fieldError("confirmation", "must be the account's email");
    }
    await api.deleteAccount();
    endSession("account-deleted");
  };
  return (
    <ActionRow
      title="The account"
      about="Deletes all of its data, and cancels its subscriptions without a refund."
    >
      <DialogButton
        button={{ children: "Delete the account" }}
        title="Delete the account?"
        submit="Delete for good"
        look="danger"
        onSubmit={remove}
      >
        <p>
          Its keys stop working at once, and this cannot be undone.{" "}
          <a href="/console/reports">Export the ledger</a> first if you need it.
        </p>
        <TextField name="confirmation" label="Confirmation" hint="Type the account's email." required />
      </DialogButton>
    </ActionRow>
  );
}
