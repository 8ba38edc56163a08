import { RULES } from "../../src/engine/rules/index.ts";
import type { Concern } from "../../src/engine/rules/rule.ts";
import { decisionOf, levelOf } from "../../src/engine/scale.ts";
import { SESSION_CONCERNS } from "../../src/engine/session/index.ts";
import { ATLAS_TECHNIQUES, EDITIONS, OWASP_RISKS } from "../../src/engine/taxonomy.ts";
import { code, page, section, table } from "./markdown.ts";

type Listed = Concern & { readonly description: string };

const LISTED: readonly Listed[] = [...RULES, ...SESSION_CONCERNS];

export function renderRules(): string {
  const families = [...new Set(LISTED.map(familyOf))].sort();
  return page(
    "Rules",
    "These are the built-in rules, under the `ruleId` that their findings carry. The decisions are those at the default " +
      "risk tolerance, MEDIUM. [How verdicts are reached](../engine.md) explains the scores.",
    ...families.map(renderFamily),
    renderTaxonomy(),
  );
}

function familyOf({ id }: Listed): string {
  return id.slice(0, id.indexOf("."));
}

function renderFamily(family: string): string {
  const rows = LISTED.filter((rule) => familyOf(rule) === family)
    .toSorted((first, second) => second.score - first.score)
    .map(({ id, score, description, taxonomy }) => [
      code(id),
      `${levelOf(score)} (${score})`,
      decisionOf(score, "MEDIUM"),
      description,
      taxonomy.join(", "),
    ]);
  return section(family, table(["Rule", "Level", "Decision", "What it catches", "Taxonomy"], rows));
}

function renderTaxonomy(): string {
  const used = new Set<string>(LISTED.flatMap(({ taxonomy }) => taxonomy));
  const rows = Object.entries({ ...ATLAS_TECHNIQUES, ...OWASP_RISKS }).filter(([id]) => used.has(id));
  return section(
    "Taxonomy ids",
    `\`AML\` ids are from ${EDITIONS.atlas}, \`LLM\` ids from the ${EDITIONS.owaspLlm}, and \`ASI\` ids from the ${EDITIONS.owaspAgentic}.`,
    table(["Id", "Name"], rows),
  );
}
