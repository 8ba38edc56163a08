import type { Action, Finding } from "../client/index.ts";
import { MAIN_FIELDS, usualTypeOf } from "../engine/index.ts";
import { stringifyJson } from "../json/exact.ts";

/** An action on one line, with its main field first. No field is left out. */
export function describeAction(action: Action): string {
  const usualType = usualTypeOf(action);
  const mainField = usualType && MAIN_FIELDS[usualType];
  const fields = Object.entries(action).filter(([name]) => name !== "type");
  const main = fields.filter(([name]) => name === mainField).map(([, value]) => textOf(value));
  const others = fields
    .filter(([name]) => name !== mainField)
    .map(([name, value]) => `${name}=${stringifyJson(value)}`);
  return [`${action.type}:`, ...main, ...others].join(" ");
}

export function findingLines(
  findings: readonly Pick<Finding, "severity" | "ruleId" | "message" | "evidence" | "suggestion">[],
): string[] {
  return findings.flatMap(({ severity, ruleId, message, evidence, suggestion }) => [
    `  ${severity} ${ruleId}: ${message}`,
    ...(evidence ? [`    in: ${evidence}`] : []),
    ...(suggestion ? [`    instead: ${suggestion}`] : []),
  ]);
}

/** An ISO time to the second. */
export function describeTime(time: string): string {
  return time.replace(/\.\d+Z$/, "Z");
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : stringifyJson(value);
}
