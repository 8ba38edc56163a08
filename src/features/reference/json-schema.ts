import * as z from "zod";

export type JsonSchema = z.core.JSONSchema.BaseSchema;

/** `input` describes what may be sent, `output` what is answered, and `foreign` what another protocol sends. */
export function jsonSchemaOf(schema: z.ZodType, use: "input" | "output" | "foreign"): JsonSchema {
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, {
    io: use === "output" ? "output" : "input",
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }): void {
      tidy(jsonSchema);
      const isClosed = use === "input" && zodSchema instanceof z.ZodObject && !zodSchema.def.catchall;
      if (isClosed) jsonSchema.additionalProperties = false;
      // Answers gain fields without a new version, so a client must not be told that they cannot.
      if (use === "output" && jsonSchema.additionalProperties === false)
        delete jsonSchema.additionalProperties;
    },
  });
  return described;
}

/** These say nothing that `format` and `integer` do not, and would fill the reference page. */
function tidy(jsonSchema: JsonSchema): void {
  if (jsonSchema.format) delete jsonSchema.pattern;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
}
