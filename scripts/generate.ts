// Writes the committed files that follow from the code's definitions. `--check` only names the stale ones.
import { readFileSync, writeFileSync } from "node:fs";
import { renderClient } from "./client/render.ts";
import { importWorkerCode } from "./import-worker-code.ts";

const { FEATURES } = await importWorkerCode(() => import("../src/app.ts"));
const { renderReference } = await importWorkerCode(() => import("./reference/index.ts"));

const routes = FEATURES.flatMap((feature) => feature.routes);
const files = Object.entries({ ...(await renderClient(routes)), ...(await renderReference(routes)) });

if (process.argv.includes("--check")) {
  const stale = files.filter(([path, text]) => readFileSync(path, "utf8") !== text);
  for (const [path] of stale) console.error(`${path} is stale. Run: npm run generate`);
  process.exitCode = stale.length > 0 ? 1 : 0;
} else {
  for (const [path, text] of files) writeFileSync(path, text);
}
