import type { Alert } from "../../../db/schema/monitor.ts";

export const SLA_STATUSES = ["insufficient_data", "met", "at_risk", "violated"] as const;
export type SlaStatus = (typeof SLA_STATUSES)[number];

// Shares of an objective's `max`.
const AT_RISK_FROM = 0.8;
const WARNING_CLEARS_BELOW = 0.7;

/** 8 in 100 is 80% of 0.1, though in floating point it falls just short. */
const ROUNDING_SLACK = 1e-9;

export function statusOf(value: number | null, max: number): SlaStatus {
  if (value === null) return "insufficient_data";
  if (value > max) return "violated";
  return reaches(value, max, AT_RISK_FROM) ? "at_risk" : "met";
}

/** An alert clears a step below where it is raised, so a value that hovers at a threshold is announced once. */
export function nextAlert(alert: Alert, value: number | null, max: number): Alert {
  const status = statusOf(value, max);
  if (status === "violated") return "violated";
  if (status === "at_risk") return alert === "violated" ? "violated" : "at_risk";
  const isStillClose = value !== null && reaches(value, max, WARNING_CLEARS_BELOW);
  return isStillClose && alert !== "none" ? "at_risk" : "none";
}

function reaches(value: number, max: number, share: number): boolean {
  return value > 0 && value / max >= share - ROUNDING_SLACK;
}
