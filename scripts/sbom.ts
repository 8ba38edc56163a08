import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import type { Bom, Component } from "../src/features/assurance/reports/sbom/cyclonedx.ts";
import { sha256Hex } from "../src/proof/hash.ts";
import { writeBuiltFile } from "./built-file.ts";
import { inScratchFolder } from "./scratch-folder.ts";

const ROOT = join(import.meta.dirname, "..");
const OUTPUT = join(ROOT, "dist/sbom.txt");

type LockedPackages = Record<string, { version: string }>;

/** Writes the text module from which the Worker serves its SBOM. It is kept until the packages change. */
export async function buildSbom(): Promise<void> {
  const lockfile = readFileSync(join(ROOT, "package-lock.json"), "utf8");
  const inputHash = sha256Hex(lockfile + importedPackages().join());
  if (existsSync(OUTPUT) && JSON.parse(readFileSync(OUTPUT, "utf8")).inputHash === inputHash) return;

  const { metadata, components, dependencies } = await inScratchFolder(describeBundles);
  const { packages } = JSON.parse(lockfile);
  const folders = new Set<string>();
  for (const component of components) {
    const folder = folderOf(component, packages);
    folders.add(folder);
    // The plugin reads each package.json, which holds no hash.
    component.hashes = hashesOf(packages[folder].integrity);
  }
  writeBuiltFile(OUTPUT, {
    inputHash,
    folders: [...folders],
    subject: metadata.component,
    components,
    dependencies: dependencies.map(({ ref, dependsOn = [] }) => ({ ref, dependsOn })),
  });
}

/** The package names in the source's imports, which tell whether a kept SBOM may be stale. */
function importedPackages(): string[] {
  const names = globSync("{src,durable-objects}/**/*.{ts,tsx,css}", { cwd: ROOT }).flatMap(
    (path) => readFileSync(join(ROOT, path), "utf8").match(/(?:from |import[ (])"[@\w][^"]*"/g) ?? [],
  );
  return [...new Set(names)].sort();
}

/** wrangler takes no plugins, so the Worker and the console are bundled once more for CycloneDX's. */
async function describeBundles(outdir: string): Promise<Bom> {
  const { cyclonedxEsbuildPlugin } = await import("@cyclonedx/cyclonedx-esbuild");
  await build({
    absWorkingDir: ROOT,
    entryPoints: ["src/index.ts", "src/console/main.tsx"],
    outdir,
    bundle: true,
    write: false,
    format: "esm",
    conditions: ["workerd", "worker"],
    external: ["cloudflare:*", "node:*", "*.txt", "*.bin"],
    loader: { ".woff2": "file" },
    logLevel: "error",
    plugins: [
      cyclonedxEsbuildPlugin({
        specVersion: "1.6",
        outputReproducible: true,
        validate: false,
        logLevel: "silent",
      }),
    ],
  });
  return JSON.parse(readFileSync(join(outdir, "bom.json"), "utf8"));
}

/** Where the packages in the last SBOM that was built are installed. */
export function bundledFolders(): string[] {
  return JSON.parse(readFileSync(OUTPUT, "utf8")).folders;
}

function folderOf({ group, name, version }: Component, packages: LockedPackages): string {
  const ending = group ? `node_modules/${group}/${name}` : `node_modules/${name}`;
  const folder = Object.keys(packages).find(
    (path) => path.endsWith(ending) && packages[path]?.version === version,
  );
  if (!folder) throw new Error(`${name} ${version} is bundled, but is not in the lockfile. Run: npm ci`);
  return folder;
}

function hashesOf(integrity = ""): Component["hashes"] {
  const digest = /sha512-(\S+)/.exec(integrity)?.[1];
  return digest ? [{ alg: "SHA-512", content: Buffer.from(digest, "base64").toString("hex") }] : undefined;
}
