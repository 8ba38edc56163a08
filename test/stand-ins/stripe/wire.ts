import { createHmac } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";

export const API_VERSION = "2026-12-16.endive";

const SCHEMAS = join(import.meta.dirname, "../../../../shared/vectors/stripe/requests.json");

const taking = (properties) => ({ type: "object", properties, additionalProperties: false });

/** The operations that those schemas lack, from the types of Stripe's SDK. */
const FURTHER_SCHEMAS = {
  "POST /v1/invoices/{id}": taking({ auto_advance: { type: "boolean" } }),
  "GET /v1/disputes": taking({
    payment_intent: { type: "string" },
    limit: { type: "integer", maximum: 100 },
    starting_after: { type: "string" },
  }),
};

/** `a[0][b]=1` as `{a: [{b: "1"}]}`. */
export function decodeForm(text) {
  const root = {};
  for (const [name, value] of new URLSearchParams(text)) {
    const steps = name.replaceAll("]", "").split("[");
    const last = steps.pop();
    let parent = root;
    for (const [index, step] of steps.entries()) {
      parent[step] ??= /^\d+$/.test(steps[index + 1] ?? last) ? [] : {};
      parent = parent[step];
    }
    parent[last] = value;
  }
  return root;
}

/** Gives a function that says what is wrong with an operation's parameters, if anything is. */
export function loadParameterCheck() {
  if (!existsSync(SCHEMAS)) {
    console.warn("Skipped the check of parameters sent to Stripe: ../shared/vectors/stripe is absent");
    return () => undefined;
  }
  const requests = { ...FURTHER_SCHEMAS, ...JSON.parse(readFileSync(SCHEMAS, "utf8")).requests };
  const ajv = new Ajv({ strict: false, coerceTypes: true });
  return (operation, params) => {
    if (!requests[operation]) return "is not an allowed operation";
    return ajv.validate(requests[operation], structuredClone(params))
      ? undefined
      : JSON.stringify(ajv.errors);
  };
}

export function signEvent(event, secret, time) {
  const body = JSON.stringify(event, null, 2);
  const digest = createHmac("sha256", secret).update(`${time}.${body}`).digest("hex");
  // While a secret is being rolled there is one signature for each.
  return { type: event.type, body, signature: `t=${time},v1=${"0".repeat(64)},v1=${digest}` };
}
