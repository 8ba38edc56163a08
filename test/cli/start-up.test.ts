import { build } from "esbuild";
import { expect, test } from "vitest";

async function filesOf(command) {
  const { metafile } = await build({
    entryPoints: [`src/cli/commands/${command}.ts`],
    bundle: true,
    platform: "node",
    packages: "external",
    format: "esm",
    write: false,
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

test.each(["approvals", "logs", "export", "scan", "verify"])(
  "`%s` starts without loading the engine",
  async (command) => {
    expect(await filesOf(command)).not.toContain("src/engine/index.ts");
  },
);

test("`check` loads it", async () => {
  expect(await filesOf("check")).toContain("src/engine/index.ts");
});
