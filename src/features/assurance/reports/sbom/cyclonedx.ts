import * as z from "zod";
import { isoTime } from "../../../../platform/clock.ts";

const property = z.object({ name: z.string(), value: z.string() });

const license = z.object({
  license: z.object({ id: z.string().optional(), name: z.string().optional() }).optional(),
  expression: z.string().optional(),
});

const componentSchema = z.object({
  "bom-ref": z.string(),
  type: z.enum(["application", "library", "machine-learning-model"]),
  group: z.string().optional(),
  name: z.string(),
  version: z.string().optional(),
  purl: z.string().optional(),
  hashes: z.array(z.object({ alg: z.string(), content: z.string() })).optional(),
  licenses: z.array(license).optional(),
  properties: z.array(property).optional(),
});

/** The part of CycloneDX that is used. */
export const bomSchema = z.object({
  bomFormat: z.literal("CycloneDX"),
  specVersion: z.literal("1.6"),
  serialNumber: z.string(),
  version: z.int(),
  metadata: z.object({ timestamp: z.string(), component: componentSchema }),
  components: z.array(componentSchema),
  services: z
    .array(z.object({ "bom-ref": z.string(), name: z.string(), properties: z.array(property) }))
    .optional(),
  dependencies: z.array(z.object({ ref: z.string(), dependsOn: z.array(z.string()) })),
});

export type Bom = z.output<typeof bomSchema>;
export type Component = z.output<typeof componentSchema>;

export function bomOf(subject: Component, parts: Pick<Bom, "components" | "services" | "dependencies">): Bom {
  return {
    bomFormat: "CycloneDX",
    specVersion: "1.6",
    serialNumber: `urn:uuid:${crypto.randomUUID()}`,
    version: 1,
    metadata: { timestamp: isoTime(Date.now()), component: subject },
    ...parts,
  };
}
