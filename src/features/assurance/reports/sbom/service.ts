import built from "../../../../../dist/sbom.txt";
import { type Bom, bomOf, bomSchema } from "./cyclonedx.ts";

export function serviceBom(): Bom {
  const { subject, components, dependencies } = JSON.parse(built);
  // Parsing drops the fields that the generator adds and the route does not declare.
  return bomSchema.parse(bomOf(subject, { components, dependencies }));
}
