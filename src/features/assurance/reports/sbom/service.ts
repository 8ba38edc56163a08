import built from "../../../../../dist/sbom.txt";
import { type Bom, bomOf } from "./cyclonedx.ts";

export function serviceBom(): Bom {
  const { subject, components, dependencies } = JSON.parse(built);
  return bomOf(subject, { components, dependencies });
}
