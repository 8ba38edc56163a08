import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { RULES_PAGE, renderRulesPage } from "../../scripts/rules-page.ts";

it("keeps docs/rules.md in step with the rules (run `npm run generate`)", () => {
  expect(readFileSync(RULES_PAGE, "utf8")).toBe(renderRulesPage());
});
