import type { VNode } from "preact";
import { PLANS } from "../../../../plans/catalog.ts";
import { CENTS_IN_DOLLAR, type Interval } from "../../../../plans/offers.ts";
import { countOf, formatDay, formatDollars, inWords } from "../../../text/format.ts";
import { Status } from "../../../ui/badge.tsx";
import { Card } from "../../../ui/page.tsx";
import { Table } from "../../../ui/table.tsx";
import { Titled } from "../../parts/cells.tsx";
import type { Billing } from "./checkout.ts";

interface Charge {
  readonly what: string;
  readonly when: string;
  readonly status: string;
  readonly cents: number | null;
  readonly interval?: Interval | null;
}

function chargesOf({ subscriptions, purchases, overage }: Billing): Charge[] {
  return [
    ...subscriptions.map(({ plan, addOn, amountCents, interval, status, inForce, periodEndsAt, endsAt }) => ({
      what: plan ? `${PLANS[plan].name} plan` : inWords(addOn ?? "subscription"),
      when: inForce
        ? `${endsAt ? "Ends" : "Renews"} on ${formatDay(endsAt ?? periodEndsAt)}`
        : "Not in force",
      status,
      cents: amountCents,
      interval,
    })),
    ...purchases.map(({ offerId, credits, amountCents, refundedCents, dispute, createdAt }) => ({
      what: credits > 0 ? countOf(credits, "credit") : inWords(offerId),
      when: `${formatDay(createdAt)}${refundedCents > 0 ? `, ${formatDollars(refundedCents / CENTS_IN_DOLLAR)} refunded` : ""}`,
      status: dispute ? `dispute ${dispute}` : "paid",
      cents: amountCents,
    })),
    ...overage.map(({ month, decisions, amountCents, invoiceId, payment }) => ({
      what: `Overage of ${countOf(decisions, "decision")}`,
      when: month,
      status: payment ?? (invoiceId ? "invoiced" : "not invoiced"),
      cents: amountCents,
    })),
  ];
}

function amountOf({ cents, interval }: Charge): string {
  if (cents === null) return "";
  const dollars = formatDollars(cents / CENTS_IN_DOLLAR);
  return interval ? `${dollars} a ${interval}` : dollars;
}

export function Charges({ billing }: { billing: Billing }): VNode | null {
  const charges = chargesOf(billing);
  if (charges.length === 0) return null;
  return (
    <Card flush title="Subscriptions and charges">
      <Table
        rows={charges}
        empty={null}
        columns={[
          { title: "For", kind: "main", cell: ({ what, when }) => <Titled title={what}>{when}</Titled> },
          { title: "Status", cell: ({ status }) => <Status value={status} /> },
          {
            title: "Amount",
            kind: "number",
            minor: true,
            cell: amountOf,
          },
        ]}
      />
    </Card>
  );
}
