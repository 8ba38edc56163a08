import type { JsonSchema } from "../json-schema.ts";
import { FORMATTED, IDS, TEXTS } from "./values.ts";

type Subschema = JsonSchema | boolean | undefined;

/**
 * A value that fits the schema, with its required fields. `names` are those of the fields that hold it, innermost
 * first. A text with no usual value is its field's name in angle brackets.
 */
export function sampleOf(schema: Subschema, names: readonly string[] = []): unknown {
  if (typeof schema !== "object") return {};
  const [variant] = schema.anyOf ?? schema.oneOf ?? schema.allOf ?? [];
  const given = [schema.examples?.[0], schema.const, schema.enum?.[0]].find((value) => value !== undefined);
  if (given !== undefined) return given;
  if (variant) return sampleOf(variant, names);
  switch ([schema.type].flat()[0]) {
    case "string":
      return FORMATTED[schema.format ?? ""] ?? textFor(names);
    case "integer":
    case "number":
      return Math.min(Math.max(1, schema.minimum ?? 1), schema.maximum ?? Number.POSITIVE_INFINITY);
    case "boolean":
      return false;
    case "null":
      return null;
    case "array":
      return (schema.prefixItems ?? [schema.items].flat()).map((item) => sampleOf(item, names));
    default:
      return Object.fromEntries(
        (schema.required ?? []).map((name) => [
          name,
          sampleOf(schema.properties?.[name] ?? schema.additionalProperties, [name, ...names]),
        ]),
      );
  }
}

function textFor([name = "text", holder = ""]: readonly string[]): string {
  const thing = name === "id" ? singularOf(holder) : /([A-Z]?[a-z]+)Ids?$/.exec(name)?.[1];
  return IDS[thing?.toLowerCase() ?? ""] ?? TEXTS[name] ?? `<${name}>`;
}

function singularOf(name: string): string {
  return name.replace(/ies$/, "y").replace(/s$/, "");
}
