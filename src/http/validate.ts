import { distance } from "fastest-levenshtein";
import * as z from "zod";
import { isJsonNumber } from "../json/numbers.ts";
import { isLargerThan } from "../json/size.ts";
import { type ApiError, type Issue, invalid, invalidRequest, MAX_ISSUES } from "../platform/errors.ts";

const MAX_QUOTED_NAME_LENGTH = 60;
/** Past this size, parsing stops at the first wrong value: half a million issues overflow zod's stack. */
const MAX_FULLY_CHECKED_SIZE = 20_000;
/** For lists without a limit of their own. */
const MAX_LIST_ITEMS = 10_000;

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
  const options: z.core.ParseContextInternal<z.core.$ZodIssue> = {
    abortEarly: isLargerThan(sent, MAX_FULLY_CHECKED_SIZE),
    error(issue): string {
      if (issue.code === "unrecognized_keys") refusers.set(issue.keys, issue.inst);
      return describeIssue(issue);
    },
  };
  const result = schema.safeParse(sent, options);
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
    message: known ? describeUnknown(shortened(name), noun, known) : issue.message,
  }));
}

function dotPath(path: readonly PropertyKey[]): string {
  return z.core.toDotPath(path.map((part) => (typeof part === "string" ? shortened(part) : part)));
}

function shortened(name: string): string {
  return name.slice(0, MAX_QUOTED_NAME_LENGTH).toWellFormed();
}

export function describeIssue(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return "is required";
  switch (issue.code) {
    case "invalid_type":
      if (issue.expected === "number" && typeof issue.input !== "number" && isJsonNumber(issue.input)) {
        return "has more digits than this field can hold";
      }
      return `must be ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}`;
    case "too_small":
      if (issue.origin in UNITS && issue.minimum === 1) return "must not be empty";
      return describeBound(issue.inclusive === false ? "more than" : "at least", issue.minimum, issue.origin);
    case "too_big":
      return describeBound(issue.inclusive === false ? "less than" : "at most", issue.maximum, issue.origin);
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

function describeBound(relation: string, bound: number | bigint, origin: string): string {
  const unit = UNITS[origin];
  return unit ? `must have ${relation} ${bound} ${unit}` : `must be ${relation} ${bound}`;
}

const MAX_LISTED_NAMES = 12;

/** What to say of a name that is none of `known`. It continues a sentence that begins with the name. */
function describeUnknown(name: string, noun: string, known: readonly string[]): string {
  if (known.length === 0) return `is not a known ${noun}: none is taken here`;
  const [nearest, ...others] = known.toSorted((first, second) => gap(name, first) - gap(name, second));
  const rest = others.length > 0 && others.length <= MAX_LISTED_NAMES ? ` (then ${others.join(", ")})` : "";
  return `is not a known ${noun}. The nearest is ${nearest}${rest}`;
}

/** From 0 to 1. Letter case and separators count for nothing, since `agent_id` means `agentId`. */
function gap(first: string, second: string): number {
  const [one, other] = [bare(first), bare(second)];
  return distance(one, other) / Math.max(one.length, other.length, 1);
}

function bare(name: string): string {
  return name.toLowerCase().replaceAll(/[\s_-]/g, "");
}

/** The members of a schema's definition that hold other schemas, alone or in a list. */
const NESTED = ["innerType", "valueType", "in", "out", "options", "items", "left", "right"];

const closedSchemas = new WeakMap<z.ZodType, z.ZodType>();

/** The same schema, except that an object that would drop an unknown field refuses it, and lists are bounded. */
export function closed<Schema extends z.ZodType>(schema: Schema): Schema {
  const result = closedSchemas.get(schema) ?? close(schema);
  closedSchemas.set(schema, result);
  return result as Schema;
}

function close(schema: z.ZodType): z.ZodType {
  if (schema instanceof z.ZodLazy) return z.lazy(() => closed(schema.unwrap() as z.ZodType));
  if (schema instanceof z.ZodObject) {
    const fields = Object.entries(schema.shape).map(([name, field]) => [name, closed(field)]);
    return changed(schema, { shape: Object.fromEntries(fields), catchall: schema.def.catchall ?? z.never() });
  }
  if (schema instanceof z.ZodArray) {
    const list = changed(schema, { element: closed(schema.element as z.ZodType) });
    return list.check(z.maxLength(MAX_LIST_ITEMS, { abort: true }));
  }
  const nested = Object.entries(schema.def)
    .filter(([name]) => NESTED.includes(name))
    .map(([name, inner]) => [name, Array.isArray(inner) ? inner.map(closed) : closed(inner)]);
  return nested.length > 0 ? changed(schema, Object.fromEntries(nested)) : schema;
}

function changed<Schema extends z.ZodType>(schema: Schema, changes: object): Schema {
  // Unlike a spread, this keeps the getter that makes a default anew each time.
  return schema.clone(z.core.util.mergeDefs(schema.def, changes));
}
