// Writes the committed files that follow from the routes and the rules. `--check` only names the stale ones.
import { readFileSync, writeFileSync } from "node:fs";
import { loadFeatures } from "./client/features.ts";
import { renderClient } from "./client/render.ts";
import { RULES_PAGE, renderRulesPage } from "./rules-page.ts";

const routes = (await loadFeatures()).flatMap((feature) => feature.routes);
const files = Object.entries({ ...(await renderClient(routes)), [RULES_PAGE]: renderRulesPage() });

if (process.argv.includes("--check")) {
  const stale = files.filter(([path, text]) => readFileSync(path, "utf8") !== text);
  for (const [path] of stale) console.error(`${path} is stale. Run: npm run generate`);
  process.exitCode = stale.length > 0 ? 1 : 0;
} else {
  for (const [path, text] of files) writeFileSync(path, text);
}
