import * as z from "zod";

/** The members of a schema's definition that hold other schemas, alone or in a list. */
const NESTED = ["innerType", "element", "valueType", "in", "out", "options", "items", "left", "right"];

const closedSchemas = new WeakMap<z.ZodType, z.ZodType>();

/** The same schema, except that an object that would drop an unknown field refuses it, at any depth. */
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
  const nested = Object.entries(schema.def)
    .filter(([name]) => NESTED.includes(name))
    .map(([name, inner]) => [name, Array.isArray(inner) ? inner.map(closed) : closed(inner)]);
  return nested.length > 0 ? changed(schema, Object.fromEntries(nested)) : schema;
}

function changed(schema: z.ZodType, changes: object): z.ZodType {
  // Unlike a spread, this keeps the getter that makes a default anew each time.
  return schema.clone(z.core.util.mergeDefs(schema.def, changes));
}
