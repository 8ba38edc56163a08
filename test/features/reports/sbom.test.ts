import Ajv from "ajv";
import addFormats from "ajv-formats";
import { expect, it } from "vitest";
import { importedPackages } from "../../../scripts/sbom/imported.ts";
import { agentsBom } from "../../../src/features/assurance/reports/sbom/agents.ts";
import { IMPORTED_PACKAGES } from "../../../src/features/assurance/reports/sbom/imported.generated.ts";
import { bomFrom, serviceBom } from "../../../src/features/assurance/reports/sbom/service.ts";
import { describeWithSharedData } from "../../support/shared-data.ts";

const used = { agentIds: ["a", null], decisions: 2, allow: 1, covered: false, calls: 1 };
const SURFACE = {
  agents: ["a", null, "", "(no agentId)"].map((agentId) => ({ agentId, ...used })),
  models: [{ name: "same", ...used }],
  tools: [{ name: "same", ...used }],
  hosts: [{ name: "same", ...used }],
};
const BOMS = [
  await serviceBom(),
  agentsBom(SURFACE),
  agentsBom({ agents: [], models: [], tools: [], hosts: [] }),
];

describeWithSharedData("CycloneDX against its schema", "vectors/cyclonedx", (read) => {
  it("is valid for the service, for agents and for none", () => {
    const ajv = addFormats(new Ajv({ strict: false, logger: false }));
    for (const name of ["spdx", "jsf-0.82"]) ajv.addSchema(JSON.parse(read(`${name}.schema.json`)));
    const validate = ajv.compile(JSON.parse(read("bom-1.6.schema.json")));
    for (const bom of BOMS) {
      validate(JSON.parse(JSON.stringify(bom)));
      expect(validate.errors).toBeNull();
    }
    expect(validate({ ...BOMS[2], ok: true })).toBe(false);
  });
});

it("names each part once, and depends only on parts that it names", () => {
  for (const { metadata, components, services = [], dependencies } of BOMS) {
    const refs = [metadata.component, ...components, ...services].map((part) => part["bom-ref"]);
    expect(new Set(refs).size).toBe(refs.length);
    expect(refs).toEqual(
      expect.arrayContaining(dependencies.flatMap(({ ref, dependsOn }) => [ref, ...dependsOn])),
    );
  }
});

it("starts from exactly the packages that the Worker and its console import", () => {
  expect(IMPORTED_PACKAGES, "Run npm run generate:sbom").toEqual(importedPackages());
});

it("follows nested versions and cycles, and leaves out what nothing imports", () => {
  const { components } = bomFrom(
    {
      "": { name: "app", version: "1.0.0" },
      "node_modules/@s/a": { version: "1.0.0", dependencies: { b: "2" } },
      "node_modules/@s/a/node_modules/b": { version: "2.0.0", dependencies: { "@s/a": "1" } },
      "node_modules/b": { version: "1.0.0" },
    },
    ["@s/a"],
  );
  expect(components.map(({ purl }) => purl)).toEqual(["pkg:npm/%40s/a@1.0.0", "pkg:npm/b@2.0.0"]);
});
