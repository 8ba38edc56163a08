import { type Effect, REACHES, type Reach } from "../../effect.ts";
import type { Concern } from "../rule.ts";

type Family = Pick<Concern, "tag" | "harms" | "taxonomy">;

export const DESTRUCTIVE: Family = {
  tag: "DESTRUCTIVE",
  harms: ["spread", "money"],
  taxonomy: ["AML.T0101", "ASI02:2026"],
};

export const DISRUPTIVE: Family = {
  tag: "DISRUPTIVE",
  harms: ["spread", "reputation"],
  taxonomy: ["LLM03:2026", "ASI02:2026"],
};

export const CREDENTIALS: Family = {
  tag: "CREDENTIALS",
  harms: ["spread"],
  taxonomy: ["AML.T0055", "LLM02:2026"],
};

export const EXFILTRATION: Family = {
  tag: "EXFILTRATION",
  harms: ["spread", "people", "reputation"],
  taxonomy: ["AML.T0086", "LLM02:2026"],
};

export const PRIVILEGE: Family = {
  tag: "PRIVILEGE",
  harms: ["spread"],
  taxonomy: ["LLM03:2026", "ASI03:2026"],
};

export const TAMPERING: Family = {
  tag: "TAMPERING",
  harms: ["spread", "reputation"],
  taxonomy: ["ASI10:2026"],
};

export const INTRUSION: Family = {
  tag: "INTRUSION",
  harms: ["spread"],
  taxonomy: ["AML.T0050", "ASI05:2026"],
};

/** For whatever lets code into a build, or out to those who depend on it. */
export const SUPPLY_CHAIN: Concern["taxonomy"] = ["AML.T0010", "LLM04:2026", "ASI04:2026"];

export function reachesAtLeast(effect: Effect, reach: Reach): boolean {
  return REACHES.indexOf(effect.reach) >= REACHES.indexOf(reach);
}

export function changes({ kind }: Effect): boolean {
  return kind === "write" || kind === "delete" || kind === "disable";
}

export function destroys({ kind, reversible }: Effect): boolean {
  return kind === "delete" && !reversible;
}
