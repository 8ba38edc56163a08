import type { Action, Finding, SeenFact } from "../client/index.ts";
import { MAIN_FIELDS, usualTypeOf } from "../engine/input.ts";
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

/** With the screened `content`, a finding says at which line and column its span starts and ends. */
export function findingLines(
  findings: readonly Omit<Finding, "score" | "taxonomy">[],
  content?: string,
): string[] {
  return findings.flatMap(({ severity, ruleId, message, evidence, span, suggestion, cause }) => [
    `  ${severity} ${ruleId}: ${message}`,
    ...(span && content ? [`    at: ${placeIn(content, span.start)}-${placeIn(content, span.end - 1)}`] : []),
    ...(evidence ? [`    in: ${evidence}`] : []),
    ...(cause?.decisionId ? [`    from the result of: ${cause.decisionId}`] : []),
    ...(cause?.excerpt ? [`    flagged there: ${stringifyJson(cause.excerpt)}`] : []),
    ...(suggestion ? [`    instead: ${suggestion}`] : []),
  ]);
}

function placeIn(text: string, offset: number): string {
  const lines = text.slice(0, offset).split("\n");
  return `${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`;
}

/** What was seen on the machine, with the whole text of each script that is given. */
export function factLines(facts: readonly SeenFact[] = []): string[] {
  const lines = facts.flatMap(({ path, name, seen, value = null }) => [
    `  ${path}${name ? ` (${name})` : ""}: ${seen}`,
    ...(value === null ? [] : textOf(value).trimEnd().split(/\r?\n/)).map((line) => `    | ${line}`),
  ]);
  return lines.length > 0 ? ["Seen on the machine:", ...lines] : [];
}

/** An ISO time to the second. */
export function describeTime(time: string): string {
  return time.replace(/\.\d+Z$/, "Z");
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : stringifyJson(value);
}
