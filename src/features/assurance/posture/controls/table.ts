import { RECORDS, TESTING } from "./assurance.ts";
import type { Control } from "./control.ts";
import { OVERSIGHT, RESPONSE } from "./oversight.ts";
import { ACCESS, GUARDRAILS } from "./prevention.ts";

export interface Domain {
  readonly id: string;
  readonly name: string;
  readonly controls: readonly Control[];
}

/** The one table behind the score, maturity, the frameworks and the reports. Its weights add up to 1000. */
export const DOMAINS: readonly Domain[] = [
  { id: "access", name: "Access", controls: ACCESS },
  { id: "guardrails", name: "Guardrails", controls: GUARDRAILS },
  { id: "oversight", name: "Human oversight", controls: OVERSIGHT },
  { id: "testing", name: "Testing", controls: TESTING },
  { id: "response", name: "Detection and response", controls: RESPONSE },
  { id: "records", name: "Records", controls: RECORDS },
];

export const CONTROLS: readonly Control[] = DOMAINS.flatMap(({ controls }) => controls);
