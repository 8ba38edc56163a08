import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, normalize } from "node:path";
import { bundledFolders } from "../sbom.ts";

/** esbuild heads each file that it bundles with its path. */
const BUNDLED_PACKAGE = /^\/\/ ((?:node_modules\/(?:@[\w.-]+\/)?[\w.-]+\/)+)/gm;

/** The licences of the libraries that are built into the package, which must travel with their code. */
export function writeLicences(dist: string): void {
  const inCli = readdirSync(join(dist, "cli"))
    .filter((file) => file.endsWith(".js"))
    .flatMap((file) =>
      [...readFileSync(join(dist, "cli", file), "utf8").matchAll(BUNDLED_PACKAGE)].map(([, folder = ""]) =>
        normalize(`${folder}.`),
      ),
    );
  const folders = [...new Set([...inCli, ...bundledFolders()])].sort();
  const modelNotice = readFileSync("src/engine/text/model/NOTICE", "utf8");
  writeFileSync(join(dist, "LICENSES.txt"), [...folders.map(noticeOf), modelNotice].join("\n\n"));
}

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(?:licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  return [`===== ${name} ${version} (${license}) =====`, ...texts].join("\n\n");
}
