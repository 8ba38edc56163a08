import { readFileSync, writeFileSync } from "node:fs";
import { loadFeatures } from "./features.ts";
import { renderClient } from "./render.ts";

const routes = (await loadFeatures()).flatMap((feature) => feature.routes);
const files = Object.entries(await renderClient(routes));

if (process.argv.includes("--check")) {
  const stale = files.filter(([path, text]) => readFileSync(path, "utf8") !== text);
  for (const [path] of stale) console.error(`${path} is stale. Run: npm run generate:client`);
  process.exitCode = stale.length > 0 ? 1 : 0;
} else {
  for (const [path, text] of files) writeFileSync(path, text);
}
