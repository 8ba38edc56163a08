import { sampleOf } from "./examples/sample.ts";
import type { JsonSchema } from "./json-schema.ts";

/** RapiDoc ignores an object in `example`. Without `examples` it makes one up, of "AAAAAA" and every optional field. */
export function asJson(schema: JsonSchema, example: unknown = sampleOf(schema)): object {
  return { "application/json": { schema, examples: { Example: { value: example } } } };
}
