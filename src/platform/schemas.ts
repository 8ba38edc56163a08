import * as z from "zod";

// Schemas that take input as people send it. Their messages continue a sentence that begins with the
// field's name.

const MAX_LABEL_LENGTH = 1000;
export const MAX_NAME_LENGTH = 200;
const MAX_NOTE_LENGTH = 2000;

type Optional<Schema extends z.ZodType> = z.ZodOptional<
  z.ZodType<NonNullable<z.output<Schema>> | undefined, z.input<Schema> | null>
>;

/** An optional field, for which `null` also means "not given". */
export function optional<Schema extends z.ZodType>(schema: Schema): Optional<Schema> {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

type Edit<Shape extends Record<string, z.ZodType>> = { [Name in keyof Shape]: Optional<Shape[Name]> };

/** The body of a PATCH to something with these fields. A misspelt one would otherwise change nothing. */
export function editOf<Shape extends Record<string, z.ZodType>>(
  shape: Shape,
): z.ZodObject<z.core.util.Writeable<Edit<Shape>>, z.core.$strict> {
  const fields = Object.entries(shape).map(([name, field]) => [name, optional(field)]);
  return z.strictObject(Object.fromEntries(fields) as Edit<Shape>);
}

type TemplateFields = Record<"id" | "description", Optional<z.ZodString>>;

/** Lets one of `templates` be sent as it is served. Neither field is stored, so any other value is refused. */
export function templateFields(templates: readonly { id: string; description: string }[]): TemplateFields {
  const served = (name: "id" | "description"): Optional<z.ZodString> => {
    const isServed = (value: string): boolean => templates.some((template) => template[name] === value);
    const field = z.string().refine(isServed, "is not stored. Leave it out, or send a template's unchanged");
    return optional(field).describe("Only a template's, unchanged.");
  };
  return { id: served("id"), description: served("description") };
}

/** One of `values`, in any letter case and with outer spaces, or one of their `aliases`. */
export function choice<const Value extends string>(
  values: readonly Value[],
  aliases: Readonly<Record<string, Value>> = {},
): z.ZodType<Value, Value> {
  const spellings = new Map([
    ...values.map((value) => [value.toLowerCase(), value] as const),
    ...Object.entries(aliases),
  ]);
  const respell = (given: Value): Value =>
    typeof given === "string" ? (spellings.get(given.trim().toLowerCase()) ?? given) : given;
  return z.preprocess(respell, z.enum(values, `must be one of ${values.join(", ")}`));
}

/** An id that the caller chooses, such as an agent's. */
export const label = z.string().max(MAX_LABEL_LENGTH);

export const displayName = z.string().trim().min(1).max(MAX_NAME_LENGTH);

export const note = z.string().max(MAX_NOTE_LENGTH);

export const count = z.int().min(0);

/** A time in a response. */
export const timestamp = z.iso.datetime();

const timeError = "must be a date or an ISO 8601 time with a zone, such as 2026-03-13T09:30:00Z";

/** An unescaped "+" in a query string arrives as a space. */
const OFFSET = /(?<=:\d\d:\d\d(?:\.\d{1,9})?) ?([ +-])(\d\d):?(\d\d)?$/;

/** Databases, Python and `date` write a space for the "T", or an offset as +0100 or +01. */
function respellTime(text: string): string {
  return text
    .replace(/(?<=^\d{4}-\d\d-\d\d) /, "T")
    .replace(OFFSET, (_, sign, hours, minutes = "00") => `${sign.trim() || "+"}${hours}:${minutes}`);
}

const dateOrTime = z
  .string()
  .trim()
  .overwrite(respellTime)
  .pipe(z.union([z.iso.datetime({ offset: true }), z.iso.date()], timeError))
  .describe("An ISO 8601 time, or a UTC date.");

const EARLIEST = Date.parse("0001-01-01T00:00:00Z");
const LATEST = Date.parse("9999-12-31T23:59:59.999Z");

/** Programs send their extreme dates for "no limit". With a zone, these can fall outside what a `timestamp` holds. */
function millisecondsOf(text: string): number {
  return Math.min(Math.max(Date.parse(text), EARLIEST), LATEST);
}

/** A time in a request, as milliseconds. A date stands for its first instant. */
export const instant = dateOrTime.transform(millisecondsOf);

/** The inclusive end of a period, as milliseconds. A date stands for its last instant. */
export const endInstant = dateOrTime.transform((text) =>
  millisecondsOf(text.includes("T") ? text : `${text}T23:59:59.999Z`),
);
