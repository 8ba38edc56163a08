import { readFileSync } from "node:fs";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { expect, it } from "vitest";
import { agentsBom } from "../../../src/features/assurance/reports/sbom/agents.ts";
import { bomOf } from "../../../src/features/assurance/reports/sbom/cyclonedx.ts";
import { describeWithSharedData } from "../../support/shared-data.ts";

const used = { agentIds: ["a", null], decisions: 2, allow: 1, covered: false, calls: 1 };
const SURFACE = {
  agents: ["a", null, "", "(no agentId)"].map((agentId) => ({ agentId, ...used })),
  models: [{ name: "same", ...used }],
  tools: [{ name: "same", ...used }],
  hosts: [{ name: "same", ...used }],
};
const built = JSON.parse(readFileSync("dist/sbom.txt", "utf8"));
const BOMS = [
  bomOf(built.subject, { components: built.components, dependencies: built.dependencies }),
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

it("lists what the Worker and its console bundle, each with its hash, and no tool", () => {
  const names = built.components.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["hono", "tldts-core", "preact", "rapidoc", "inter"]));
  for (const tool of ["vitest", "miniflare", "commander"]) expect(names).not.toContain(tool);
  for (const { hashes } of built.components) expect(hashes[0].content).toMatch(/^[0-9a-f]{128}$/);
});
