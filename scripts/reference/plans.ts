import { PLANS, type Plan, UNLIMITED } from "../../src/plans/catalog.ts";
import { ENTITLEMENTS } from "../../src/plans/entitlements.ts";
import { CREDIT_PACKS, FEATURE_ADD_ONS } from "../../src/plans/extras.ts";
import { inDollars } from "../../src/plans/offers.ts";
import { MINUTE, SECOND } from "../../src/platform/clock.ts";
import { code, figure, section, table } from "./markdown.ts";

const MEGABYTE = 1_000_000;

const TERMS: Readonly<Record<string, (plan: Plan) => string>> = {
  "Price a month": (plan) => price(plan.monthlyPrice),
  "Price a year": (plan) => price(plan.yearlyPrice),
  "Decisions a month": (plan) => limit(plan.includedDecisions),
  "Each further decision": ({ overageCents }) =>
    overageCents === null ? "refused" : `$${inDollars(overageCents)}`,
  "Requests for a decision a minute": (plan) => limit(plan.requestsPerSecond * (MINUTE / SECOND)),
  "API keys": (plan) => limit(plan.maxApiKeys),
  "Days that text is kept": (plan) => limit(plan.auditRetentionDays),
  "Text stored a day": (plan) => `${figure(plan.storedBytesPerDay / MEGABYTE)} MB`,
};

export function renderPlans(): string[] {
  const plans = Object.values(PLANS);
  const terms = Object.entries(TERMS).map(([term, of]) => [term, ...plans.map(of)]);
  const features = Object.values(ENTITLEMENTS).map(({ title, lowestPlan, addOn }) => [
    title,
    PLANS[lowestPlan].name,
    addOn ? code(addOn) : "",
  ]);
  const extras = [
    ...Object.values(FEATURE_ADD_ONS).map((addOn) => [
      code(addOn.id),
      addOn.name,
      `${price(addOn.price)} a ${addOn.charged}`,
    ]),
    ...CREDIT_PACKS.map((pack) => [code(pack.id), `${figure(pack.credits)} decisions`, price(pack.price)]),
  ];
  return [
    section(
      "Plans",
      "The local server's first account and a deployment's are on Enterprise. [Billing](../billing.md) says how to change a plan.",
      table(["", ...plans.map(({ name }) => name)], terms),
      table(["Feature", "Lowest plan", "Or with the add-on"], features),
    ),
    section("Add-ons and credit packs", table(["Id", "What it is", "Price"], extras)),
  ];
}

function price(dollars: number | null): string {
  return dollars === null ? "by contract" : `$${figure(dollars)}`;
}

function limit(number: number): string {
  return number === UNLIMITED ? "unlimited" : figure(number);
}
