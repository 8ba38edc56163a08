import type * as z from "zod";
import { closed, validate } from "../http/validate.ts";
import { JsonError, parseStrictJson } from "../json/strict.ts";
import { ApiError, type Issue } from "../platform/errors.ts";
import { membersOf } from "../proof/schemas.ts";
import { readText, unusable } from "./files.ts";

/** `ifEmpty` says what to write in an empty file. */
export async function readJsonFile(file: string, ifEmpty: string): Promise<unknown> {
  const text = await readText(file);
  if (text.trim() === "") throw unusable(file, `It is empty. ${ifEmpty}`);
  try {
    return parseStrictJson(text);
  } catch (fault) {
    if (!(fault instanceof JsonError)) throw fault;
    throw unusable(file, `${fault.path.join(".") || "It"} ${fault.message}.`);
  }
}

/** Checks a value as the service checks a request, so an unknown field is refused. */
export function validateFile<Schema extends z.ZodType>(
  file: string,
  schema: Schema,
  value: unknown,
  sentenceOf: (issue: Issue) => string = ({ path, message }) => `${path} ${message}`,
): z.output<Schema> {
  try {
    return validate(closed(schema), value) as z.output<Schema>;
  } catch (fault) {
    if (!(fault instanceof ApiError)) throw fault;
    const sentences = (fault.fields.issues as Issue[]).map((issue) => sentenceOf(issue).replace(/\.?$/, "."));
    throw unusable(file, sentences.join(" "));
  }
}

export function validateList<Schema extends z.ZodType>(
  file: string,
  schema: Schema,
  list: readonly unknown[],
  noun: string,
): z.output<Schema> {
  return validateFile(file, schema, list, ({ path, message }) => {
    const [, index, field] = /^\W*(\d+)\W*(.*)$/s.exec(path) ?? [];
    if (index === undefined) return `The list ${message}`;
    return `${itemName(noun, list, Number(index))}${field ? `: ${field}` : ""} ${message}`;
  });
}

/** As people count, such as `Policy 2 ("Spending")`. */
export function itemName(noun: string, list: readonly unknown[], index: number): string {
  const { name } = membersOf(list[index]);
  return `${noun} ${index + 1}${typeof name === "string" ? ` ("${name}")` : ""}`;
}
