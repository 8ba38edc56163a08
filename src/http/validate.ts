import * as z from "zod";
import { isJsonNumber } from "../json/numbers.ts";
import { type ApiError, type Issue, invalid, invalidRequest, MAX_ISSUES } from "../platform/errors.ts";
import { wordUnknown } from "./unknown-names.ts";

const MAX_QUOTED_NAME_LENGTH = 60;

const TYPE_NAMES: Readonly<Record<string, string>> = {
  array: "a list",
  boolean: "true or false",
  int: "a whole number",
  object: "a JSON object",
  record: "a JSON object",
};

const UNITS: Readonly<Record<string, string>> = { string: "characters", array: "items" };

/** Parses a part of a request, or throws the 400 that names what is wrong with it. `noun` is what its names are. */
export function validate<Value>(schema: z.ZodType<Value>, sent: unknown, noun = "field"): Value {
  // Only a raw issue tells which object refused a name. Its list of names lives on in the finished one.
  const refusers = new Map<readonly string[], unknown>();
  const result = schema.safeParse(sent, {
    error(issue): string {
      if (issue.code === "unrecognized_keys") refusers.set(issue.keys, issue.inst);
      return wordIssue(issue);
    },
  });
  if (result.success) return result.data;

  const unknown: Issue[] = [];
  const others: Issue[] = [];
  for (const issue of result.error.issues.slice(0, MAX_ISSUES)) {
    if (issue.code === "unrecognized_keys")
      unknown.push(...unknownNames(issue, refusers.get(issue.keys), noun));
    else others.push({ path: dotPath(issue.path), message: issue.message });
  }
  // A misspelt name is often why another is missing, so it goes first.
  throw invalidRequest([...unknown, ...others]);
}

export function invalidAt(path: readonly PropertyKey[], message: string): ApiError {
  return invalid(dotPath(path), message);
}

function unknownNames(issue: z.core.$ZodIssueUnrecognizedKeys, refuser: unknown, noun: string): Issue[] {
  const known = refuser instanceof z.ZodObject ? Object.keys(refuser.shape) : undefined;
  return issue.keys.slice(0, MAX_ISSUES).map((name) => ({
    path: dotPath([...issue.path, name]),
    message: known ? wordUnknown(shortened(name), noun, known) : issue.message,
  }));
}

function dotPath(path: readonly PropertyKey[]): string {
  return z.core.toDotPath(path.map((part) => (typeof part === "string" ? shortened(part) : part)));
}

function shortened(name: string): string {
  return name.slice(0, MAX_QUOTED_NAME_LENGTH).toWellFormed();
}

export function wordIssue(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return "is required";
  switch (issue.code) {
    case "invalid_type":
      if (issue.expected === "number" && typeof issue.input !== "number" && isJsonNumber(issue.input)) {
        return "has more digits than this field can hold";
      }
      return `must be ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}`;
    case "too_small":
      if (issue.origin in UNITS && issue.minimum === 1) return "must not be empty";
      return wordBound(issue.inclusive === false ? "more than" : "at least", issue.minimum, issue.origin);
    case "too_big":
      return wordBound(issue.inclusive === false ? "less than" : "at most", issue.maximum, issue.origin);
    case "invalid_value":
      return `must be ${issue.values.map(String).join(" or ")}`;
    case "invalid_format":
      return `must be a valid ${issue.format}`;
    case "unrecognized_keys":
      return "is not known";
    default:
      return "is not valid";
  }
}

function wordBound(relation: string, bound: number | bigint, origin: string): string {
  const unit = UNITS[origin];
  return unit ? `must have ${relation} ${bound} ${unit}` : `must be ${relation} ${bound}`;
}
