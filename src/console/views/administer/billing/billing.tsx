import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { PLANS, UNLIMITED } from "../../../../plans/catalog.ts";
import { OWNERS } from "../../../../platform/roles.ts";
import { useViewer } from "../../../data/account.ts";
import { api } from "../../../data/api.ts";
import { refreshAll, useQuery } from "../../../data/query.ts";
import { useSearchParams } from "../../../data/search-params.ts";
import { countOf, formatMegabytes, formatMoment, formatNumber } from "../../../text/format.ts";
import { ActionButton } from "../../../ui/button.tsx";
import { DialogButton } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { Stat } from "../../../ui/stat.tsx";
import { Allowed, Loaded, Notice } from "../../../ui/states.tsx";
import { OwnersNote } from "../../parts/owner-actions.tsx";
import { Charges } from "./charges.tsx";
import { type Billing, openPortal } from "./checkout.ts";
import { AddOns, CreditPacks } from "./extras.tsx";
import { BillingPage } from "./frame.tsx";
import { Plans } from "./plans.tsx";

/** Stripe's report of a payment can lag behind the buyer's return. */
const AWAIT_PAYMENT_MS = 60_000;
const EVERY_SECONDS = 4;

export default function BillingView(): VNode {
  const { account } = useViewer();
  const [{ checkout }] = useSearchParams();
  const [returnedAt] = useState(Date.now);
  const isAwaitingPayment = (): boolean =>
    checkout === "success" && Date.now() - returnedAt < AWAIT_PAYMENT_MS;
  const query = useQuery(
    "getBilling",
    {},
    { every: () => (isAwaitingPayment() ? EVERY_SECONDS : undefined) },
  );
  const catalog = useQuery("getCatalog", {});
  const billing = query.data;

  // Other views read the plan from the account, so it is reloaded too.
  const isAccountStale =
    billing && `${billing.plan} ${billing.addOns}` !== `${account.plan} ${account.addOns}`;
  useEffect(() => {
    if (isAccountStale) void refreshAll();
  }, [isAccountStale]);

  return (
    <BillingPage actions={billing && <Actions billing={billing} />}>
      {checkout === "success" && (
        <Notice tone="good">
          Thank you. Your purchase shows here as soon as Stripe reports the payment.
        </Notice>
      )}
      {checkout === "cancelled" && <Notice>The checkout was cancelled. Nothing was charged.</Notice>}
      <Loaded query={query}>
        {(billing) => (
          <>
            <Notices billing={billing} />
            <Usage billing={billing} />
            <Loaded query={catalog}>
              {(catalog) => (
                <>
                  <Plans billing={billing} catalog={catalog} />
                  <div class="columns">
                    <AddOns billing={billing} catalog={catalog} />
                    <CreditPacks billing={billing} catalog={catalog} />
                  </div>
                </>
              )}
            </Loaded>
            <Charges billing={billing} />
          </>
        )}
      </Loaded>
    </BillingPage>
  );
}

function Notices({ billing: { configured, retentionGrace } }: { billing: Billing }): VNode {
  return (
    <>
      {configured ? (
        <OwnersNote to="buy or cancel anything" />
      ) : (
        <Notice>This service takes no payments. To change your plan, ask whoever runs it.</Notice>
      )}
      {retentionGrace && (
        <Notice tone="warn">
          Your earlier plan's retention holds until {formatMoment(retentionGrace.until)}.{" "}
          <a href="/console/reports">Export</a> what you need before then.
        </Notice>
      )}
    </>
  );
}

function Usage({ billing: { plan, usage } }: { billing: Billing }): VNode {
  const {
    used,
    included,
    resetsAt,
    credits,
    creditsUsed,
    overage,
    overageCap,
    storedBytes,
    storedBytesPerDay,
  } = usage;
  const cap = overageCap === null ? "No cap" : `Capped at ${countOf(overageCap, "decision")}`;
  return (
    <div class="stats">
      <Stat label="Plan" value={PLANS[plan].name} note={`The month resets on ${formatMoment(resetsAt)}`} />
      <Stat
        label="Decisions this month"
        value={formatNumber(used)}
        note={included === UNLIMITED ? "No limit" : `${formatNumber(included)} are included`}
      />
      <Stat
        label="Credits"
        value={formatNumber(credits)}
        note={`${formatNumber(creditsUsed)} used this month`}
      />
      <Stat
        label="Overage"
        value={formatNumber(overage)}
        note={PLANS[plan].overageCents === null ? "None on this plan" : cap}
      />
      <Stat
        label="Text stored today"
        value={formatMegabytes(storedBytes)}
        note={`Past ${formatMegabytes(storedBytesPerDay)}, the log keeps no text until midnight UTC`}
      />
    </div>
  );
}

function Actions({ billing: { plan, usage, hasPortal } }: { billing: Billing }): VNode {
  return (
    <Allowed roles={OWNERS}>
      {PLANS[plan].overageCents !== null && usage.included !== UNLIMITED && (
        <DialogButton
          button={{ children: "Cap overage" }}
          title="Cap the overage"
          submit="Save"
          done="Saved."
          edits={usage}
          onSubmit={(values) =>
            api.updateAccount(values.withExpected({ overageCap: values.number("overageCap") ?? null }))
          }
        >
          <TextField
            name="overageCap"
            label="Decisions a month"
            type="number"
            placeholder="No cap"
            hint="Past the included decisions, the credits and this many more, requests are refused."
            initial={usage.overageCap}
          />
        </DialogButton>
      )}
      {hasPortal && (
        <ActionButton readsOnly action={openPortal}>
          Invoices, card and cancellation
        </ActionButton>
      )}
    </Allowed>
  );
}
